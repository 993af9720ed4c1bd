// Where a site's own sitemaps may be.

import { parseHttpUrl } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';

const MAX_SITEMAPS = 100;
export const USUAL_NAMES = ['sitemap.xml', 'sitemap_index.xml', 'sitemap-index.xml', 'sitemap.xml.gz'];

/** The public URLs of the sitemaps that the `Sitemap:` lines of robots.txt name. */
export function sitemapsInRobots(lines: readonly string[], site: Site): string[] {
  const urls = lines.flatMap((typed) => parseHttpUrl(typed, site.crawledOrigin) ?? []);
  return [...new Set(urls.map((url) => site.toPublic(url)))].slice(0, MAX_SITEMAPS);
}

/** The addresses to try in turn where robots.txt leads to none. `linked` are those of the start page's `<link rel=sitemap>`. */
export function guessedAddresses(root: string, linked: readonly string[]): string[] {
  return [...new Set([...linked, ...USUAL_NAMES.map((name) => root + name)])];
}
