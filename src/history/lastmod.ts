// Engines use lastmod only while it proves true, so a date is written only when there is evidence for it.

import type { LastmodSource } from '../core/model.ts';
import { formatInstant, readDate } from '../sitemap/dates.ts';
import type { StoredVisit } from '../store/visits.ts';

/** A date without a zone may be this far ahead of UTC and still be today. */
const EASTMOST_ZONE_MS = 14 * 3_600_000;
/** Reproducible builds stamp their files with 1970 or 1980. */
const EARLIEST_HEADER_MS = Date.UTC(1991, 0);
const DAY_MS = 86_400_000;
const EARLIEST_MS = DAY_MS;
/** A build, or the copying of its files, takes a while. */
const INSTANT_MS = 300_000;
const NEARLY_ALL = 0.9;
/** With fewer pages, one date for all of them may well be true. */
export const FEWEST_DATES_OF_A_BUILD = 20;

/**
 * The facts from which one page's `lastmod` is decided. `ownDate` is the date of change that the page states, and
 * `headerDate` is its `Last-Modified`.
 */
export interface DateFacts {
  readonly ownDate: string | null;
  readonly headerDate: string | null;
  /** A `Last-Modified` that is too close to the time of the answer to be believed. */
  readonly unprovenHeaderDate: string | null;
  /** From the site's own sitemap. */
  readonly siteDate: string | null;
  readonly hasChanged: boolean;
  /** It was not asked for in this run. */
  readonly isCarried: boolean;
  /** From the last run that listed it. Undefined for a new page. */
  readonly before:
    | (Pick<DateFacts, 'ownDate' | 'unprovenHeaderDate'> & { readonly lastmod: string | null })
    | undefined;
}

/** What holds for a whole run's dates. */
export interface DateRules {
  readonly runMs: number;
  /** Most pages have a new own date but the same text, so those dates are probably the time of a build. */
  readonly hasBuildDates: boolean;
  /** Most dates in the site's own sitemap moved at once, so they too are probably the time of a build. */
  readonly hasBuildDatesInSitemap: boolean;
  /** Nearly all pages have one `Last-Modified`. */
  readonly isHeaderShared: boolean;
  /** The previous run read its pages in another way, so an own date that it did not see need not be new. */
  readonly isReadDifferently: boolean;
  /** `--force` believes every own date, even one that an earlier run took for a build's. */
  readonly isForced: boolean;
}

/**
 * Parses a date. Returns undefined if it is invalid, too early or in the future. `isNow` means that it is within a
 * minute of `servedMs`, which is suspect because a page that is generated for each request always gives the current
 * time.
 */
function believable(typed: string, earliestMs: number, servedMs: number): { text: string; isNow: boolean } | undefined {
  const moment = readDate(typed);
  if (typeof moment === 'string' || moment.ms < earliestMs) return undefined;
  const isNow = typed.includes(':') && Math.abs(moment.ms - servedMs) <= 60_000;
  const isFuture = moment.ms > Date.now() + (moment.text.length === 10 ? EASTMOST_ZONE_MS : 0);
  return isFuture ? undefined : { text: moment.text, isNow };
}

/** Returns a date from a page or a sitemap in the form in which we write it, or undefined if it cannot be believed. */
export function believedDate(typed: string, servedMs: number): string | undefined {
  const date = believable(typed, EARLIEST_MS, servedMs);
  return date?.isNow ? undefined : date?.text;
}

/** The dates that a page and its headers give. */
export function datesOf(
  outcome: StoredVisit['outcome'] | undefined,
  nowMs: number,
): Partial<Pick<DateFacts, 'ownDate' | 'headerDate' | 'unprovenHeaderDate'>> {
  const { lastModified, date } = outcome?.headers ?? {};
  const modified = outcome?.content?.modified;
  if (!lastModified && !modified) return {};
  const servedMs = Date.parse(date ?? '') || nowMs;
  const header = lastModified ? believable(lastModified, EARLIEST_HEADER_MS, servedMs) : undefined;
  return {
    ownDate: modified?.map((typed) => believedDate(typed, servedMs)).find(Boolean),
    [header?.isNow ? 'unprovenHeaderDate' : 'headerDate']: header?.text,
  };
}

/** Whether there are at least `fewest` dates, and nearly all of them are within a few minutes of each other. */
export function isOneInstant(dates: Iterable<string>, fewest = 1): boolean {
  return sharedInstantOf(dates, fewest) !== undefined;
}

/** The time that nearly all of at least `fewest` dates share, to within minutes. */
export function sharedInstantOf(dates: Iterable<string>, fewest: number): number | undefined {
  const times = Float64Array.from(dates, Date.parse).sort();
  const median = times[times.length >> 1] ?? 0;
  const near = times.filter((ms) => isNear(ms, median)).length;
  return times.length >= fewest && near >= times.length * NEARLY_ALL ? median : undefined;
}

export function isNear(ms: number, otherMs: number): boolean {
  return Math.abs(ms - otherMs) <= INSTANT_MS;
}

/** `kept` is the source of the date that the page had before. */
export function sourceOf(
  lastmod: string | null,
  facts: DateFacts,
  kept: LastmodSource | null | undefined,
): LastmodSource {
  const { ownDate, headerDate, unprovenHeaderDate, siteDate, hasChanged, before } = facts;
  if (lastmod === null) return unprovenHeaderDate ? 'request-time' : 'none';
  if (kept && lastmod === before?.lastmod) return kept;
  if (lastmod === ownDate) return 'page';
  if (lastmod === headerDate || lastmod === unprovenHeaderDate) return 'header';
  if (lastmod === siteDate) return 'sitemap';
  return hasChanged && lastmod !== before?.lastmod ? 'change' : 'earlier-run';
}

/**
 * Whether the site's sitemap has a later date than ours for a page that gives no date itself. A date from the last day does not
 * count, because many generators give their listings the day of each build.
 */
export function hasLaterSiteDate(
  { ownDate, headerDate, siteDate, before }: Pick<DateFacts, 'ownDate' | 'headerDate' | 'siteDate' | 'before'>,
  runMs: number,
): boolean {
  const written = before?.lastmod;
  if (!written || !siteDate || ownDate !== null || written === headerDate) return false;
  return siteDate > written && Date.parse(siteDate) < runMs - DAY_MS - EASTMOST_ZONE_MS;
}

export function decideLastmod(facts: DateFacts, rules: DateRules): string | null {
  const { ownDate, headerDate, unprovenHeaderDate, siteDate, hasChanged, isCarried, before } = facts;
  const others = rules.isHeaderShared ? [siteDate, headerDate] : [headerDate, siteDate];
  if (!before) return ownDate ?? others.find(Boolean) ?? null;

  const written = before.lastmod;
  const isLater = (date: string | null): boolean => date !== null && date > (written ?? '');
  const isOwnDateNew = ownDate !== null && ownDate !== before.ownDate;
  if (hasChanged) {
    const fromSite = ownDate === null ? others : isOwnDateNew ? [ownDate] : [];
    return [...fromSite, formatInstant(rules.runMs)].find(isLater) ?? written;
  }
  if (rules.isForced && isLater(ownDate)) return ownDate;
  const onlySeemsNew = before.ownDate === null ? rules.isReadDifferently : rules.hasBuildDates;
  // An earlier run saw the edit and dated it. If the page's own date moves only now, and to no later than that, it
  // refers to the same edit, so keep the date that was written.
  const catchesUp = before.ownDate !== null && written !== before.ownDate && !isLater(ownDate);
  if (written && isOwnDateNew && !onlySeemsNew && !catchesUp) return ownDate;
  if (written) return hasLaterSiteDate(facts, rules.runMs) && !rules.hasBuildDatesInSitemap ? siteDate : written;

  // The page has no lastmod so far. A `Last-Modified` that the previous run found too recent to believe is proven if it
  // is still the same now, because a page that is generated for each request would give a new time.
  const header = headerDate ?? unprovenHeaderDate;
  const hasLasted =
    header && header === before.unprovenHeaderDate && !isCarried && Date.parse(header) + 1000 <= rules.runMs;
  return ownDate ?? siteDate ?? (hasLasted ? header : null);
}
