// What the page of `diff --report` is made from, and what its writer and its script must say alike.
// The browser runs this file too.

import type { HistoryEvent, Severity } from '../../core/model.ts';

/** One URL of an alert. */
export interface AlertedUrl {
  readonly url: string;
  /** A few words, such as "redirected to the home page". They are shown as they are. */
  readonly cause: string;
  /** The HTTP error that the URL answered with, where that is the cause. */
  readonly status: number | null;
  /** The time of the first run that found it well again, or null if none has. */
  readonly curedAt: string | null;
}

/** The URLs for which one rule fired in one run. */
export interface PastAlert {
  readonly at: string;
  readonly rule: string;
  readonly severity: Severity;
  /** What happened, in words for a client, such as "Pages can no longer be found by search engines". */
  readonly headline: string;
  /** Why that costs traffic. */
  readonly matters: string;
  readonly urls: readonly AlertedUrl[];
}

/** Every time is in ISO 8601, and every list has the oldest first. */
export interface ChangesReport {
  /** The site's root. */
  readonly site: string;
  readonly createdAt: string;
  /** The runs of the period, after the last run before it, if there was one. */
  readonly runs: readonly { readonly at: string; readonly listed: number }[];
  /** The net changes of the period. */
  readonly counts: { readonly added: number; readonly changed: number; readonly removed: number };
  readonly alerts: readonly PastAlert[];
  readonly events: readonly HistoryEvent[];
}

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
