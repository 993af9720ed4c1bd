// The sitemap that a build folder comes with gives dates, and says how the site spells its URLs.

import { SitemapsmithError } from '../errors.ts';
import { dateKeeper } from '../history/site-dates.ts';
import { fetchRobots } from '../http/robots-file.ts';
import { findSitemap, sitemapSource } from '../list-sources/site-sitemap.ts';
import { urlsIn } from '../list-sources/site-urls.ts';
import { sitemapsInRobots } from '../result/crawled.ts';
import { readRobots } from '../url/robots.ts';
import type { Site } from '../url/site.ts';
import { UrlSet } from '../url/url-index.ts';
import type { BuildFolder } from '../visit/folder/folder.ts';
import type { CrawlJob } from './context.ts';

/** A sitemap that cannot be read says nothing. The audit reports it. */
export async function readFolderSitemap(
  folder: BuildFolder,
  site: Site,
  { state, previous, call }: CrawlJob,
): Promise<void> {
  const place = { site, root: site.address.public, fetch: folder.fetch };
  const { signal } = call;
  // Under a base path, the folder's robots.txt bars nothing, but still names the sitemap.
  const robots = readRobots(await fetchRobots(folder.fetch, place.root.slice(0, -1), 0, signal, () => {}));
  const inRobots = sitemapsInRobots({ robots, site }).filter(
    (url) => url.startsWith(place.root) && folder.has(url.slice(place.root.length - 1)),
  );
  const addresses =
    inRobots.length > 0
      ? inRobots
      : [(await findSitemap(place, folder.readHome()?.sitemaps ?? [], signal)) ?? []].flat();
  const listed = new UrlSet();
  const options = { onDates: dateKeeper(state, 'folder'), onBadPart: () => {} };
  for (const address of addresses) {
    // What an earlier run wrote here is not the site's word, unless it took the place of the site's own sitemap.
    const isStale =
      previous.isStillInPlace && previous.published?.sitemaps.includes(address) && !previous.published.replacedSitesOwn;
    try {
      for await (const urls of isStale ? [] : urlsIn(sitemapSource(address, place, signal), site, options))
        for (const url of urls) listed.add(url);
    } catch (error) {
      if (!(error instanceof SitemapsmithError)) throw error;
    }
  }
  folder.spellBy((url) => listed.has(url));
}
