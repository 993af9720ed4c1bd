import { alertsOf } from '../alerts/alerts.ts';
import { findHarm } from '../alerts/find-harm.ts';
import { passes } from '../audit/conclusion.ts';
import type { Call, CallOptions } from '../core/call.ts';
import { errorJsonOf, messageOf } from '../core/errors.ts';
import type { Alert, CarriedOver, ChangeCounts, Destination, LeftOut, LostGroup } from '../core/model.ts';
import type { Warning } from '../core/warnings.ts';
import { advise } from '../crawl/advice/advice.ts';
import type { CrawlJob } from '../crawl/context.ts';
import type { Crawled } from '../crawl/crawled.ts';
import { crawlSite } from '../crawl/engine.ts';
import { fetchFor, usingSiteHttp } from '../crawl/open-site.ts';
import { refuseIfMostFail, refuseIfShutOut, refuseWrongAddress } from '../crawl/plainly-failed.ts';
import { preflight } from '../crawl/preflight.ts';
import { claimState, existingStateOf, outOf, statePathOf } from '../crawl/state-file.ts';
import { isInside } from '../crawl/state-folder.ts';
import { resolveSite, type Target, targetOf } from '../crawl/target.ts';
import { openPreviousRun } from '../history/previous-run.ts';
import type { Promotion } from '../history/promote.ts';
import { promote } from '../history/promote.ts';
import { lostGroupsOf, recordRefusedRun } from '../history/refused-runs.ts';
import { COMMAND_OPTIONS, type CrawlSettings } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { openDestination } from '../output/destinations/index.ts';
import { entriesOf } from '../output/entries.ts';
import { undecidedExtensions, withExtensions, withUsableExtensions } from '../output/extensions.ts';
import { type FromSiteSitemap, lackingInRobots, takenFromSiteSitemap } from '../output/from-the-site.ts';
import type { WrittenFile } from '../output/new-files.ts';
import { refuseOtherSite } from '../output/other-site.ts';
import { publish } from '../output/publish.ts';
import { makeFiles } from '../output/sitemaps.ts';
import { writePagesFile } from '../output/tables.ts';
import type { PageCounts } from '../store/pages.ts';
import { State } from '../store/state.ts';
import { guard } from '../trust/guard.ts';
import { originOf } from '../url/normalise.ts';
import { runCall } from './run-call.ts';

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
  /** Those of `sitemaps` that the site's robots.txt does not name yet. */
  readonly notInRobots: readonly string[];
  readonly leftOut: LeftOut;
  /** Null where the site has no sitemap of its own, and none is remembered. */
  readonly siteSitemap: FromSiteSitemap | null;
  /** Since the last published run, or `previous`. Null when there is neither. */
  readonly changes: ChangeCounts | null;
  /** The known URLs that were not asked for. It is there if there were any, and always with `revisit`. */
  readonly carriedOver?: CarriedOver;
  /** What the site has lost since the last published run, the worst first. */
  readonly alerts: readonly Alert[];
  readonly warnings: readonly Warning[];
  /** False when an alert is at or above `alertOn`. The sitemap is published all the same. */
  readonly passed: boolean;
}

/** The audit's rules are a large part of the program, and only `--report` needs them. */
const loadReports = (): Promise<typeof import('../reports/audit/of-crawl.ts')> =>
  import('../reports/audit/of-crawl.ts');

export function crawl(options: CrawlOptions): Promise<CrawlResult> {
  return runCall(COMMAND_OPTIONS.crawl, options, [], runCrawl);
}

/** @internal */
export async function runCrawl(given: CrawlSettings, call: Call, isScheduled = false): Promise<CrawlResult> {
  const settings = withUsableExtensions(given, call.warn);
  const target = targetOf(settings);
  const losses: LostGroup[] = [];
  try {
    return await openAndCrawl(target, settings, call, losses);
  } catch (error) {
    // A person who mistypes an option has made no run, and the run that holds the lock tells its own story.
    const { code } = errorJsonOf(error);
    const isRun = !call.isInterrupted() && code !== 'locked' && (code !== 'usage' || isScheduled);
    const statePath = isRun ? existingStateOf(target, settings) : undefined;
    if (statePath !== undefined) await recordRefusedRun(statePath, target.name, error, losses);
    throw error;
  }
}

/** A run that is refused puts into `losses` what it found. */
async function openAndCrawl(
  target: Target,
  settings: CrawlSettings,
  call: Call,
  losses: LostGroup[],
): Promise<CrawlResult> {
  await preflight(target, settings);
  const destination = await openDestination(outOf(target, settings), settings, call.signal);
  const facts = [
    ...(['images', 'videos', 'news'] as const).filter((name) => settings[name]),
    ...(settings.report.length > 0 ? (await loadReports()).factsFor({ settings, target }) : []),
  ];
  // Check early that `--out` does not hold another site's sitemap. With `transformEntry` the addresses are known only
  // after the crawl, so `refuseIfWrong` checks then.
  if (!settings.transformEntry) await checkSite(destination, settings, target, settings.publicUrl ?? target.start);
  return State.use(statePathOf('crawl', target, settings, call.warn), 'write', (state) => {
    claimState(state, 'crawl', target);
    return usingSiteHttp(target, settings, async (http) => {
      const job = await sitemapJob({ settings, target, state, http, call }, destination);
      const outageAdvice = 'The sitemap is as it was. Run again to resume, or pass --force to go on regardless.';
      return crawlAndPublish({ ...job, facts, maxDrop: settings.maxDrop, outageAdvice }, destination, settings, losses);
    });
  });
}

/**
 * Rejects if the sitemap in the destination is for another site than `url`, which is any URL of the new sitemap. A
 * sitemap inside the crawled build folder is not checked, because the site's generator may have made it for any
 * address.
 */
async function checkSite(
  destination: Destination,
  naming: CrawlSettings,
  { folder }: Target,
  url: string,
): Promise<void> {
  const isInBuild =
    folder !== undefined && typeof outOf({ folder }, naming) === 'string' && isInside(destination.name, folder);
  if (!naming.force && !isInBuild) await refuseOtherSite({ destination, naming }, url);
}

/** Describes the job of a crawl that writes its sitemap to `destination`, and opens its previous run. @internal */
export async function sitemapJob(
  parts: Pick<CrawlJob, 'target' | 'state' | 'http' | 'call'> & { readonly settings: CrawlSettings },
  destination: Destination,
): Promise<Omit<CrawlJob, 'outageAdvice'>> {
  const { settings, target, state, http, call } = parts;
  const { site, root } = resolveSite(target, originOf(target.start), settings);
  const isBuildFolder = target.folder !== undefined;
  const fetch = isBuildFolder ? http : fetchFor(parts, site);
  const sources = { settings, site, root, isBuildFolder, destination, fetch, call };
  return {
    ...parts,
    facts: [],
    previous: await openPreviousRun(state, settings.contentSelector, sources),
    out: { destination, naming: settings },
    optionalExtensions: await undecidedExtensions(settings, destination),
    isFresh: settings.fresh,
    isForced: settings.force,
  };
}

async function crawlAndPublish(
  job: CrawlJob,
  destination: Destination,
  given: CrawlSettings,
  losses: LostGroup[],
): Promise<CrawlResult> {
  const { state, previous, call } = job;
  const { warn, warnings } = call;
  const crawled = await crawlSite(job);
  const { pages, carriedOver } = crawled;
  const settings = withExtensions(given, crawled.needs.extensions);
  const entries = await entriesOf(crawled, settings, call);
  const { listed, leftOut } = pages.counts();
  advise({ crawled, settings, previous, listed, leftOut }, warn);
  if (settings.pages) writePagesFile(settings.pages, pages.each());
  if (settings.report.length > 0) (await loadReports()).writeCrawlReports(settings.report, job, crawled);

  await refuseIfWrong(job, crawled, { listed, leftOut }, destination, settings).catch((refusal) => {
    // A refused run keeps its verdicts for `why`, and is not resumed.
    state.set('attempt', { ...crawled.run, status: 'settled' });
    losses.push(...lostGroupsOf(pages, previous));
    throw refusal;
  });

  const { files, sitemaps } = await makeFiles(crawled, entries, settings, call);
  const siteSitemap = takenFromSiteSitemap(crawled);
  const found = findHarm(job, crawled);
  const alerts = alertsOf(found.harms);
  const stamps = await publish(
    destination,
    {
      name: settings.name,
      files,
      address: sitemaps[0] as string,
      recorded: previous.published?.stamps,
      matchingDates: crawled.siteSitemap.oursInOut,
      followsUnmarkedRun: previous.mayHaveOlderDefaults && previous.sitemaps !== undefined && !previous.published,
    },
    warn,
  );
  const changes = remember(job, crawled, { listed, sitemaps, stamps, alerts: found });
  return {
    listed,
    out: destination.name,
    files: files.list,
    sitemaps,
    notInRobots: lackingInRobots(sitemaps, crawled),
    leftOut,
    siteSitemap,
    changes,
    ...((carriedOver.urls > 0 || settings.revisit !== undefined) && { carriedOver }),
    alerts,
    warnings,
    passed: passes(alerts, settings.alertOn),
  };
}

/** Rejects if the result is plainly not the site's, is for another site than the sitemap that it would replace, or has lost too much. */
async function refuseIfWrong(
  { previous, target, call }: CrawlJob,
  crawled: Crawled,
  counts: PageCounts,
  destination: Destination,
  settings: CrawlSettings,
): Promise<void> {
  if (!settings.force && counts.listed > 0) {
    await refuseWrongAddress(crawled, call.signal);
    if (previous.isFirstRun) for (const refuse of [refuseIfShutOut, refuseIfMostFail]) refuse(crawled);
  }
  const [first] = settings.transformEntry ? crawled.pages.each({ reason: null }) : [];
  if (first) await checkSite(destination, settings, target, first.loc ?? first.url);
  await guard(crawled, counts, previous, settings);
}

/**
 * Records the published run in the state. If that fails it only warns: the new sitemap is already in place, and an
 * error would tell the user that the old one still is.
 */
function remember(
  { state, settings, previous, call: { warn } }: CrawlJob,
  { run, pages, robots, siteSitemap }: Crawled,
  published: Pick<Promotion, 'listed' | 'sitemaps' | 'stamps' | 'alerts'>,
): ChangeCounts | null {
  try {
    return promote(state, previous, { run, pages, siteSitemap, settings, robotsText: robots.text, ...published }, warn);
  } catch (error) {
    warn(
      'state-not-saved',
      `The sitemap is published, but the state still has the run before, so the next run reports this one's changes. ${messageOf(state.explain(error))}`,
    );
    return null;
  }
}
