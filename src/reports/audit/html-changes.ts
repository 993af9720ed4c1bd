// What the writer of the changes page and the page itself must say alike. The browser runs this file too.
import type { PastAlert } from '../changes/report.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** "3 March 2026", in UTC, so that the sender and the reader see the same day. */
export function dayInWords(time: string): string {
  const date = new Date(time);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

/** The time at which the last of an alert's URLs was cured, or undefined while the alert is open. */
export function fixedAt({ urls }: PastAlert): string | undefined {
  let last: string | undefined;
  for (const { curedAt } of urls) {
    if (curedAt === null) return undefined;
    if (last === undefined || curedAt > last) last = curedAt;
  }
  return last;
}
