// What the page of `diff --report` is made from, and what its writer and its script must say alike.
// The browser runs this file too.

import type { Closure, RefusedRun, Severity } from '../../core/model.ts';
import type { DetailedEvent } from '../../store/events.ts';

/** One URL of an alert. */
export interface AlertedUrl {
  readonly url: string;
  /** A few words for the present cause, or the last, such as "redirected to the home page". They are shown as they are. */
  readonly cause: string;
  /** The HTTP error that the URL answered with, where that is the cause. */
  readonly status: number | null;
  /** The time of the first run that found the cause gone, and how it went. Null while it is there. */
  readonly curedAt: string | null;
  readonly closedAs: Closure | null;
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
  /** The folder that holds nearly all of its pages, such as `/en/`. Sections are the folders in it. */
  readonly mainFolder: string;
  readonly createdAt: string;
  /** The runs of the period, after the last run before it, if there was one. */
  readonly runs: readonly { readonly at: string; readonly listed: number }[];
  /** How many of `runs` are in the period. */
  readonly publishedRuns: number;
  readonly refusedRuns: readonly RefusedRun[];
  /** The net changes of the period. */
  readonly counts: { readonly added: number; readonly changed: number; readonly removed: number };
  /** Those that were open at some time in the period, however old. */
  readonly alerts: readonly PastAlert[];
  readonly events: readonly DetailedEvent[];
}

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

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

/** The refused runs that no published one has followed. While there are any, the site is not as the report shows it. */
export function lastRefusals({ runs, refusedRuns }: ChangesReport): RefusedRun[] {
  return refusedRuns.filter(({ at }) => at >= (runs.at(-1)?.at ?? ''));
}
