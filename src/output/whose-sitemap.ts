// Our files carry no mark, so a sitemap is ours when the state or `--dates` recorded it or, for a live site, when the site serves
// the very file that is in `--out`. Any other is the site's.

import { SitemapsmithError } from '../errors.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import { sourceIn, stampOf } from '../history/replaced-sitemap.ts';
import { sitemapSource } from '../list-sources/site-sitemap.ts';
import type { ListSource } from '../list-sources/sources.ts';
import { fileNameIn } from '../list-sources/sources.ts';
import type { Row } from '../lists/row.ts';
import type { Destination } from '../model.ts';
import type { OpenSite } from '../result/crawled.ts';
import { datedPagesOf } from '../store/dated-pages.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { UrlSet } from '../url/url-index.ts';

const MAX_SITEMAP_BYTES = 64 << 20;

/** Whether a sitemap has exactly the URLs and dates of the previous run. */
export async function isRecorded(batches: AsyncIterable<readonly Row[]>, { pages }: PreviousRun): Promise<boolean> {
  if (!pages) return false;
  const lineOf = (loc: string, lastmod = ''): string => `${parseHttpUrl(loc)?.href} ${lastmod}`;
  const recorded = new UrlSet();
  let left = 0;
  for (const { url, loc = url, lastmod, leftOutAt } of datedPagesOf(pages))
    if (!leftOutAt && recorded.add(lineOf(loc, lastmod))) left++;
  for await (const rows of batches) {
    if (!rows.every(({ loc, lastmod }) => recorded.has(lineOf(loc, lastmod)))) return false;
    left -= rows.length;
  }
  return left === 0;
}

/** The stamp of a file once it is unpacked. Undefined where it cannot be had. */
async function stampOfSource(source: ListSource): Promise<string | undefined> {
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
  return stampOf(Buffer.concat(chunks));
}

/** Whether a live site serves the file that the destination holds under that name. */
export async function isServedFromOut(
  url: string,
  crawled: OpenSite,
  destination: Destination,
  signal: AbortSignal,
): Promise<boolean> {
  if (crawled.folder || !crawled.site.has(url) || !(await destination.read(fileNameIn(url)))) return false;
  const served = await stampOfSource(sitemapSource(url, crawled, signal));
  return served !== undefined && served === (await stampOfSource(sourceIn(destination, fileNameIn(url))));
}
