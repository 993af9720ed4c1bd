// Decides which of a run's listed pages have changed, and gives each its `lastmod`.

import { grouped } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { PageDates } from '../store/page-dates.ts';
import { headerDatesOf, listedPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import { comparePage } from './compare.ts';
import { formerPagesById } from './former-pages.ts';
import type { DateFacts, DateRules } from './lastmod.ts';
import {
  decideLastmod,
  FEWEST_DATES_OF_A_BUILD,
  hasLaterSiteDate,
  isNear,
  isOneInstant,
  sharedInstantOf,
  sourceOf,
} from './lastmod.ts';
import type { ChangeTally } from './mass-changes.ts';
import { areBuildDates, countBuildDates, isMassChange } from './mass-changes.ts';
import type { PreviousRun } from './previous-run.ts';
import { siteDateFinder } from './site-dates.ts';

const FEWEST_DATES_OF_A_SAMPLE = 5;

interface DatingOptions {
  readonly runMs: number;
  readonly isForced: boolean;
  /**
   * The run requested only a `--revisit` sample. That favours the pages that change, so it cannot show a mass change.
   */
  readonly isSample: boolean;
}

export function settleDates(pages: Pages, previous: PreviousRun, options: DatingOptions, warn: Warn): void {
  const { runMs, isForced, isSample } = options;
  const tally = tallyChanges(pages, previous);
  const isMass = !isSample && isMassChange(tally);
  const buildDates = countBuildDates(tally);
  if (isMass) warn('mass-change', massChangeMessage(tally, isForced));
  if (buildDates > 0) warn('build-dates', buildDatesMessage(buildDates, tally, isForced));

  const siteDateOf = siteDateFinder(pages.db);
  const headerDates = headerDatesOf(pages, 'all');
  const rules: DateRules = {
    runMs,
    isForced,
    hasBuildDates: buildDates > 0 && !isForced,
    hasBuildDatesInSitemap: siteDateOf !== undefined && !isForced && haveMostMoved(siteDateOf, pages, previous, runMs),
    isHeaderShared: siteDateOf !== undefined && isOneInstant(headerDates),
    isReadDifferently: !previous.canCompareText || previous.mayHaveOlderDefaults,
  };
  const deployTimes = deployTimesOf(headerDates, isSample ? headerDatesOf(pages, 'asked for') : []);
  const returning = formerPagesById(previous, runMs);
  const dates = new PageDates(pages);
  for (const pair of listedPairs(pages, previous.pages)) {
    const { id, after, isCarried } = pair;
    const before = pair.before ?? returning.get(id);
    const { hasNewContent, hasNewOwnDate } = comparePage(
      before && { ...before, reason: null },
      after,
      previous.canCompareText,
    );
    // An edit that is part of a mass change counts only once --force confirms it, or if the page's own date moved too.
    const startsToWait = hasNewContent && isMass && !isForced && !(hasNewOwnDate && !rules.hasBuildDates);
    const wasWaiting = pair.before?.hasUnconfirmedChange === true && previous.canCompareText;
    const hasChanged = (hasNewContent && !startsToWait) || (wasWaiting && isForced);
    const header = Date.parse(pair.headerDate ?? after.unprovenHeaderDate ?? '');
    const isDeployTime = deployTimes.some((ms) => isNear(header, ms));
    const facts: DateFacts = {
      ownDate: after.ownDate,
      headerDate: isDeployTime ? null : pair.headerDate,
      unprovenHeaderDate: isDeployTime ? null : after.unprovenHeaderDate,
      siteDate: siteDateOf?.(id) ?? null,
      hasChanged,
      isCarried,
      before,
    };
    const lastmod = decideLastmod(facts, rules);
    const source =
      lastmod === null && isDeployTime ? 'deploy-time' : sourceOf(lastmod, facts, pair.before?.lastmodSource);
    const isWaiting = startsToWait || (wasWaiting && !hasChanged);
    if (source !== 'none' || hasChanged || isWaiting)
      dates.set(id, { lastmod, source, hasChanged, hasUnconfirmedChange: isWaiting });
  }
}

/** A `Last-Modified` that nearly all pages share is the time of a deploy. Under `--revisit`, only the sample has the latest one. */
function deployTimesOf(all: readonly string[], ofSample: readonly string[]): number[] {
  if (all.length < FEWEST_DATES_OF_A_BUILD) return [];
  const times = [sharedInstantOf(all, FEWEST_DATES_OF_A_BUILD), sharedInstantOf(ofSample, FEWEST_DATES_OF_A_SAMPLE)];
  return times.filter((ms) => ms !== undefined);
}

/** Whether the site's sitemap gives a later date to most of the pages that it dates. */
function haveMostMoved(
  siteDateOf: (id: number) => string | null,
  pages: Pages,
  previous: PreviousRun,
  runMs: number,
): boolean {
  let [dated, moved] = [0, 0];
  for (const { id, before, after, headerDate } of listedPairs(pages, previous.pages)) {
    const siteDate = before && after.ownDate === null ? siteDateOf(id) : null;
    if (siteDate !== null) dated++;
    if (hasLaterSiteDate({ ownDate: after.ownDate, headerDate, siteDate, before }, runMs)) moved++;
  }
  return areBuildDates(moved, dated);
}

export function tallyChanges(pages: Pages, previous: PreviousRun): ChangeTally {
  const tally: ChangeTally = { compared: 0, changed: 0, dated: 0, redated: 0, movedDates: [] };
  for (const pair of previous.pages ? listedPairs(pages, previous.pages) : []) {
    const { before, after, isCarried } = pair;
    if (!before || isCarried) continue;
    const { hasNewContent, hasNewOwnDate } = comparePage(before, after, previous.canCompareText);
    tally.compared++;
    if (hasNewContent) tally.changed++;
    if (before.ownDate && after.ownDate) tally.dated++;
    if (hasNewOwnDate && !hasNewContent) tally.redated++;
    if (hasNewOwnDate) tally.movedDates.push(after.ownDate as string);
  }
  return tally;
}

function massChangeMessage({ changed, compared }: ChangeTally, isForced: boolean): string {
  const effect = isForced
    ? 'They count as changed, as --force asks.'
    : 'They count as unchanged, unless their own dates say otherwise. If they were really rewritten, the next run with --force records that.';
  return `${grouped(changed)} of ${grouped(compared)} pages changed at once, which points to the template. ${effect} Name the main content with --content-selector.`;
}

function buildDatesMessage(pages: number, { dated }: ChangeTally, isForced: boolean): string {
  const effect = isForced
    ? 'The new dates are written, as --force asks.'
    : 'They keep their dates. If the new ones are true, the next run with --force writes them.';
  return `${grouped(pages)} of ${grouped(dated)} pages give a new date of change at once, with no edit of their own. That looks like the time of the site's build. ${effect}`;
}
