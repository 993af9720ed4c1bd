// The dates that the site's own sitemaps give.

import type { OnDates } from '../list-sources/site-urls.ts';
import type { DateSource } from '../store/site-dates.ts';
import { SiteDates } from '../store/site-dates.ts';
import type { State } from '../store/state.ts';
import { believedDate } from './lastmod.ts';

/** Keeps the dates of one of the site's own sitemaps. */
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
