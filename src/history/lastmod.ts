// Engines use lastmod only while it proves true, so a date is written only when there is evidence for it.

import { formatInstant, readDate } from '../sitemap/dates.ts';
import {
  countChanges,
  type DateFacts,
  holdChanges,
  markChanged,
  setLastmods,
  sharesHeaderDate,
  takeOverHeld,
} from '../store/page-changes.ts';
import type { Pages } from '../store/pages.ts';
import { SiteDates } from '../store/site-dates.ts';
import type { StoredVisit } from '../store/visits.ts';
import { grouped } from '../text.ts';
import type { Warn } from '../warnings.ts';
import type { PreviousRun } from './previous-run.ts';

const MASS_CHANGE_MIN_PAGES = 100;
const BUILD_DATES_MIN_PAGES = 3;
/** A date without a zone may be this far ahead of UTC and still be today. */
const EASTMOST_ZONE_MS = 14 * 3_600_000;
/** Reproducible builds stamp their files with 1970 or 1980. */
const EARLIEST_HEADER_MS = Date.UTC(1991, 0);
const EARLIEST_MS = 86_400_000;

/** What holds for a whole run's dates. */
export interface DateRules {
  readonly runMs: number;
  /** Most pages' own dates moved without their words. */
  readonly hasBuildDates: boolean;
  /** Nearly all pages have one `Last-Modified`. */
  readonly isHeaderShared: boolean;
  /** The last run was made by a release that read fewer kinds of own date. */
  readonly isUpgrade: boolean;
}

/** A date that can be true. It is young within a minute of `servedMs`, since a page that is made for each request says "now". */
function believable(
  typed: string,
  earliestMs: number,
  servedMs: number,
): { text: string; isYoung: boolean } | undefined {
  const moment = readDate(typed);
  if (typeof moment === 'string' || moment.ms < earliestMs) return undefined;
  const isYoung = typed.includes(':') && Math.abs(moment.ms - servedMs) <= 60_000;
  const isFuture = moment.ms > Date.now() + (moment.text.length === 10 ? EASTMOST_ZONE_MS : 0);
  return isFuture ? undefined : { text: moment.text, isYoung };
}

/** A date from a page or a sitemap as it is written, if it can be believed. */
export function believedDate(typed: string, servedMs: number): string | undefined {
  const date = believable(typed, EARLIEST_MS, servedMs);
  return date?.isYoung ? undefined : date?.text;
}

/** The dates that a page and its headers give. */
export function datesOf(
  outcome: StoredVisit['outcome'] | undefined,
  nowMs: number,
): Partial<Pick<DateFacts, 'ownDate' | 'headerDate' | 'youngDate'>> {
  const { lastModified, date } = outcome?.headers ?? {};
  const modified = outcome?.content?.modified;
  if (!lastModified && !modified) return {};
  const servedMs = Date.parse(date ?? '') || nowMs;
  const header = lastModified ? believable(lastModified, EARLIEST_HEADER_MS, servedMs) : undefined;
  return {
    ownDate: modified?.map((typed) => believedDate(typed, servedMs)).find(Boolean),
    [header?.isYoung ? 'youngDate' : 'headerDate']: header?.text,
  };
}

export function decideLastmod(facts: DateFacts, rules: DateRules): string | null {
  const { ownDate, headerDate, youngDate, siteDate, hasChanged, isCarried, before } = facts;
  const others = rules.isHeaderShared ? [siteDate, headerDate] : [headerDate, siteDate];
  if (!before) return ownDate ?? others.find(Boolean) ?? null;

  const written = before.lastmod;
  const isOwnDateNew = ownDate !== null && ownDate !== before.ownDate;
  if (hasChanged) {
    if (isOwnDateNew && (before.ownDate !== null || ownDate > (written ?? ''))) return ownDate;
    const later = ownDate ? undefined : others.find((date) => date !== null && date > (written ?? ''));
    return later ?? formatInstant(rules.runMs);
  }
  const onlySeemsNew = before.ownDate === null ? rules.isUpgrade : rules.hasBuildDates;
  if (written) return isOwnDateNew && !onlySeemsNew ? ownDate : written;

  // No page that is made for each request gives a time from before the run.
  const header = headerDate ?? youngDate;
  const hasLasted = header && header === before.youngDate && !isCarried && Date.parse(header) + 1000 <= rules.runMs;
  return ownDate ?? siteDate ?? (hasLasted ? header : null);
}

/** Marks the changed pages. Returns whether the pages' own dates are those of a build. */
function compare(
  pages: Pages,
  lastRun: PreviousRun & { pages: Pages },
  { isForced, isSample }: DatingOptions,
  warn: Warn,
): boolean {
  if (lastRun.fingerprints !== 'other') markChanged(pages, lastRun.pages, lastRun.fingerprints === 'format-1');
  const { known, changed, dated, redated } = countChanges(pages, lastRun.pages, isSample);
  if (known >= MASS_CHANGE_MIN_PAGES && changed * 2 > known) {
    const effect = isForced
      ? 'They count as changed, as --force asks.'
      : 'They count as unchanged. If they were really rewritten, the next run with --force records that.';
    const message = `${grouped(changed)} of ${grouped(known)} pages changed at once, which points to the template. ${effect} Name the main content with --content-selector.`;
    warn('mass-change', message);
    if (!isForced) holdChanges(pages);
  }
  if (lastRun.fingerprints !== 'other') takeOverHeld(pages, lastRun.pages, isForced ? 'changed' : 'held');

  const hasBuildDates = redated >= BUILD_DATES_MIN_PAGES && redated * 2 > dated;
  if (hasBuildDates)
    warn(
      'build-dates',
      `${grouped(redated)} of ${grouped(dated)} pages give a new date of change while their words are the same. That is the time of the site's build, so they keep their dates.`,
    );
  return hasBuildDates;
}

interface DatingOptions {
  runMs: number;
  isForced: boolean;
  isSample: boolean;
}

export function settleDates(pages: Pages, lastRun: PreviousRun, options: DatingOptions, warn: Warn): void {
  const hasSiteDates = new SiteDates(pages.db).dropBuildTimes();
  const rules = {
    runMs: options.runMs,
    hasBuildDates: lastRun.pages !== undefined && compare(pages, { ...lastRun, pages: lastRun.pages }, options, warn),
    isHeaderShared: hasSiteDates && sharesHeaderDate(pages),
    isUpgrade: lastRun?.fingerprints === 'format-1',
  };
  setLastmods(pages, lastRun?.pages, hasSiteDates, (facts) => decideLastmod(facts, rules));
}
