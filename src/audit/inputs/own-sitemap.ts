import type { CrawlJob } from '../../crawl/context.ts';
import { SitemapsmithError } from '../../errors.ts';
import { findSitemap, sitemapSource } from '../../list-sources/site-sitemap.ts';
import { StatusError } from '../../list-sources/sources.ts';
import type { OpenSite } from '../../result/crawled.ts';
import { sitemapsInRobots } from '../../result/crawled.ts';
import { UrlList } from '../../store/url-list.ts';
import type { OwnSitemap } from '../audited.ts';
import { checkSitemap } from './sitemap-check.ts';

const MAX_SITEMAPS = 100;

/** Reads and checks the sitemaps that robots.txt names, or else the one that can be found without it. */
export async function readOwnSitemap(opened: OpenSite, { state, settings, call }: CrawlJob): Promise<OwnSitemap> {
  const { site, root } = opened;
  const { signal, warn } = call;
  const named = sitemapsInRobots(opened).slice(0, MAX_SITEMAPS);
  const spell = (url: URL): string => site.toPublic(url);
  const urls = new UrlList(state.db, 'sitemap');
  const missing: string[] = [];
  const faults: OwnSitemap['faults'][number][] = [];
  let isWhole = true;
  const linked = opened.linkedSitemaps();
  // Where none is found, what is wrong at the usual address is still reported.
  const addresses = named.length > 0 ? named : [(await findSitemap(opened, linked, signal)) ?? `${root}sitemap.xml`];
  for (const address of addresses) {
    try {
      if (!site.has(address)) {
        warn('sitemap-not-read', `robots.txt names ${address}, which is on another host and is not requested.`);
        isWhole = false;
        continue;
      }
      const checked = await checkSitemap(sitemapSource(address, opened, signal), {
        engine: settings.engine,
        signal,
        spell,
        onUrl: (url) => site.has(url) && urls.add([url]),
      });
      // A site that answers every URL with a page has no sitemap there, rather than a broken one.
      if (named.length === 0 && checked.files === 1 && checked.findings[0]?.rule === 'not-xml') missing.push(address);
      else
        faults.push(
          ...checked.findings
            .filter(({ severity }) => severity === 'error')
            .map((fault) => ({ ...fault, file: spell(new URL(fault.file)) })),
        );
      isWhole &&= checked.isWhole && !checked.findings.some(({ rule }) => rule === 'empty' || rule === 'loc-invalid');
    } catch (error) {
      if (!(error instanceof SitemapsmithError) || signal.aborted) throw error;
      // Object stores answer 403 for a file that is not there.
      const isRefused = error instanceof StatusError && error.status < 500;
      if (error.code === 'source-missing' || (named.length === 0 && isRefused)) missing.push(address);
      else faults.push({ file: address, line: 1, message: error.message });
      isWhole = false;
    }
  }
  return {
    urls,
    missing,
    faults: [...new Map(faults.map((fault) => [JSON.stringify(fault), fault])).values()],
    isWhole,
  };
}
