// Own dates that a run sets aside before it compares its pages: the site's date, and that of a stale copy.

import { PageDates } from '../store/page-dates.ts';
import { listedPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import { GRACE_RUNS, type StoredVisit, type Visits } from '../store/visits.ts';
import { incomparable } from './compare.ts';
import type { PreviousRun } from './previous-run.ts';

/** A date outside any article is the site's and not the page's if most pages share it, or most of those that were asked for. */
export function dropSiteWideDates(pages: Pages, previous: PreviousRun): void {
  const dates = new PageDates(pages);
  dates.dropSharedOutsideArticles();
  if (previous.pages) dates.keepOwnDatesOfCarried(previous.pages);
}

/**
 * A page whose own date went back is most likely an old copy from a cache or a second server. It keeps its fingerprint and its
 * dates for two runs, and is believed in the third.
 */
export function passOverStaleCopies(pages: Pages, visits: Visits, previous: PreviousRun): void {
  const dates = new PageDates(pages);
  for (const { id, before, after, isCarried } of listedPairs(pages, previous.pages, 'with an earlier own date')) {
    if (!before?.ownDate) continue;
    const staleRuns = before.staleRuns + (isCarried ? 0 : 1);
    const isStale = isCarried ? staleRuns > 0 : after.ownDate !== null && isEarlier(after.ownDate, before.ownDate);
    if (!isStale || staleRuns > GRACE_RUNS) continue;
    const fingerprint = previous.canCompareText ? before.fingerprint : incomparable(`${before.fingerprint}`);
    dates.keepVersion(id, { fingerprint, ownDate: before.ownDate, staleRuns });
    keepPassages(visits, id, previous.visitOf(id));
  }
}

/** The next run must compare the page's passages with those of its latest version too. */
function keepPassages(visits: Visits, id: number, latest: StoredVisit | undefined): void {
  const visit = visits.get(id);
  if (!visit?.outcome.content) return;
  const content = { ...visit.outcome.content, passages: latest?.outcome.content?.passages };
  visits.put(id, { ...visit, outcome: { ...visit.outcome, content }, isRestless: latest?.isRestless, readAt: 0 });
}

/** A day without a time is not earlier than any time on that day. */
function isEarlier(date: string, other: string): boolean {
  const hasTimes = date.length > 10 && other.length > 10;
  return hasTimes ? Date.parse(date) < Date.parse(other) : date.slice(0, 10) < other.slice(0, 10);
}
