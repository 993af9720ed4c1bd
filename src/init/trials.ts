// Crawls, applies what the advice suggests, and crawls again where that changes what is read.

import type { Setting, Suggester, Trial } from '../advice/advice.ts';
import { EXTENSION_SUGGESTERS } from '../advice/extensions.ts';
import { rateSuggester, rateSuggestion } from '../advice/rate.ts';
import { readSiteSitemap, type SiteSitemap } from '../advice/site-sitemap.ts';
import type { CrawlJob } from '../crawl/context.ts';
import { crawlSite } from '../crawl/engine.ts';
import { codeOf, SitemapsmithError } from '../errors.ts';
import type { OwnRecord } from '../output/whose-sitemap.ts';
import type { Crawled } from '../result/crawled.ts';
import { whyNothingIsListed } from '../result/explain.ts';
import type { Warning } from '../warnings.ts';
import { RateMeter } from './rate-meter.ts';
import { SUGGESTER_STAGES } from './stages.ts';

export const SAMPLE_PAGES = 2000;
const MAX_CRAWLS = 3;
const MAX_REQUESTS = 20_000;

interface Findings {
  readonly last: Trial;
  readonly found: readonly Setting[];
  /** Those of the last crawl, since the earlier ones had other options. */
  readonly warnings: readonly Warning[];
}

/** `given` names the options that the user has set, which are never replaced. A list may grow. */
export async function tryOut(
  job: CrawlJob,
  given: ReadonlySet<string>,
  first: readonly Setting[],
  record: OwnRecord,
): Promise<Findings> {
  const { state, target, previous, call } = job;
  const meter = new RateMeter();
  const found: Setting[] = [];
  let { settings } = job;
  let warnings: Warning[] = [];
  let ownSitemap: Promise<SiteSitemap | undefined> | undefined;

  function adopt(suggestion: Setting | undefined): boolean {
    const isNew = ([name, value]: [string, unknown]): boolean =>
      Array.isArray(value) || !(given.has(name) || found.some(({ options }) => name in options));
    if (!suggestion || !Object.entries(suggestion.options).every(isNew)) return false;
    found.push(suggestion);
    settings = { ...settings, ...suggestion.options };
    return true;
  }

  async function adoptAll(suggesters: readonly Suggester[], trial: Trial): Promise<boolean> {
    let hasNews = false;
    for (const suggest of suggesters) hasNews = adopt(await suggest({ ...trial, settings })) || hasNews;
    return hasNews;
  }

  function crawlUpTo(maxPages: number | undefined, isSample: boolean): Promise<Crawled> {
    warnings = [];
    // Seeds come first, and would fill a sample before any link was followed.
    const seeds = isSample ? job.settings.seeds : settings.seeds;
    const warn: typeof call.warn = (code, message, more) => void warnings.push({ code, message, ...more });
    return crawlSite({
      ...job,
      settings: { ...settings, seeds, maxPages },
      http: meter.watching(job.http),
      call: { ...call, warn },
    });
  }

  const limit = settings.maxPages ?? Number.POSITIVE_INFINITY;
  let most = target.folder ? limit : Math.min(limit, SAMPLE_PAGES);
  async function crawlOnce(wasSample: boolean): Promise<Trial> {
    const crawled = await crawlUpTo(Number.isFinite(most) ? most : undefined, wasSample);
    const counts = crawled.pages.counts();
    const isSample = counts.leftOut['max-pages'] !== undefined;
    // Where few requests give a page, as on a wiki, the crawl goes on until it has a sample's worth of pages.
    const enough = Math.min(limit, MAX_REQUESTS, Math.ceil((most * SAMPLE_PAGES * 1.1) / Math.max(1, counts.listed)));
    if (isSample && counts.listed < SAMPLE_PAGES * 0.9 && enough > most) {
      most = enough;
      return crawlOnce(wasSample);
    }
    if (counts.listed === 0)
      throw new SitemapsmithError('nothing-listed', whyNothingIsListed(crawled.startPage().page));
    ownSitemap ??= readSiteSitemap(crawled, record, call.signal);
    const { answeredRate } = meter;
    return {
      ...counts,
      crawled,
      settings,
      target,
      state,
      previous,
      ownSitemap: await ownSitemap,
      isSample,
      answeredRate,
      signal: call.signal,
    };
  }

  for (const suggestion of first) adopt(suggestion);
  let last: Trial | undefined;
  for (let crawls = 1; ; crawls++) {
    try {
      last = await crawlOnce(last?.isSample ?? false);
    } catch (error) {
      if (error instanceof SitemapsmithError && last && last.settings.render !== settings.render)
        throw new SitemapsmithError(error.code, `This site's links need a browser. ${error.message}`);
      // A strict rate limit looks like an outage.
      const rate = meter.answeredRate;
      if (crawls < MAX_CRAWLS && codeOf(error) === 'outage' && rate !== undefined && adopt(rateSuggestion(rate)))
        continue;
      throw error;
    }
    let hasNews = false;
    for (const stage of SUGGESTER_STAGES) hasNews ||= await adoptAll(stage, last);
    // Pages that a rate limit kept from being read are worth another try.
    if ((await adoptAll([rateSuggester], last)) && last.leftOut.unreachable) hasNews = true;
    if (hasNews && crawls < MAX_CRAWLS) continue;
    await adoptAll(EXTENSION_SUGGESTERS, last);
    return { last, found, warnings };
  }
}
