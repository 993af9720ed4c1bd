// Reads the sitemap that a site had before, for `init` to learn from and to compare with.

import { SitemapsmithError } from '../errors.ts';
import { findSitemap, sitemapSource } from '../list-sources/site-sitemap.ts';
import { urlsOfRows } from '../list-sources/site-urls.ts';
import { readRows } from '../list-sources/sources.ts';
import { SITEMAP_EXTRAS } from '../output/replacing.ts';
import { isSitesOwn, type OwnRecord } from '../output/whose-sitemap.ts';
import { type OpenSite, sitemapsInRobots } from '../result/crawled.ts';

export interface SiteSitemap {
  readonly addresses: readonly string[];
  /** Those under the site's root. */
  readonly urls: ReadonlySet<string>;
  readonly dates: number;
  /** By the option that writes it, how many URLs have each extension. */
  readonly extras: ReadonlyMap<string, number>;
}

const MAX_SITEMAPS = 20;

/** A sitemap that this job wrote, that cannot be read or that has no URL of the site does not count. */
export async function readSiteSitemap(
  crawled: OpenSite,
  record: OwnRecord,
  signal: AbortSignal,
): Promise<SiteSitemap | undefined> {
  const { site, root } = crawled;
  const [addresses, urls, extras]: [string[], Set<string>, Map<string, number>] = [[], new Set(), new Map()];
  let dates = 0;
  async function read(address: string): Promise<void> {
    if (!(await isSitesOwn(address, crawled, record, signal))) return;
    const before = urls.size;
    try {
      for await (const { rows } of readRows(sitemapSource(address, crawled, signal), { onBadPart: () => {} })) {
        for (const url of urlsOfRows(rows, site, {})) if (`${url}/`.startsWith(root)) urls.add(url);
        dates += rows.filter(({ lastmod }) => lastmod).length;
        for (const { option, has } of SITEMAP_EXTRAS)
          extras.set(option, (extras.get(option) ?? 0) + rows.filter(has).length);
      }
      if (urls.size > before) addresses.push(address);
    } catch (error) {
      if (!(error instanceof SitemapsmithError)) throw error;
    }
  }
  for (const address of sitemapsInRobots(crawled)
    .filter((url) => site.has(url))
    .slice(0, MAX_SITEMAPS))
    await read(address);
  const found = addresses.length > 0 ? undefined : await findSitemap(crawled, crawled.linkedSitemaps(), signal);
  if (found) await read(found);
  return addresses.length > 0 ? { addresses, urls, dates, extras } : undefined;
}
