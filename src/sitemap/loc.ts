import { quote } from '../core/text.ts';
import { tidyEscapes } from '../url/escapes.ts';
import { MAX_URL_LENGTH, parseHttpUrl } from '../url/normalise.ts';
import { Message } from './message.ts';
import { MIN_LOC_LENGTH } from './protocol.ts';

export interface Loc {
  readonly loc: string;
  /** In ASCII, whatever `loc` keeps. */
  readonly origin: string;
}

const PARTS = /^(https?:\/\/[^/?#\\]+)([^?#]*)(?:\?([^#]*))?/i;
/** From the end of the origin on: a path that is already as it should be. */
const TIDY_PATH = /(?:\/(?!\.)[\w.~-]*)+$/y;
let last = { typed: '', origin: '' };

/** Writes a typed URL as a `loc`, before XML escaping, or says why it cannot be one. */
export function readLoc(typed: string, keepUnicode = false): Loc | Message {
  TIDY_PATH.lastIndex = last.origin.length;
  const isFit = typed.length >= MIN_LOC_LENGTH && typed.length <= MAX_URL_LENGTH;
  if (isFit && last.origin !== '' && typed.startsWith(last.origin) && TIDY_PATH.test(typed))
    return { loc: typed, origin: last.origin };

  const [, authority, typedPath = '', query = ''] =
    PARTS.exec(typed.includes(' #') ? typed.slice(0, typed.indexOf(' #')).trimEnd() : typed) ?? [];
  if (authority === undefined) return whyNotAbsolute(typed);
  if (/[\x00-\x1f\ufffd]|\shttps?:\/\//.test(typed)) return whyNotOneUrl(typed);
  // A list names one origin a million times, and parsing it would take longer than all the rest.
  if (authority !== last.typed) {
    const url = parseHttpUrl(authority);
    if (!url || /\s/.test(authority) || !/^(?:[\w.-]+|\[.*\])$/.test(url.hostname))
      return new Message('noHost', { value: quote(typed) });
    if (url.username || url.password) return new Message('password', { value: quote(typed) });
    last = { typed: authority, origin: url.origin };
  }
  const { origin } = last;
  const shown = keepUnicode && /\P{ASCII}/u.test(authority) ? authority.toLowerCase() : origin;
  const path = tidyEscapes(typedPath.includes('\\') ? typedPath.replaceAll('\\', '/') : typedPath, keepUnicode) || '/';
  const loc =
    shown + (path.includes('/.') ? withoutDotSegments(path) : path) + (query && `?${tidyEscapes(query, keepUnicode)}`);
  if (loc.length > MAX_URL_LENGTH) return new Message('tooLong', { length: loc.length, limit: MAX_URL_LENGTH });
  if (loc.length < MIN_LOC_LENGTH) return new Message('tooShort', { value: quote(loc), limit: MIN_LOC_LENGTH });
  return { loc, origin };
}

function whyNotAbsolute(typed: string): Message {
  if (typed === '') return new Message('noUrl', {});
  return new Message(typed.startsWith('/') ? 'path' : 'notUrl', { value: quote(typed) });
}

function whyNotOneUrl(typed: string): Message {
  if (typed.includes('\ufffd')) return new Message('badBytes', { value: quote(typed) });
  return new Message(typed.includes('\t') ? 'columns' : 'twoUrls', { value: quote(typed) });
}

/** RFC 3986 section 5.2.4. `new URL` would also escape the letters that a user asked to keep. */
function withoutDotSegments(path: string): string {
  const kept: string[] = [];
  const segments = path.split('/').slice(1);
  for (const segment of segments) {
    if (segment === '..') kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  if (/^\.\.?$/.test(segments.at(-1) ?? '')) kept.push('');
  return `/${kept.join('/')}`;
}
