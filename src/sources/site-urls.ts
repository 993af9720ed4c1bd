// Reads a list as URLs of one site.

import type { Row } from '../lists/row.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import type { ListSource, RowOptions } from './sources.ts';
import { readRows } from './sources.ts';

/** Takes the URLs of some rows, and the dates that the rows give them. */
export type OnDates = (dates: readonly (readonly [url: string, typed: string])[]) => void;

export type OnRow = (url: string, row: Row) => void;

interface UrlHooks {
  readonly onBadLine?: (line: number) => void;
  readonly onDates?: OnDates | undefined;
  readonly onRow?: OnRow | undefined;
}

/** The URLs of some rows in their public, normal form. Paths are read from the site's origin. */
export function urlsOfRows(rows: readonly Row[], site: Site, { onBadLine, onDates, onRow }: UrlHooks): string[] {
  const dates: [string, string][] = [];
  const urls = rows.flatMap((row) => {
    const { loc, line, lastmod } = row;
    const parsed = /^(?:\/|https?:)/i.test(loc) ? parseHttpUrl(loc, site.origin) : undefined;
    const url = parsed && site.toPublic(parsed);
    if (!url) onBadLine?.(line);
    else if (lastmod) dates.push([url, lastmod]);
    if (url) onRow?.(url, row);
    return url ?? [];
  });
  onDates?.(dates);
  return urls;
}

/** The URLs of a list or sitemap, a batch at a time. */
export async function* urlsIn(
  source: ListSource,
  site: Site,
  options: RowOptions & UrlHooks = {},
): AsyncGenerator<string[]> {
  for await (const { rows } of readRows(source, options)) yield urlsOfRows(rows, site, options);
}
