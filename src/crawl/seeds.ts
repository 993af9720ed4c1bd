// Starting points beyond the start URL.

import { believedDate } from '../history/lastmod.ts';
import { type ListSource, type RowOptions, readRows } from '../list-sources/sources.ts';
import type { Row } from '../lists/row.ts';
import type { Warn } from '../model.ts';
import type { Pages } from '../store/pages.ts';
import { type DateSource, SiteDates } from '../store/site-dates.ts';
import type { State } from '../store/state.ts';
import { count, some } from '../text.ts';
import { parseHttpUrl, pathOf } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { htmlFiles } from '../visit/folder.ts';

/** Takes the URLs of some rows, and the dates that the rows give them. */
export type OnDates = (dates: readonly (readonly [url: string, typed: string])[]) => void;

/** Keeps the dates of one of the site's own sitemaps. */
export function dateKeeper({ db }: State, source: DateSource): OnDates {
  const siteDates = new SiteDates(db);
  const nowMs = Date.now();
  return (dates) =>
    siteDates.add(
      source,
      dates.flatMap(([url, typed]) => {
        const date = believedDate(typed, nowMs);
        return date ? [[url, date] as const] : [];
      }),
    );
}

interface UrlHooks {
  readonly onBadLine?: (line: number) => void;
  readonly onDates?: OnDates | undefined;
}

/** The URLs of some rows in their public, normal form. Paths are read from the site's origin. */
export function urlsOfRows(rows: readonly Row[], site: Site, { onBadLine, onDates }: UrlHooks): string[] {
  const dates: [string, string][] = [];
  const urls = rows.flatMap(({ loc, line, lastmod }) => {
    const parsed = /^(?:\/|https?:)/i.test(loc) ? parseHttpUrl(loc, site.origin) : undefined;
    const url = parsed && site.toPublic(parsed);
    if (!url) onBadLine?.(line);
    else if (lastmod) dates.push([url, lastmod]);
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

export async function* seedsIn(source: ListSource, site: Site, warn: Warn, onDates: OnDates): AsyncGenerator<string[]> {
  const badLines: string[] = [];
  let elsewhere = 0;
  let total = 0;
  const onBadPart = ({ message }: Error): void => warn('seeds-skipped', message);
  for await (const urls of urlsIn(source, site, {
    warn,
    onBadPart,
    onDates,
    onBadLine: (line) => badLines.push(String(line)),
  })) {
    const here = urls.filter((url) => site.has(url));
    total += urls.length;
    elsewhere += urls.length - here.length;
    yield here;
  }
  if (total + badLines.length === 0) warn('seeds-skipped', `${source.name} holds no URL.`);
  if (badLines.length > 0)
    warn(
      'seeds-skipped',
      `${source.name} has no usable URL on ${badLines.length === 1 ? 'line' : 'lines'} ${some(badLines, 5)}.`,
    );
  if (elsewhere > 0)
    warn(
      'seeds-skipped',
      `${source.name} has ${count(elsewhere, 'URL')} that ${elsewhere === 1 ? 'is' : 'are'} not on ${site.origin}.`,
    );
}

/** The usual URL of each HTML file that none of its URLs was met for. */
export function unlinkedFiles(folder: string, site: Site, wasMet: (url: string) => boolean): string[] {
  return [...htmlFiles(folder, site.address.public)]
    .filter((urls) => !urls.some(wasMet))
    .map(([url]) => url)
    .sort();
}

export function warnOfUnlinkedFiles(folder: string, site: Site, root: string, pages: Pages, warn: Warn): void {
  const paths = unlinkedFiles(folder, site, (url) => !url.startsWith(root) || pages.byUrl(url) !== undefined).map(
    pathOf,
  );
  if (paths.length > 0)
    warn(
      'unlinked-files',
      `No link reaches ${count(paths.length, 'HTML file')}: ${some(paths)}. Pass --all-files to start from every file.`,
    );
}
