import { existsSync } from 'node:fs';
import type { Call, CallOptions } from '../core/call.ts';
import { codeOf, SitemapsmithError } from '../core/errors.ts';
import type { Reason } from '../core/model.ts';
import type { AdvisedOptions, Warning } from '../core/warnings.ts';
import { advise } from '../crawl/advice/advice.ts';
import type { Crawled } from '../crawl/crawled.ts';
import { crawlSite } from '../crawl/engine.ts';
import { usingSiteHttp } from '../crawl/open-site.ts';
import { refuseWrongAddress } from '../crawl/plainly-failed.ts';
import { preflight } from '../crawl/preflight.ts';
import { existingStateOf, outOf } from '../crawl/state-file.ts';
import { type Target, targetOf } from '../crawl/target.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { RateMeter } from '../http/rate-meter.ts';
import { COMMAND_OPTIONS, CONFIG_FILES, type CrawlSettings } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { destinationOf } from '../output/destinations/index.ts';
import { State } from '../store/state.ts';
import { whyNothingIsListed } from '../trust/explain.ts';
import { sitemapJob } from './crawl.ts';
import { configText, storableOptions } from './init-config.ts';
import { runCall } from './run-call.ts';

export interface InitOptions extends Given<typeof COMMAND_OPTIONS.init>, CallOptions {
  /** A URL, a host name, or a build folder that starts with . or / */
  site: string;
  /** The config file. Default: sitemapsmith.config.json. One that is there is neither read nor changed. */
  config?: string | undefined;
}

/** Options that `init` adds to those that it was given, and why. */
export interface FoundOptions {
  readonly options: AdvisedOptions;
  readonly reason: string;
}

export interface InitResult {
  /** The options that were given or found, by the config file's keys and without secrets. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly found: readonly FoundOptions[];
  /** How many URLs a crawl with `options` lists, or the sample did. */
  readonly listed: number;
  readonly isSample: boolean;
  /** How the result differs from the site's own sitemap. Null where it has none, or only a sample was read. */
  readonly ownSitemap: {
    readonly urls: number;
    /** Its URLs that are not listed, by reason, and the first 20 listed URLs that it lacks. */
    readonly leftOut: Partial<Record<Reason | 'not-found', number>>;
    readonly added: number;
    readonly firstAdded: readonly string[];
  } | null;
  readonly file: string;
  /** False where a config file was there already. */
  readonly isWritten: boolean;
  /** The given options that were not written, since they hold a secret. */
  readonly secrets: readonly string[];
  readonly warnings: readonly Warning[];
}

/** Of a live site, no more URLs than this are requested. */
const SAMPLE_PAGES = 2000;
const DATES: FoundOptions = {
  options: { dates: 'sitemap-dates.jsonl' },
  reason: 'a build starts without a state, so commit this file to keep the dates',
};

export function init(options: InitOptions): Promise<InitResult> {
  return runCall(COMMAND_OPTIONS.init, options, ['config'], async (settings, call) => {
    const target = targetOf(settings);
    await preflight(target, { ...settings, pages: undefined, report: [], dates: undefined });
    const meter = new RateMeter();
    // The job's own state tells our files from the site's, and must stay as it is.
    const path = existingStateOf(target, settings);
    const work = (state: State): ReturnType<typeof tryCrawl> => tryCrawl(settings, target, state, meter, call);
    const trial = await (path ? State.useCopy(path, work) : State.use(undefined, 'write', work));

    const found = [
      ...(target.folder && settings.dates === undefined ? [DATES] : []),
      ...(meter.advice && settings.rate === undefined ? [meter.advice] : []),
    ];
    const { options: given, secrets } = storableOptions(COMMAND_OPTIONS.init, { ...options }, settings);
    const all = Object.assign({}, given, ...found.map((more) => more.options));
    const file = options.config ?? CONFIG_FILES.find((name) => existsSync(name)) ?? CONFIG_FILES[0];
    const isWritten = !existsSync(file);
    if (isWritten) writeAtomically(file, [configText(all, file)]);
    return { options: all, found, ...trial, file, isWritten, secrets, warnings: call.warnings };
  });
}

function tryCrawl(
  given: CrawlSettings,
  target: Target,
  state: State,
  meter: RateMeter,
  call: Call,
): Promise<Pick<InitResult, 'listed' | 'isSample' | 'ownSitemap'>> {
  const maxPages = target.folder ? given.maxPages : Math.min(given.maxPages ?? SAMPLE_PAGES, SAMPLE_PAGES);
  const settings = { ...given, maxPages, revisit: undefined, fresh: true };
  return usingSiteHttp(target, settings, async (http) => {
    const destination = await destinationOf(outOf(target, settings), settings, call.signal);
    const job = {
      ...(await sitemapJob({ settings, target, state, http: meter.watching(http), call }, destination)),
      outageAdvice: 'Run init again when it is back.',
    };
    const crawled = await crawlSite(job).catch((error) => {
      // A strict rate limit looks like an outage.
      if (codeOf(error) !== 'outage' || !meter.advice || settings.rate !== undefined) throw error;
      return crawlSite({ ...job, http, settings: { ...settings, ...meter.advice.options } });
    });
    const counts = crawled.pages.counts();
    if (counts.listed === 0)
      throw new SitemapsmithError('nothing-listed', whyNothingIsListed(crawled.startPage().page));
    if (!settings.force) await refuseWrongAddress(crawled, call.signal);
    advise({ ...counts, crawled, settings, previous: job.previous }, (code, ...rest) =>
      code === 'incomplete' ? undefined : call.warn(code, ...rest),
    );
    const isSample = counts.leftOut['max-pages'] !== undefined;
    return { listed: counts.listed, isSample, ownSitemap: isSample ? null : differenceOf(crawled) };
  });
}

function differenceOf({ pages, siteSitemap: { entries, recordsRead = 0 } }: Crawled): InitResult['ownSitemap'] {
  if (recordsRead === 0) return null;
  const named = new Set<number>();
  const leftOut: Partial<Record<Reason | 'not-found', number>> = {};
  for (const [id, { sitemap }] of entries.each()) {
    if (sitemap >= recordsRead) continue;
    named.add(id);
    const { reason = 'not-found' as const } = pages.byId(id) ?? {};
    if (reason !== null) leftOut[reason] = (leftOut[reason] ?? 0) + 1;
  }
  const added = Array.from(pages.each({ reason: null })).flatMap(({ id, url }) => (named.has(id) ? [] : url));
  return { urls: named.size, leftOut, added: added.length, firstAdded: added.slice(0, 20) };
}
