// URLs as people type and copy them.

import { quote } from '../core/text.ts';
import { Message } from '../sitemap/message.ts';
import { badRow, type Row } from './row.ts';

/** A zero-width joiner is kept after a letter beyond ASCII, since Persian and Hindi words are spelt with them. */
const INVISIBLE =
  /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?<![^\0-\x7f])[\u200c\u200d]+|[\u200c\u200d]+$/g;
const HTML_AMPERSAND = /&(?:amp;|#0*38;)+/g;

/** Undoes what copying from a page or a chat adds to a line. */
export function withoutCopyMarks(text: string): string {
  return /[&\xad-\uffff]/.test(text) ? text.replace(INVISIBLE, '').replace(HTML_AMPERSAND, '&') : text;
}

export function isAbsolute(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

/** Whether an accent is a character of its own, apart from its letter. */
export function hasDecomposedLetter(url: string): boolean {
  return /[^\0-\xff]/.test(url) && url !== url.normalize();
}

/** Whether a cell was meant as a page's address, even if it lacks its scheme or misspells it. */
export function isAddress(text: string): boolean {
  return /^(?:[a-z]{3,6}:\/|\/|www\.|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/)/i.test(text);
}

/** Whether a URL ends where URLs do: at its host, a slash or a page's extension. */
export function isWholeUrl(url = ''): boolean {
  return /^https?:\/\/[^/.:]+[.:][^/]+$|(?:\/|\.(?:html?|php|aspx?))$/i.test(url);
}

/** Chinese text ends a line with `。` so often that it is dropped without a word. */
export function withoutFullStop(text: string): string {
  return text.endsWith('。') ? text.slice(0, -1) : text;
}

export function urlRow(line: number, typed: string): Row {
  const loc = withoutFullStop(typed);
  return isTwoUrls(loc) ? badRow(line, new Message('runTogether', { value: quote(loc) })) : { line, loc };
}

/** One URL may hold another in its query, or in its path as an archive's do: `/web/2020/https://other.example/`. */
function isTwoUrls(text: string): boolean {
  if (text.indexOf('://', 7) < 0 && !text.startsWith('/')) return false;
  const withoutQuery = text.replace(/^([^?#]*)\?[^#]*/, '$1');
  const own = isAbsolute(text) ? URL.parse(text)?.origin : undefined;
  return [...withoutQuery.matchAll(/https?:\/\/(?=([^/?#]{0,300}))/gi)].some(
    ({ 0: scheme, 1: host, index }) =>
      index > 0 && isAddress(text) && (withoutQuery[index - 1] !== '/' || URL.parse(scheme + host)?.origin === own),
  );
}
