// Checks the sitemaps that a site serves, ours among them, as the crawl reads them.

import type { CrawlJob } from '../../crawl/context.ts';
import type { OpenSite } from '../../crawl/crawled.ts';
import type { ReadEntries } from '../../sources/site-sitemap/files.ts';
import { NoSitemap } from '../../sources/site-sitemap/whose.ts';
import { StatusError } from '../../sources/sources.ts';
import { UrlList } from '../../store/url-list.ts';
import type { SitemapFinding } from '../../validate/findings.ts';
import { checkSitemap } from '../../validate/sitemap.ts';

/** The site's own sitemaps. */
export interface OwnSitemap {
  readonly urls: UrlList;
  /** The addresses that were tried, and have no sitemap. */
  readonly missing: readonly string[];
  readonly faults: readonly (Pick<SitemapFinding, 'file' | 'line' | 'message'> & { readonly rule?: string })[];
  /** Every entry was read, so a URL that is not among them is not in the sitemap. */
  readonly isWhole: boolean;
}

/** `read` is the job's `sitemapCheck`. `result` is called once the site's sitemaps have been read, and gives nothing if they were not. */
export function sitemapChecker({ state, settings, call }: CrawlJob): {
  readonly read: ReadEntries;
  result(opened: OpenSite): OwnSitemap | undefined;
} {
  const urls = new UrlList(state.db, 'sitemap');
  const faults: OwnSitemap['faults'][number][] = [];
  let [filesRead, isWhole] = [0, true];

  const read: ReadEntries = async (source, onRow, site) => {
    const spell = (url: URL): string => site.toPublic(url);
    const checked = await checkSitemap(source, {
      engine: settings.engine,
      signal: call.signal,
      spell,
      onUrl(url, row) {
        if (site.has(url)) urls.add([url]);
        onRow(row());
      },
    });
    filesRead++;
    for (const finding of checked.findings)
      if (finding.severity === 'error') faults.push({ ...finding, file: spell(new URL(finding.file)) });
    isWhole &&= checked.isWhole && !checked.findings.some(({ rule }) => rule === 'empty' || rule === 'loc-invalid');
  };

  function result({ root, siteSitemap: { unread, recordsRead } }: OpenSite): OwnSitemap | undefined {
    if (recordsRead === undefined) return undefined;
    const named = unread.filter(({ kind }) => kind === 'named');
    // Where no guess finds one, what is wrong at the usual address is reported.
    const usual = unread.filter(({ address }) => address === `${root}sitemap.xml`);
    const missing: string[] = [];
    for (const { address, kind, error } of named.length > 0 || filesRead > 0 ? named : usual) {
      // Object stores answer 403 for a file that is not there.
      const isRefused =
        kind === 'guessed' && (error instanceof NoSitemap || (error instanceof StatusError && error.status < 500));
      if (error.code === 'source-elsewhere') call.warn('sitemap-not-read', error.message);
      else if (error.code === 'source-missing' || isRefused) missing.push(address);
      else faults.push({ file: address, line: 1, message: error.message });
    }
    return {
      urls,
      missing,
      faults: [...new Map(faults.map((fault) => [JSON.stringify(fault), fault])).values()],
      isWhole: isWhole && filesRead > 0 && named.length === 0,
    };
  }
  return { read, result };
}
