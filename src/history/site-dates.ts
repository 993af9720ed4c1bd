// The dates that the site's own sitemaps give.

import type { OnDates } from '../sources/site-urls.ts';
import type { Db } from '../store/database.ts';
import type { DateSource } from '../store/site-dates.ts';
import { DATE_SOURCES, SiteDates } from '../store/site-dates.ts';
import type { SiteEntries } from '../store/site-entries.ts';
import type { State } from '../store/state.ts';
import { believedDate, FEWEST_DATES_OF_A_BUILD, isOneInstant } from './lastmod.ts';

/** Returns a callback that stores the believable dates of a list or sitemap while it is being read. */
export function dateKeeper({ db }: State, source: DateSource): OnDates {
  const siteDates = new SiteDates(db);
  const nowMs = Date.now();
  return (dates) =>
    siteDates.add(
      source,
      dates.flatMap(([url, typed]) => {
        const date = believedDate(typed, nowMs);
        return date ? [[url, date] as const] : [];
      }),
    );
}

/** Keeps the dates of the sitemaps that the run has found by itself. */
export function keepDatesOf({ db }: State, entries: SiteEntries): void {
  const nowMs = Date.now();
  new SiteDates(db).addFromEntries(entries, (typed) => believedDate(typed, nowMs));
}

/**
 * Returns a function that gives a URL's date from the site's sitemaps, or undefined if there are no dates. A source
 * that gives nearly all URLs the same time is dropped first, because that is the time of its build.
 */
export function siteDateFinder(db: Db): ((id: number) => string | null) | undefined {
  const siteDates = new SiteDates(db);
  for (const source of DATE_SOURCES)
    if (isOneInstant(siteDates.datesFrom(source), FEWEST_DATES_OF_A_BUILD)) siteDates.forget(source);
  return siteDates.finder();
}
