// Checks single values. What engines accept and only the schema refuses is the warning `schema-only`.
import { CHANGEFREQS } from '../core/entry.ts';
import { grouped, quote } from '../core/text.ts';
import { readDate } from '../sitemap/dates.ts';
import { MIN_LOC_LENGTH } from '../sitemap/protocol.ts';
import { MAX_URL_LENGTH, parseHttpUrl } from '../url/normalise.ts';
import type { Flag } from './findings.ts';

const W3C_DATE = /^\d{4}-\d\d-\d\d(?:T(?:[01]\d|2[0-3]):\d\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]\d\d:[0-5]\d))?$/;
export const DATE_FIX = 'Write YYYY-MM-DD, or a time with seconds and a zone such as 2026-11-01T09:30:00Z';

/** The time that a date stands for, if it is valid. */
export function timeOf(text: string): number | undefined {
  const date = W3C_DATE.test(text) ? readDate(text) : '';
  return typeof date === 'string' ? undefined : date.ms;
}

/** W3C Datetime allows a time without seconds, and `xsd:dateTime` does not. */
export function checkSeconds(date: string, line: number, flag: Flag): void {
  if (/T\d\d:\d\d[Z+-]/.test(date))
    flag('schema-only', line, `${quote(date)} has no seconds`, 'Engines read it; add ":00" to pass a schema check');
}

/** The URL, or what is wrong with it and the fix. */
export function urlOf(text: string): URL | readonly [fault: string, fix: string] {
  const url = /^https?:\/\/[^/]/i.test(text) ? parseHttpUrl(text) : undefined;
  if (/\shttps?:\/\/|[\n\r]/.test(text))
    return [`${quote(text)} is more than one URL, or is broken over lines`, 'Write one URL on one line'];
  if (!url) return [`${quote(text)} is not an absolute URL`, 'Write it whole, starting with http:// or https://'];
  if (/[[\]]|%(?![\da-f]{2})|#.*#/i.test(text.replace(/^https?:\/\/\[[^\]]*\]/i, ''))) {
    return [`${quote(text)} has a bracket, a stray "%" or a second "#"`, 'Percent-encode them: %5B, %5D, %25 and %23'];
  }
  return url;
}

export function checkLoc(text: string, line: number, flag: Flag): URL | undefined {
  const url = urlOf(text);
  if (!(url instanceof URL)) flag('loc-invalid', line, ...url);
  else if (text.length > MAX_URL_LENGTH || text.length < MIN_LOC_LENGTH) {
    flag(
      'loc-invalid',
      line,
      `${quote(text)} has ${grouped(text.length)} characters`,
      `A URL must have from ${MIN_LOC_LENGTH} to ${grouped(MAX_URL_LENGTH)}`,
    );
  } else if (/[^\x21-\x7e]|["<>\\^`{|}]/.test(text)) {
    flag('loc-unencoded', line, `${quote(text)} has characters that a URL may not hold`, 'Percent-encode them');
  }
  return url instanceof URL ? url : undefined;
}

export function checkLastmod(text: string, line: number, nowMs: number, flag: Flag): void {
  const ms = timeOf(text);
  if (ms === undefined) {
    flag('lastmod-invalid', line, `${quote(text)} is not a valid lastmod`, DATE_FIX);
    return;
  }
  checkSeconds(text, line, flag);
  if (ms > nowMs + 86_400_000)
    flag(
      'lastmod-future',
      line,
      `${quote(text)} is in the future`,
      'Write when the page last changed, or engines stop trusting the dates',
    );
}

export function checkChangefreq(text: string, line: number, flag: Flag): void {
  if (CHANGEFREQS.some((name) => name === text)) return;
  flag(
    'changefreq-invalid',
    line,
    `${quote(text)} is not a changefreq`,
    `Write one of ${CHANGEFREQS.join(', ')}, or leave it out`,
  );
}

export function checkPriority(text: string, line: number, flag: Flag): void {
  if (/^\+?(?:\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 1) return;
  flag(
    'priority-invalid',
    line,
    `${quote(text)} is not a priority`,
    'Write a decimal from 0.0 to 1.0, or leave it out',
  );
}
