// Some pages repeat their own address in attributes, as a sign-in form does with the way back. Without those repeats, many
// such URLs turn out to be one page. Others have a clock in the footer, so that two URLs of one page differ by chance.

import { unescape as percentDecode } from 'node:querystring';
import { crc32 } from 'node:zlib';
import { decodeHTMLAttribute } from 'entities/decode';
import { pathOf } from '../../url/normalise.ts';
import { digestOf, type ParsedPage } from '../fact.ts';
import { keepFor } from '../keep.ts';
import { htmlParser } from '../parse.ts';
import { query } from '../query.ts';
import { LINK } from './links.ts';

const FORM = query('form');
const INPUT = query('input');
/** These attributes are visible content or point to it, so they stay in the digest. */
const CONTENT_ATTRIBUTE = /src|^(?:poster|data|style|alt|title|content)$/;
/** Anti-forgery tokens differ for each request, so they are left out too. */
const TOKEN_FIELD = /csrf|token|nonce|^__/i;
const MAX_CHARACTERS = 2_000_000;

const FOOTER = /<footer\b|\b(?:id|class|role)=["']?[\w -]{0,40}(?:footer|contentinfo)/i;
const MAX_FOOTER_CHARACTERS = 20_000;
/** In a footer, in any spelling: 9:00, 9h00, 0.042 s or seconds since 1970. A year alone is none. */
const MAY_BE_A_CLOCK = /\d[^\d\s/–-]\d|\d\s?(?:[mµ]?s\b|sec|sek)|\d{5}/;
/** Elsewhere a time may be content, unless it has seconds or stands in a comment. */
const CLOCK_OR_COMMENT = /(?<!\d)\d\d?:\d\d:\d\d(?:[.,]\d+)?|<!--[^>]*\d[^>]*>/g;

const parseTags = htmlParser(keepFor([]));

/** The same text, however often and in whichever case it was escaped on its way into the page. */
function plain(text: string): string {
  const decoded = text.includes('%') ? percentDecode(percentDecode(percentDecode(text))) : text;
  return (decoded.includes('+') ? decoded.replaceAll('+', ' ') : decoded).toLowerCase();
}

/** A path must stand alone, after a host or as a value. A longer path that holds it, as a file's may, is another address. */
const BEFORE_ADDRESS = /(?:^|[=\s"'(,]|\/\/[^/]+)$/;
const AFTER_ADDRESS = /^\/?(?:$|[?#&;\s"'),])/;

function holds(text: string, part: string): boolean {
  const at = text.indexOf(part);
  if (at < 0) return false;
  const after = text.slice(at + part.length);
  return part.startsWith('/')
    ? BEFORE_ADDRESS.test(text.slice(Math.max(0, at - 300), at)) && AFTER_ADDRESS.test(after)
    : !/^[a-z\d]/.test(after);
}

function echoTest({ url, resolve }: ParsedPage): (value: string, isField: boolean) => boolean {
  const [path = '', query = ''] = pathOf(url).split(/\?(.*)/);
  const ownPath = plain(path);
  const pairs = query.split('&').filter((pair) => pair.includes('='));
  const parts = [...(path === '/' ? [] : [ownPath]), ...pairs.map(plain)];
  const values = pairs.map((pair) => plain(pair.slice(pair.indexOf('=') + 1)));
  const shortest = Math.min(...parts.map((part) => part.length));
  return (value, isField) => {
    if (!isField && value.length < shortest) return false;
    const text = plain(value);
    if (parts.some((part) => holds(text, part))) return true;
    return isField && value !== '' && (values.includes(text) || resolve(value) === url);
  };
}

function withoutEchoes(html: string, isEcho: ReturnType<typeof echoTest>): string {
  let kept = '';
  let from = 0;
  parseTags(html, false, (tag) => {
    if (tag.attributeCount === 0) return;
    const isToken = TOKEN_FIELD.test(tag.get('name') ?? '');
    const isOwnUrl = tag.get('property') === 'og:url';
    for (const { name, start, end } of tag.spans()) {
      if (end === 0 || (CONTENT_ATTRIBUTE.test(name) && !isOwnUrl)) continue;
      const isField = name === 'action' || name === 'value';
      if (name !== 'nonce' && !(isToken && isField) && !isEcho(decodeHTMLAttribute(html.slice(start, end)), isField))
        continue;
      kept += html.slice(from, start);
      from = end;
    }
  });
  return kept + html.slice(from);
}

/** Takes what stands below the main text, and returns it without its clocks. */
function withoutClocks(below: string): string {
  const at = below.search(FOOTER);
  const footer =
    at < 0 ? '' : (below.slice(at, at + MAX_FOOTER_CHARACTERS).split(/<script|<\/footer/i, 1)[0] as string);
  const hasClock = MAY_BE_A_CLOCK.test(footer.replace(/<[^>]*>/g, ''));
  const stopped = hasClock ? below.slice(0, at) + footer.replace(/\d/g, '') + below.slice(at + footer.length) : below;
  return stopped.replace(CLOCK_OR_COMMENT, '');
}

function hasEchoes({ select }: ParsedPage, isEcho: ReturnType<typeof echoTest>): boolean {
  return (
    select(FORM).some(({ attribs }) => isEcho(attribs.action ?? '', true)) ||
    select(INPUT).some(({ attribs }) => isEcho(attribs.value ?? '', true)) ||
    select(LINK).some(({ attribs }) => isEcho(attribs.href ?? '', false))
  );
}

export const ECHO_QUERIES = [FORM, INPUT, LINK];

/** The page's digest without its clocks, and the attributes that repeat its address. Undefined if it has neither. */
export function echoFreeDigestOf(page: ParsedPage, fingerprint: string): string | undefined {
  const { html } = page;
  if (html.length > MAX_CHARACTERS) return undefined;
  const { end = html.length } = page.main;
  const [above, below] = [html.slice(0, end), withoutClocks(html.slice(end))];
  const isEcho = echoTest(page);
  const echoFree = hasEchoes(page, isEcho) ? withoutEchoes(above + below, isEcho) : undefined;
  // The result must equal the plain digest of a page that has neither.
  if (end + below.length === html.length) return echoFree && digestOf(echoFree);
  // Most pages have something that may be a clock, so this must be quick. A checksum is enough to tell apart the few
  // pages that have one fingerprint.
  return digestOf(`${fingerprint} ${echoFree === undefined ? crc32(below, crc32(above)) : crc32(echoFree)}`);
}
