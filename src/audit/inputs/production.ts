// Learns which pages production has, and what they say, for `--compare`.

import { SitemapsmithError } from '../../core/errors.ts';
import { count } from '../../core/text.ts';
import type { CrawlJob } from '../../crawl/context.ts';
import { crawlSite } from '../../crawl/engine.ts';
import { targetOf } from '../../crawl/target.ts';
import { sketch } from '../../extract/facts/sketch.ts';
import { previousRunIn } from '../../history/previous-run.ts';
import { wordsKeyOf } from '../../history/run-keys.ts';
import { CRAWLING, type CrawlingSettings } from '../../options/commands.ts';
import { NETWORK, PACE, RENDER, SCOPE } from '../../options/crawling.ts';
import { resolveOptions } from '../../options/resolve.ts';
import { isUrl, openSource, readRows } from '../../sources/sources.ts';
import { isStateFile } from '../../store/database.ts';
import { hasPageWith } from '../../store/facts.ts';
import { Pages } from '../../store/pages.ts';
import { type ProductionPage, ProductionPages } from '../../store/production-pages.ts';
import { State } from '../../store/state.ts';
import { whyNothingIsListed } from '../../trust/explain.ts';
import { commonestOrigin, normalise, originOf, parseHttpUrl, pathOf } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';
import { UrlSet } from '../../url/url-index.ts';
import { Redirects } from '../redirects.ts';
import type { GivenUrls } from './given-urls.ts';
import { sitemapChecker } from './own-sitemap.ts';
import { productionPagesIn } from './production-pages.ts';

/** What is known of production before the audited site is crawled. */
export interface LiveSite {
  readonly pages: ProductionPages;
  readonly origin: string;
  readonly isCrawled: boolean;
  /** A limit cut its crawl short. */
  readonly isPartial?: boolean;
  /** Why a saved crawl cannot say how many words its pages had, or what markup. */
  readonly lacks?: { readonly text?: string | undefined; readonly markup?: string | undefined };
  /** Where its root redirects to. */
  readonly home?: string | undefined;
}

/** Production's pages, each with its address on the audited site as `here`. `has` and `home` use those addresses too. */
export interface Production extends Omit<LiveSite, 'pages'> {
  each(): Iterable<ProductionPage & { readonly here: string }>;
  has(url: string): boolean;
}

/**
 * Production is crawled and read by the same options as the audited site, or the two could not be compared. These are the
 * exceptions. They describe the audited host or its files, or allow what must not be done to a live site.
 */
const OF_AUDITED_SITE_ONLY: readonly string[] = [
  'seeds',
  'allFiles',
  'hosting',
  'minPages',
  'followActions',
  'robotsFile',
  'ignoreRobots',
  'ignoreNoindex',
  'redis',
] satisfies (keyof CrawlingSettings)[];

/** Passwords, headers and cookies are in none of these tables, so production never gets them. */
const SHARED_OPTIONS = Object.keys({ ...SCOPE, ...PACE, ...NETWORK, ...RENDER }).filter(
  (name) => !OF_AUDITED_SITE_ONLY.includes(name),
) as (keyof CrawlingSettings)[];

export async function readProduction(name: string, job: CrawlJob, given: GivenUrls): Promise<LiveSite> {
  const { http, call, state } = job;
  const pages = new ProductionPages(state.db);
  if (!isUrl(name) && isStateFile(name)) return readSavedCrawl(name, job, pages);
  const isSite = isUrl(name) && !/\.(?:xml|txt|gz|rss|atom)(?:\?|$)/i.test(name);
  const crawled = isSite ? await crawlProduction(name, job, pages) : undefined;
  if (crawled) return crawled;

  const urls: string[] = [];
  const source = openSource(name, '--compare', { fetch: http, signal: call.signal });
  const base = job.settings.publicUrl ?? job.target.start;
  for await (const { rows } of readRows(source, { warn: call.warn, encoding: job.settings.encoding }))
    for (const row of rows) {
      const parsed = parseHttpUrl(row.loc, row.loc.startsWith('/') ? base : undefined);
      if (!parsed) continue;
      urls.push(normalise(parsed));
      given.addTraffic(normalise(parsed), row);
    }
  const origin = commonestOrigin(urls);
  if (origin === undefined)
    throw new SitemapsmithError(
      'nothing-listed',
      'The sitemap given to --compare lists no URL, so no page could be found lost.',
    );
  const own = urls.filter((url) => originOf(url) === origin);
  const strays = urls.length - own.length;
  if (strays > 0)
    call.warn('seeds-skipped', `--compare lists ${count(strays, 'URL')} outside ${origin}, which cannot be checked.`);
  pages.add(own.map((url) => ({ url })));
  return { pages, origin, isCrawled: false };
}

export function movedHere({ pages, home, ...live }: LiveSite, site: Site): Production {
  const hereOf = (url: string): string => site.toPublic(new URL(site.origin + pathOf(url)));
  const known = new UrlSet();
  for (const url of pages.urls()) known.add(hereOf(url));
  return {
    ...live,
    home: home && hereOf(home),
    has: (url) => known.has(url),
    *each() {
      for (const page of pages.each()) yield { ...page, here: hereOf(page.url) };
    },
  };
}

/** Resolves to undefined when the address is not an HTML page. It is then read as a list. */
async function crawlProduction(
  site: string,
  { settings: staging, http, call, facts }: CrawlJob,
  kept: ProductionPages,
): Promise<LiveSite | undefined> {
  const settings: CrawlingSettings = {
    ...resolveOptions(CRAWLING, { site }),
    ...Object.fromEntries(SHARED_OPTIONS.map((name) => [name, staging[name]])),
  };
  const target = targetOf(settings);
  call.notice(`Crawling ${target.name} to compare with.`);
  return State.use(undefined, 'write', async (state) => {
    const job: CrawlJob = {
      settings,
      target,
      state,
      http,
      call,
      facts: facts.filter((name) => name === sketch.name),
      previous: previousRunIn(state, settings.contentSelector),
      isFresh: true,
      isForced: false,
      outageAdvice: 'Give its sitemap to --compare instead.',
    };
    // Every page in production's sitemap must survive, so that sitemap is read even if we wrote it.
    const checker = sitemapChecker(job);
    const crawled = await crawlSite({
      ...job,
      sitemapCheck: checker.read,
      *lateSeeds(live) {
        for (const url of checker.result(live)?.urls.each() ?? []) yield [url];
      },
    });
    const start = crawled.startPage().page;
    if (start.reason === 'not-html') return undefined;
    const { listed, leftOut } = crawled.pages.counts();
    if (listed === 0)
      throw new SitemapsmithError(
        'nothing-listed',
        `--compare: ${whyNothingIsListed(start)} Or give its sitemap instead.`,
      );
    kept.add(productionPagesIn(crawled.pages, crawled.root, settings.engine));
    const [unread] = crawled.pages.failed();
    if (unread)
      call.warn(
        'compare-incomplete',
        `Some URLs of production could not be read, such as ${unread.url} (${unread.detail}), and were not looked for here.`,
      );
    return {
      pages: kept,
      origin: crawled.site.origin,
      isCrawled: true,
      isPartial: Boolean(leftOut['max-depth'] ?? leftOut['max-pages']),
      home: crawled.entrance[0] === crawled.root ? start.url : undefined,
    };
  });
}

/** Reads the state of an earlier crawl, and requests nothing. */
function readSavedCrawl(path: string, { settings }: CrawlJob, kept: ProductionPages): Promise<LiveSite> {
  return State.useCopy(path, (state) => {
    const run = state.get('published') ?? state.latest();
    if (!run)
      throw new SitemapsmithError('no-run', `No crawl has finished in ${path}, so there is nothing to compare with.`);
    const pages = new Pages(state.db, run.slot);
    pages.indexUrls();
    const { leftOut } = pages.counts();
    kept.add(productionPagesIn(pages, run.root, settings.engine));
    const noProfiles = hasPageWith(pages, 'words') ? undefined : `${path} holds no counts of words and no markup`;
    const isOtherText = run.keys.words !== wordsKeyOf(settings.contentSelector);
    return {
      pages: kept,
      origin: originOf(run.root),
      isCrawled: true,
      isPartial: Boolean(leftOut['max-depth'] ?? leftOut['max-pages']),
      lacks: {
        text:
          noProfiles ??
          (isOtherText ? `the text in ${path} was read in another way, as with another --content-selector` : undefined),
        markup: noProfiles,
      },
      home: new Redirects(pages).routeFrom(run.root).urls.at(-1),
    };
  });
}
