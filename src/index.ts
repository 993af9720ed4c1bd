// The public API: a function for each command. None prints or exits, and each loads its own code when first called.

import type { AuditOptions, AuditResult } from './commands/audit.ts';
import type { BuildOptions, BuildResult } from './commands/build.ts';
import type { CrawlOptions, CrawlResult } from './commands/crawl.ts';
import type { CrawlPagesOptions } from './commands/crawl-pages.ts';
import type { DiffOptions, DiffResult } from './commands/diff.ts';
import type { InitOptions, InitResult } from './commands/init.ts';
import type { NotifyOptions, NotifyResult } from './commands/notify.ts';
import type { RunSummary, ScheduleOptions } from './commands/schedule.ts';
import type { ValidateOptions, ValidateResult } from './commands/validate.ts';
import type { WebOptions, WebResult } from './commands/web.ts';
import type { WhyOptions, WhyResult } from './commands/why.ts';
import type { WorkerOptions } from './commands/worker.ts';
import type { Page } from './core/model.ts';
import { ALL_OPTIONS } from './options/commands.ts';
import { forPrograms } from './options/resolve.ts';

export type { NotChecked } from './audit/report.ts';
export type { Notified } from './commands/notify.ts';
export type { CallOptions } from './core/call.ts';
export type { Alternate, Entry, EntryInput, NewsArticle, Video } from './core/entry.ts';
export { type ErrorCode, SitemapsmithError } from './core/errors.ts';
export type {
  Alert,
  ChangeCounts,
  Destination,
  Finding,
  HistoryEvent,
  LeftOut,
  LostGroup,
  OpenAlert,
  Page,
  Progress,
  Reason,
  RefusedRun,
  Severity,
} from './core/model.ts';
export type { Warning, WarningCode } from './core/warnings.ts';
export type { RepeatedLine, SkippedLine } from './lists/line-notes.ts';
export type { FromSiteSitemap } from './output/from-the-site.ts';
export type { WrittenFile } from './output/new-files.ts';
export type { SitemapFinding } from './validate/findings.ts';
export type {
  AuditOptions,
  AuditResult,
  BuildOptions,
  BuildResult,
  CrawlOptions,
  CrawlPagesOptions,
  CrawlResult,
  DiffOptions,
  DiffResult,
  InitOptions,
  InitResult,
  NotifyOptions,
  NotifyResult,
  RunSummary,
  ScheduleOptions,
  ValidateOptions,
  ValidateResult,
  WebOptions,
  WebResult,
  WhyOptions,
  WhyResult,
  WorkerOptions,
};

function rethrow(error: unknown): never {
  throw forPrograms(error, Object.keys(ALL_OPTIONS));
}

/** Makes one crawl that publishes nothing, and writes its options to the config file unless there is one. */
export async function init(options: InitOptions): Promise<InitResult> {
  return (await import('./commands/init.ts')).init(options).catch(rethrow);
}

/** Crawls a site and writes its sitemap. When it rejects, the files are as they were. */
export async function crawl(options: CrawlOptions): Promise<CrawlResult> {
  return (await import('./commands/crawl.ts')).crawl(options).catch(rethrow);
}

/** Crawls a site, and then yields every URL that it met, in order, with its verdict. Writes no sitemap. */
export async function* crawlPages(options: CrawlPagesOptions): AsyncGenerator<Page> {
  try {
    yield* (await import('./commands/crawl-pages.ts')).crawlPages(options);
  } catch (error) {
    rethrow(error);
  }
}

/** Writes a sitemap from a list of URLs, without the network. */
export async function build(options: BuildOptions): Promise<BuildResult> {
  return (await import('./commands/build.ts')).build(options).catch(rethrow);
}

/** Says why a URL is or is not listed, and by which links it was reached. */
export async function why(options: WhyOptions): Promise<WhyResult> {
  return (await import('./commands/why.ts')).why(options).catch(rethrow);
}

/** The URLs that the last published run, or every run from `since` on, added, changed and removed. */
export async function diff(options: DiffOptions = {}): Promise<DiffResult> {
  return (await import('./commands/diff.ts')).diff(options).catch(rethrow);
}

/** Writes one self-contained page that does `build` in a browser. */
export async function web(options: WebOptions = {}): Promise<WebResult> {
  return (await import('./commands/web.ts')).web(options).catch(rethrow);
}

/** Checks an existing sitemap, with all its parts. */
export async function validate(options: ValidateOptions): Promise<ValidateResult> {
  return (await import('./commands/validate.ts')).validate(options).catch(rethrow);
}

/** Crawls a site and reports what search engines would lose or trip over. Writes no sitemap. */
export async function audit(options: AuditOptions): Promise<AuditResult> {
  return (await import('./commands/audit.ts')).audit(options).catch(rethrow);
}

/** Sends the changes not yet sent to search engines. Rejects with `notify-failed` when one refuses. */
export async function notify(options: NotifyOptions): Promise<NotifyResult> {
  return (await import('./commands/notify.ts')).notify(options).catch(rethrow);
}

/** Repeats crawl, `exec` and notify. Resolves once `signal` is aborted; a failed run goes to `onRun`. With `once` it makes one run, and rejects if that fails. */
export async function schedule(options: ScheduleOptions): Promise<void> {
  return (await import('./commands/schedule.ts')).schedule(options).catch(rethrow);
}

/** Visits pages for every crawl that uses the same Redis. Resolves once `signal` is aborted. */
export async function worker(options: WorkerOptions): Promise<void> {
  return (await import('./commands/worker.ts')).worker(options).catch(rethrow);
}
