// The public API: a function for each command. None prints or exits, and each loads its own code when first called.
import type { BuildOptions, BuildResult } from './jobs/build.ts';
import type { CrawlOptions, CrawlResult } from './jobs/crawl.ts';
import type { DiffOptions, DiffResult } from './jobs/diff.ts';
import type { WebOptions, WebResult } from './jobs/web.ts';
import type { WhyOptions, WhyResult } from './jobs/why.ts';

export { SitemapsmithError } from './errors.ts';
export type { Progress, Reason, Warning } from './model.ts';
export type {
  BuildOptions,
  BuildResult,
  CrawlOptions,
  CrawlResult,
  DiffOptions,
  DiffResult,
  WebOptions,
  WebResult,
  WhyOptions,
  WhyResult,
};

/** Crawls a site and writes its sitemap. When it rejects, the files are as they were. */
export async function crawl(options: CrawlOptions): Promise<CrawlResult> {
  return (await import('./jobs/crawl.ts')).crawl(options);
}

/** Writes a sitemap from a list of URLs, without the network. */
export async function build(options: BuildOptions): Promise<BuildResult> {
  return (await import('./jobs/build.ts')).build(options);
}

/** Says why a URL is or is not listed, and by which links it was reached. */
export async function why(options: WhyOptions): Promise<WhyResult> {
  return (await import('./jobs/why.ts')).why(options);
}

/** The URLs that the last published run added, changed and removed. */
export async function diff(options: DiffOptions = {}): Promise<DiffResult> {
  return (await import('./jobs/diff.ts')).diff(options);
}

/** Writes one self-contained page that does `build` in a browser. */
export async function web(options: WebOptions = {}): Promise<WebResult> {
  return (await import('./jobs/web.ts')).web(options);
}
