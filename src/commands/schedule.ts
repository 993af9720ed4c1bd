import { dirname, resolve } from 'node:path';
import { type Call, type CallOptions, withCall } from '../core/call.ts';
import { type ErrorJson, errorJsonOf, messageOf } from '../core/errors.ts';
import type { Alert } from '../core/model.ts';
import type { Warning } from '../core/warnings.ts';
import { preflight } from '../crawl/preflight.ts';
import { outOf, siteNameOf, statePathOf } from '../crawl/state-file.ts';
import { targetOf } from '../crawl/target.ts';
import { prepareFolder } from '../files/write-atomically.ts';
import { usingHttp } from '../http/client.ts';
import { isBucketUrl } from '../options/addresses.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given, Settings } from '../options/resolve.ts';
import { destinationOf } from '../output/destinations/index.ts';
import { chatTextOf } from '../schedule/chat-text.ts';
import { runCommand } from '../schedule/exec.ts';
import type { SiteGroup } from '../schedule/group.ts';
import { writeMetrics } from '../schedule/metrics.ts';
import { Monitor } from '../schedule/monitor.ts';
import { timetableOf, waitUntil } from '../schedule/timetable.ts';
import { postSummary } from '../schedule/webhook.ts';
import { type CrawlResult, runCrawl } from './crawl.ts';
import { type Notified, notifiersOf, runNotify } from './notify.ts';
import { runCall } from './run-call.ts';

export interface ScheduleOptions extends Given<typeof COMMAND_OPTIONS.schedule>, CallOptions {
  /** A URL, a host name, or a build folder that starts with . or / */
  site: string;
  /** Called after each run, failed ones included, with what the webhook gets. */
  onRun?: ((summary: RunSummary) => void) | undefined;
}

/** It has the keys of the crawl's result once the crawl has published. */
export interface RunSummary extends Partial<CrawlResult> {
  readonly ok: boolean;
  readonly site: string;
  readonly startedAt: string;
  readonly durationMs: number;
  readonly nextRunAt: string | null;
  readonly notified?: readonly Notified[];
  readonly alerts: readonly Alert[];
  /** A few lines that a chat service can show as they are. */
  readonly text: string;
  readonly warnings: readonly Warning[];
  readonly error?: ErrorJson;
}

type ScheduleSettings = Settings<typeof COMMAND_OPTIONS.schedule>;

interface ScheduledSite {
  readonly site: string;
  readonly options: ScheduleOptions;
  readonly settings: ScheduleSettings;
  readonly monitor: Monitor | undefined;
  /** Of its lines in the metrics. */
  readonly labels: Readonly<Record<string, string>>;
}

/** `group` is given for a site of a config's `sites`. */
export function schedule(options: ScheduleOptions, group?: SiteGroup): Promise<void> {
  return runCall(COMMAND_OPTIONS.schedule, options, ['onRun'], async (settings, call) => {
    const { ping, out = '.', name } = settings;
    const site = siteNameOf(settings);
    const monitor = ping === undefined ? undefined : (group?.monitorAt(ping) ?? new Monitor(ping));
    const sitemap = `${typeof out === 'string' ? out : out.name}/${name}`;
    const job = { site, options, settings, monitor, labels: { site, ...(group?.isRepeated(site) && { sitemap }) } };
    if (!settings.once) return repeat(job, group, call);
    const failed = await runAndReport(job, () => undefined, call);
    if (failed) throw failed.error;
  });
}

async function repeat(job: ScheduledSite, group: SiteGroup | undefined, call: Call): Promise<void> {
  const { signal, notice } = call;
  const timetable = timetableOf(job.settings);
  // Among several sites this one stays in the schedule, so that its monitor and metrics go on showing the fault.
  await checkSetup(job.settings, call).catch((error) => {
    if (!group) throw error;
    notice(`Its runs will fail until this is fixed: ${messageOf(error)}`);
  });
  let nextMs = timetable(Date.now(), undefined);
  if (nextMs !== undefined && job.settings.cron) notice(`The first run is at ${new Date(nextMs).toISOString()}.`);
  const planNext = (startMs: number): number | undefined => {
    nextMs = timetable(Date.now(), startMs);
    return nextMs;
  };
  const run = (): Promise<unknown> => withCall({ ...job.options, signal }, (own) => runAndReport(job, planNext, own));
  try {
    while (nextMs !== undefined) {
      await waitUntil(nextMs, signal);
      await (group ? group.inTurn(run) : run());
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Finds now what would fail every run. */
async function checkSetup(settings: ScheduleSettings, { signal }: Call): Promise<void> {
  const target = targetOf(settings);
  notifiersOf(settings);
  await preflight(target, settings);
  await usingHttp(settings, async () => {});
  await destinationOf(outOf(target, settings), settings, signal);
  if (settings.metrics) prepareFolder(dirname(settings.metrics));
}

/** One run, and all that is told of it. Resolves to what the run failed with, if it did. */
async function runAndReport(
  { site, options, settings, monitor, labels }: ScheduledSite,
  planNext: (startMs: number) => number | undefined,
  call: Call,
): Promise<{ error: unknown } | undefined> {
  await monitor?.start(settings, call);
  const startMs = Date.now();
  const { result, failed } = await crawlExecAndNotify(site, settings, call);
  // Stopping a schedule is no failure, but a single run that is cut short is one.
  if (!settings.once) call.signal.throwIfAborted();
  const nextMs = planNext(startMs);
  const facts: Omit<RunSummary, 'text'> = {
    ok: !failed,
    site,
    startedAt: new Date(startMs).toISOString(),
    durationMs: Date.now() - startMs,
    nextRunAt: nextMs === undefined ? null : new Date(nextMs).toISOString(),
    alerts: [],
    ...result,
    ...(failed && { error: errorJsonOf(failed.error) }),
    warnings: call.warnings,
  };
  const summary = { ...facts, text: chatTextOf(facts) };
  if (settings.metrics)
    await writeMetrics(settings.metrics, labels, summary).catch((error) =>
      call.warn('metrics-failed', messageOf(error)),
    );
  await monitor?.end(summary.ok && summary.passed !== false, settings, call);
  if (settings.webhook && !call.signal.aborted) await postSummary(settings.webhook, summary, settings, call);
  options.onRun?.(summary);
  return failed;
}

async function crawlExecAndNotify(
  site: string,
  settings: ScheduleSettings,
  call: Call,
): Promise<{ result: Partial<RunSummary>; failed?: { error: unknown } }> {
  let crawled: CrawlResult | undefined;
  try {
    const engines = notifiersOf(settings);
    crawled = await runCrawl(settings, call, true);
    if (settings.exec) await runCommand(settings.exec, variablesOf(site, crawled), call.notice, call.signal);
    const state = statePathOf('crawl', targetOf(settings), settings, call.warn);
    return {
      result: { ...crawled, notified: engines.length > 0 ? await runNotify(state, engines, settings, call) : [] },
    };
  } catch (error) {
    return { result: { ...crawled }, failed: { error } };
  }
}

/** Not named SITEMAPSMITH_*, which a command that runs sitemapsmith again would take for options. */
function variablesOf(site: string, { out, files, sitemaps, listed, changes }: CrawlResult): Record<string, string> {
  return {
    SITEMAP_SITE: site,
    SITEMAP_DIR: isBucketUrl(out) ? out : resolve(out),
    SITEMAP_FILES: files.map(({ name }) => name).join('\n'),
    SITEMAP_URL: sitemaps[0] ?? '',
    SITEMAP_LISTED: String(listed),
    SITEMAP_ADDED: String(changes?.added ?? 0),
    SITEMAP_CHANGED: String(changes?.changed ?? 0),
    SITEMAP_REMOVED: String(changes?.removed ?? 0),
  };
}
