// Our files carry no mark, so a sitemap is ours when the state or `--dates` recorded it or, for a live site, when the site serves
// the very file that is in `--out`. Any other is the site's.

import { Readable } from 'node:stream';
import { SitemapsmithError } from '../errors.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import { sourceIn, stampOf } from '../history/replaced-sitemap.ts';
import { looksLikeSitemap, sitemapSource } from '../list-sources/site-sitemap.ts';
import type { ListSource } from '../list-sources/sources.ts';
import { fileNameIn, readRows } from '../list-sources/sources.ts';
import type { Row } from '../lists/row.ts';
import type { Destination } from '../model.ts';
import type { OpenSite } from '../result/crawled.ts';
import { sitemapsInRobots } from '../result/crawled.ts';
import type { DatedPage } from '../store/dated-pages.ts';
import { datedPagesOf } from '../store/dated-pages.ts';
import type { PublishedRun } from '../store/state.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { UrlSet } from '../url/url-index.ts';

const STAMPS_KEPT = 30;
const MAX_SITEMAP_BYTES = 64 << 20;

/** Whether a sitemap has exactly the URLs and dates of the previous run. */
export async function isRecorded(batches: AsyncIterable<readonly Row[]>, dated: Iterable<DatedPage>): Promise<boolean> {
  const lineOf = (loc: string, lastmod = ''): string => `${parseHttpUrl(loc)?.href} ${lastmod}`;
  const recorded = new UrlSet();
  let left = 0;
  for (const { url, loc = url, lastmod, leftOutAt } of dated)
    if (!leftOutAt && recorded.add(lineOf(loc, lastmod))) left++;
  if (left === 0) return false;
  for await (const rows of batches) {
    if (!rows.every(({ loc, lastmod }) => recorded.has(lineOf(loc, lastmod)))) return false;
    left -= rows.length;
  }
  return left === 0;
}

/** Unpacked. Undefined where it cannot be had. */
async function contentOf(source: ListSource): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of source.bytes()) {
      size += chunk.length;
      if (size > MAX_SITEMAP_BYTES) return undefined;
      chunks.push(chunk);
    }
  } catch (error) {
    if (!(error instanceof SitemapsmithError)) throw error;
    return undefined;
  }
  return Buffer.concat(chunks);
}

/** Whether a live site serves the file that the destination holds under that name. */
export async function isServedFromOut(
  url: string,
  crawled: OpenSite,
  destination: Destination,
  signal: AbortSignal,
): Promise<boolean> {
  if (crawled.folder || !crawled.site.has(url) || !(await destination.read(fileNameIn(url)))) return false;
  const served = await contentOf(sitemapSource(url, crawled, signal));
  return served !== undefined && (await contentOf(sourceIn(destination, fileNameIn(url))))?.equals(served) === true;
}

/** What a job remembers of the sitemaps that it wrote. */
export interface OwnRecord {
  readonly destination: Destination;
  readonly stamps: readonly string[];
  dated(): Iterable<DatedPage>;
}

/** A site may serve an older file of ours than the last, where the upload is a step of its own. */
export function recentStampsOf(published: PublishedRun | undefined): string[] {
  const top = published?.sitemaps[0] && published.stamps[fileNameIn(published.sitemaps[0])];
  return [...new Set([...(top ? [top] : []), ...(published?.earlierStamps ?? [])])].slice(0, STAMPS_KEPT);
}

/** Whether there is a sitemap at an address of the site, and one that this job did not write. */
export async function isSitesOwn(
  url: string,
  crawled: OpenSite,
  record: OwnRecord,
  signal: AbortSignal,
): Promise<boolean> {
  const source = sitemapSource(url, crawled, signal);
  const content = await contentOf(source);
  if (!content || !looksLikeSitemap(content) || record.stamps.includes(stampOf(content))) return false;
  if (!crawled.folder && (await contentOf(sourceIn(record.destination, fileNameIn(url))))?.equals(content))
    return false;
  async function* batches(): AsyncGenerator<Row[]> {
    const known = { ...source, bytes: () => Readable.from([content]) };
    for await (const { rows } of readRows(known, { onBadPart: () => {} })) yield rows;
  }
  return !(await isRecorded(batches(), record.dated()).catch(() => signal.throwIfAborted()));
}

/** The sitemaps to advise as seeds. `written` are this run's addresses. The site is asked about the first, where that may tell. */
export async function otherSitemapsOf(
  crawled: OpenSite,
  written: readonly string[],
  { destination, previous }: { readonly destination: Destination; readonly previous: PreviousRun },
  signal: AbortSignal,
): Promise<string[]> {
  // A folder's own sitemap is read without being named, and could not be a seed by its address.
  if (crawled.folder) return [];
  const named = sitemapsInRobots(crawled);
  const others = named.filter((url) => !written.includes(url));
  const [own = ''] = written;
  const record = {
    destination,
    stamps: recentStampsOf(previous.published),
    dated: () => (previous.pages ? datedPagesOf(previous.pages) : []),
  };
  const isWorthAsking = crawled.site.has(own) && (named.includes(own) || (named.length === 0 && !previous.pages));
  return isWorthAsking && (await isSitesOwn(own, crawled, record, signal)) ? [own, ...others] : others;
}
