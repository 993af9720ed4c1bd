// What a run's result says of the site's own sitemap and its robots.txt.

import type { ExtensionName } from '../core/entry.ts';
import type { Crawled } from '../crawl/crawled.ts';
import { sitemapsInRobots } from '../sources/site-sitemap/find.ts';
import { SiteDates } from '../store/site-dates.ts';

/** What a run took from the site's own sitemap, or from what is remembered of it. */
export interface FromSiteSitemap {
  /** The listed pages that no link leads to. */
  readonly unlinkedPages: number;
  /** The listed pages that have its date. */
  readonly dates: number;
  /** The extensions that are written because it has them. */
  readonly extensions: readonly ExtensionName[];
  /** It was not read in this run, since it is gone or ours has replaced it. */
  readonly isRemembered: boolean;
}

export function takenFromSiteSitemap({ siteSitemap, pages, needs, links }: Crawled): FromSiteSitemap | null {
  if (siteSitemap.records.length === 0) return null;
  return {
    unlinkedPages: pages.countFromSiteSitemap(links.startingPoints.slice(0, 1)),
    dates: new SiteDates(pages.db).countTaken(pages),
    extensions: needs.extensions,
    isRemembered: siteSitemap.recordsRead === 0,
  };
}

/** Those of our sitemaps' addresses that robots.txt does not name. */
export function lackingInRobots(addresses: readonly string[], { robots, site }: Crawled): string[] {
  const named = sitemapsInRobots(robots.sitemaps, site);
  return addresses.filter((address) => !named.includes(site.toPublic(new URL(address))));
}
