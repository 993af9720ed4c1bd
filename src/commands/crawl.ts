import { warnOfWaste } from '../advice/wasted-requests.ts';
import { type Call, type CallOptions, runCall } from '../call.ts';
import { crawlSite } from '../crawl/engine.ts';
import { warnOfGaps, warnOfOtherSitemap } from '../crawl/gaps.ts';
import { warnOfMinorPages } from '../crawl/judge/minor-pages.ts';
import { preflight } from '../crawl/preflight.ts';
import { type CrawlJob, usingSiteHttp } from '../crawl/setup.ts';
import { claimState, outOf, statePathOf } from '../crawl/state-file.ts';
import { targetOf } from '../crawl/target.ts';
import { writeDatesFile } from '../history/dates-file.ts';
import type { CarriedOver } from '../history/revisit.ts';
import type { ChangeCounts, Destination, LeftOut, Warning } from '../model.ts';
import { COMMAND_OPTIONS, type CrawlSettings } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { readBefore } from '../output/before.ts';
import { openDestination } from '../output/destinations/index.ts';
import { entriesOf, withUsableExtensions } from '../output/entries.ts';
import { dropsTooFar, guard } from '../output/guard.ts';
import type { WrittenFile } from '../output/new-files.ts';
import { warnOfOtherSite } from '../output/other-site.ts';
import { publish } from '../output/publish.ts';
import { makeFiles } from '../output/sitemaps.ts';
import { writePagesFile } from '../output/tables.ts';
import { promoteOrWarn } from '../store/promote.ts';
import { State } from '../store/state.ts';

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
  readonly warnings: readonly Warning[];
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
  const outageAdvice = 'The sitemap is as it was. Run again to resume, or pass --force to go on regardless.';
  return State.use(statePathOf('crawl', target, settings), 'write', (state) => {
    claimState(state, 'crawl', target, call.warn);
    return usingSiteHttp(target, settings, (http) => {
      const job = {
        settings,
        target,
        state,
        http,
        call,
        facts,
        isFresh: settings.fresh,
        isForced: settings.force,
        outageAdvice,
      };
      return crawlAndPublish(job, destination, settings);
    });
  });
}

async function crawlAndPublish(job: CrawlJob, destination: Destination, settings: CrawlSettings): Promise<CrawlResult> {
  const { warn, warnings } = job.call;
  const before = await readBefore(job, destination, settings);
  const wouldRefuse = (listed: number): boolean =>
    !settings.force && dropsTooFar(listed, before.listed, settings.maxDrop);
  const context = await crawlSite({ ...job, previous: before.previous, datesFile: before.datesFile, wouldRefuse });
  const entries = await entriesOf(context, settings);
  const { listed, leftOut } = context.pages.counts();
  warnOfGaps(context, leftOut);
  warnOfMinorPages(context, listed);
  warnOfWaste(context, listed);
  if (settings.pages) writePagesFile(settings.pages, context.pages.each());
  if (settings.report.length > 0) (await loadReports()).writeCrawlReports(settings.report, context);

  guard(context, { listed, leftOut }, before.listed, settings);
  const { files, sitemaps } = await makeFiles(context, entries, settings);
  await warnOfOtherSite(destination, settings, context.root, warn);
  const stamps = await publish(destination, settings.name, files, warn);
  const datesStamps = settings.dates === undefined ? [] : [before.datesStamp, writeDatesFile(settings.dates, context)];
  const published = { listed, sitemaps, stamps, datesStamps };
  const changes = promoteOrWarn(context, context.lastRun?.pages ?? before.previous, published, warn);
  warnOfOtherSitemap(
    context,
    files.list.map(({ name }) => new URL(encodeURIComponent(name), sitemaps[0]).href).concat(settings.addSitemap),
  );
  const carriedOver =
    settings.revisit === undefined ? undefined : (context.revisit?.summary() ?? { urls: 0, oldest: null });
  return {
    listed,
    out: destination.name,
    files: files.list,
    sitemaps,
    leftOut,
    changes,
    ...(carriedOver && { carriedOver }),
    warnings,
  };
}
