// What a run still takes from the sitemap files that the run before it read, and that it could not read again.

import type { SiteEntries, SitemapRecord } from '../../store/site-entries.ts';
import type { Urls } from '../../store/urls.ts';
import { originOf, pathOf } from '../../url/normalise.ts';

/** What a run found at an address: a file of the site's that it read `whole`, one that `failed`, one of `ours`, or `none`. */
export type Found = 'whole' | 'failed' | 'ours' | 'none';

export interface RememberedSitemaps {
  readonly records: readonly SitemapRecord[];
  readonly entries: SiteEntries;
}

/** What this run has read. `found` is by address, with undefined for the file in `--out`. */
interface Reading {
  readonly records: SitemapRecord[];
  readonly entries: SiteEntries;
  readonly found: ReadonlyMap<string | undefined, Found>;
}

/**
 * A file that fails counts as it last was. One that is taken over keeps its pages listed, but only those that had no link are
 * starting points, so a page that loses its links still leaves. One that the site has put another in place of is forgotten.
 */
function fateOf(old: SitemapRecord, { records, found }: Reading): 'as it was' | 'taken over' | 'forgotten' {
  // Where an index failed or was replaced, its parts were not looked for.
  const ofIndex = old.index === undefined ? undefined : found.get(old.index);
  const now = found.get(old.address) ?? (ofIndex === 'whole' ? undefined : ofIndex) ?? 'none';
  if (now === 'whole') return 'forgotten';
  if (now === 'ours' || old.isTakenOver || old.address === undefined) return 'taken over';
  if (now === 'failed') return 'as it was';
  return records.some(({ address }) => address !== undefined) ? 'forgotten' : 'taken over';
}

/** Adds to the records and entries of `reading`. A site that has moved, to https or `www`, takes its memory to `origin`. */
export function addRemembered(reading: Reading, remembered: RememberedSitemaps, urls: Urls, origin: string): void {
  const { records, entries } = reading;
  const moved = (url: string | undefined): string | undefined => url && origin + pathOf(url);
  const olds = remembered.records.map((old) => ({ ...old, address: moved(old.address), index: moved(old.index) }));
  const fates = olds.map((old) => fateOf(old, reading));
  const read = records.length;
  const places = olds.map((old, i) => {
    if (fates[i] === 'forgotten') return -1;
    const isTakenOver = fates[i] === 'taken over' || undefined;
    // A file that breaks off in every run was both read and remembered last time, and needs only one record now.
    const known = records.findIndex(
      (other, at) => at >= read && other.address === old.address && other.isTakenOver === isTakenOver,
    );
    if (known < 0) return records.push({ ...old, isTakenOver }) - 1;
    records[known] = {
      ...old,
      isTakenOver,
      extensions: [...new Set([...old.extensions, ...(records[known]?.extensions ?? [])])],
    };
    return known;
  });
  if (places.every((place) => place < 0)) return;

  for (const [id, entry] of remembered.entries.each()) {
    const sitemap = places[entry.sitemap] ?? -1;
    if (sitemap < 0) continue;
    const url = urls.urlOf(id);
    const isTakenOver = fates[entry.sitemap] === 'taken over';
    const extensions =
      entry.extensions && JSON.parse(JSON.stringify(entry.extensions).replaceAll(`${originOf(url)}/`, `${origin}/`));
    entries.add(
      urls.idOf(origin + pathOf(url)),
      { sitemap, isStartingPoint: isTakenOver ? entry.isStartingPoint : true, extensions },
      { takesOver: isTakenOver && entry.isStartingPoint },
    );
  }
}
