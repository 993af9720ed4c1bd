// Finds a site's own sitemap.

import { SitemapsmithError } from '../errors.ts';
import type { Fetch } from '../http/fetch.ts';
import type { Site } from '../url/site.ts';
import { type ListSource, urlSource } from './sources.ts';

const START_BYTES = 4096;
const USUAL_NAMES = ['sitemap.xml', 'sitemap_index.xml', 'sitemap-index.xml', 'sitemap.xml.gz'];

interface Place {
  readonly site: Site;
  readonly root: string;
  readonly fetch: Fetch;
}

export function sitemapSource(url: string, { site, fetch }: Place, signal: AbortSignal): ListSource {
  return urlSource(site.toCrawled(url), { fetch, signal, locate: (part) => site.toCrawled(part) });
}

/** For a site whose robots.txt names none: the first that is there of those that its home page links to, and of the usual names. */
export async function findSitemap(
  place: Place,
  linked: readonly string[],
  signal: AbortSignal,
): Promise<string | undefined> {
  for (const url of new Set([...linked, ...USUAL_NAMES.map((name) => place.root + name)]))
    if (place.site.has(url) && looksLikeSitemap(await startOf(sitemapSource(url, place, signal)))) return url;
  return undefined;
}

/** A site may answer every URL with a page. */
export function looksLikeSitemap(start: Uint8Array): boolean {
  const text = Buffer.from(start.subarray(0, START_BYTES)).toString('latin1').replaceAll('\0', '');
  return /<(?:\w+:)?(?:urlset|sitemapindex)[\s>]/.test(text);
}

async function startOf(source: ListSource): Promise<Buffer> {
  let start = Buffer.alloc(0);
  try {
    for await (const chunk of source.bytes()) {
      start = Buffer.concat([start, chunk]);
      if (start.length >= START_BYTES) break;
    }
  } catch (error) {
    if (!(error instanceof SitemapsmithError)) throw error;
  }
  return start;
}
