import { ABOUT_GAPS, ABOUT_THE_SITEMAP, advise } from '../advice/index.ts';
import { alertsOf, findHarm } from '../audit/alerts/alerts.ts';
import { passes } from '../audit/passes.ts';
import { type Call, type CallOptions, runCall } from '../call.ts';
import type { CrawlJob } from '../crawl/context.ts';
import { crawlSite } from '../crawl/engine.ts';
import { preflight } from '../crawl/preflight.ts';
import { fetchFor, usingSiteHttp } from '../crawl/setup.ts';
import { claimState, outOf, statePathOf } from '../crawl/state-file.ts';
import { resolveSite, targetOf } from '../crawl/target.ts';
import { messageOf } from '../errors.ts';
import { openPreviousRun } from '../history/previous-run.ts';
import type { Promotion } from '../history/promote.ts';
import { promote } from '../history/promote.ts';
import type { CarriedOver } from '../history/revisit.ts';
import type { Alert, ChangeCounts, Destination, LeftOut } from '../model.ts';
import { COMMAND_OPTIONS, type CrawlSettings } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { openDestination } from '../output/destinations/index.ts';
import { entriesOf, withUsableExtensions } from '../output/entries.ts';
import { guard } from '../output/guard.ts';
import type { WrittenFile } from '../output/new-files.ts';
import { warnOfOtherSite } from '../output/other-site.ts';
import { publish } from '../output/publish.ts';
import { warnOfReplacing } from '../output/replacing.ts';
import { makeFiles } from '../output/sitemaps.ts';
import { writePagesFile } from '../output/tables.ts';
import { otherSitemapsOf, recentStampsOf } from '../output/whose-sitemap.ts';
import type { Crawled } from '../result/crawled.ts';
import { State } from '../store/state.ts';
import { originOf } from '../url/normalise.ts';
import type { Warning } from '../warnings.ts';

export interface CrawlOptions extends Given<typeof COMMAND_OPTIONS.crawl>, CallOptions {
  /** A URL, a host name, or a build folder that starts with . or / */
  site: string;
}

export interface CrawlResult {
  readonly listed: number;
  /** The folder that holds the files, or the destination's name. */
  readonly out: string;
  readonly files: readonly WrittenFile[];
  /** The addresses for robots.txt: the sitemap or index, then the news sitemap if there is one. */
  readonly sitemaps: readonly string[];
  readonly leftOut: LeftOut;
  /** Since the last published run, or `previous`. Null when there is neither. */
  readonly changes: ChangeCounts | null;
  /** With `revisit`: the URLs that were not asked for. */
  readonly carriedOver?: CarriedOver;
  /** What the site has lost since the last published run, the worst first. */
  readonly alerts: readonly Alert[];
  readonly warnings: readonly Warning[];
  /** False when an alert is at or above `alertOn`. The sitemap is published all the same. */
  readonly passed: boolean;
}

/** The audit's rules are a large part of the program, and only `--report` needs them. */
const loadReports = (): Promise<typeof import('../audit/of-crawl.ts')> => import('../audit/of-crawl.ts');

export function crawl(options: CrawlOptions): Promise<CrawlResult> {
  return runCall(COMMAND_OPTIONS.crawl, options, [], runCrawl);
}

/** @internal */
export async function runCrawl(given: CrawlSettings, call: Call): Promise<CrawlResult> {
  const settings = withUsableExtensions(given, call.warn);
  const target = targetOf(settings);
  await preflight(target, settings);
  const destination = await openDestination(outOf(target, settings), settings, call.signal);
  const facts = [
    ...(['images', 'videos', 'news'] as const).filter((name) => settings[name]),
    ...(settings.report.length > 0 ? (await loadReports()).factsFor({ settings, target }) : []),
  ];
  return State.use(statePathOf('crawl', target, settings), 'write', (state) => {
    claimState(state, 'crawl', target, call.warn);
    return usingSiteHttp(target, settings, async (http) => {
      const { site, root } = resolveSite(target, originOf(target.start), settings);
      const isBuildFolder = target.folder !== undefined;
      const fetch = isBuildFolder ? http : fetchFor({ target, http, settings }, site);
      const sources = { settings, site, root, isBuildFolder, destination, fetch, call };
      const previous = await openPreviousRun(state, settings.contentSelector, sources);
      const job: CrawlJob = {
        settings,
        target,
        state,
        http,
        call,
        facts,
        previous,
        maxDrop: settings.maxDrop,
        isFresh: settings.fresh,
        isForced: settings.force,
        outageAdvice: 'The sitemap is as it was. Run again to resume, or pass --force to go on regardless.',
      };
      return crawlAndPublish(job, destination, settings);
    });
  });
}

async function crawlAndPublish(job: CrawlJob, destination: Destination, settings: CrawlSettings): Promise<CrawlResult> {
  const { state, target, previous, call } = job;
  const { warn, warnings } = call;
  const crawled = await crawlSite(job);
  const { pages } = crawled;
  const entries = await entriesOf(crawled, settings, call);
  const { listed, leftOut } = pages.counts();
  const situation = { crawled, settings, target, state, previous, listed, leftOut };
  advise(ABOUT_GAPS, situation, warn);
  if (settings.pages) writePagesFile(settings.pages, pages.each());
  if (settings.report.length > 0) (await loadReports()).writeCrawlReports(settings.report, job, crawled);

  try {
    await guard(crawled, { listed, leftOut }, previous, settings);
  } catch (refusal) {
    // A refused run keeps its verdicts for `why`, and is not resumed.
    state.set('attempt', { ...crawled.run, status: 'settled' });
    throw refusal;
  }
  const { files, sitemaps } = await makeFiles(crawled, entries, settings, call);
  const written = [
    ...sitemaps,
    ...files.list.map(({ name }) => new URL(encodeURIComponent(name), sitemaps[0]).href),
    ...settings.addSitemap,
  ];
  const otherSitemaps =
    settings.seeds.length > 0 ? [] : await otherSitemapsOf(crawled, written, { destination, previous }, call.signal);
  advise(ABOUT_THE_SITEMAP, { ...situation, otherSitemaps }, warn);
  await warnOfOtherSite(destination, settings, crawled.root, warn);
  const replacedSitesOwn = await warnOfReplacing(
    { destination, address: sitemaps[0] as string },
    crawled,
    previous,
    settings,
    call,
  );
  const news = findHarm(job, crawled);
  const alerts = alertsOf(news.harms);
  const stamps = await publish(destination, settings.name, files, warn);
  const changes = remember(job, crawled, {
    listed,
    sitemaps,
    stamps,
    earlierStamps: recentStampsOf(previous.published),
    replacedSitesOwn,
    alerts: news,
  });
  return {
    listed,
    out: destination.name,
    files: files.list,
    sitemaps,
    leftOut,
    changes,
    ...(settings.revisit !== undefined && { carriedOver: crawled.carriedOver }),
    alerts,
    warnings,
    passed: passes(alerts, settings.alertOn),
  };
}

/** The files are in place by now. An error would say that they are as they were, so a state that fails only warns. */
function remember(
  { state, settings, previous, call: { warn } }: CrawlJob,
  { run, pages, robots }: Crawled,
  published: Omit<Promotion, 'run' | 'pages' | 'settings' | 'robotsText'>,
): ChangeCounts | null {
  try {
    return promote(state, previous, { run, pages, settings, robotsText: robots.text, ...published }, warn);
  } catch (error) {
    warn(
      'state-not-saved',
      `The sitemap is published, but the state still has the run before, so the next run reports this one's changes. ${messageOf(state.explain(error))}`,
    );
    return null;
  }
}
