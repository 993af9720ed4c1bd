// What a run still takes from the sitemaps that the run before it read, and that it could not read again.

import type { SiteEntries, SitemapRecord } from '../../store/site-entries.ts';

/** What a run found at an address: the site's sitemap, read `whole` or `failed` in part or at once, or one of `ours`, or `none`. */
export type Found = 'whole' | 'failed' | 'ours' | 'none';

export interface RememberedSitemaps {
  readonly records: readonly SitemapRecord[];
  readonly entries: SiteEntries;
}

/**
 * Adds to `records` and `entries`, which hold what this run has read. `found` is by address, with undefined for `--out`.
 * A sitemap that fails counts as it last was. One that we replaced, or that is gone with no other in its place, is taken over:
 * its pages are still listed, but only those that had no link are starting points, so a page that loses its links still leaves.
 */
export function addRemembered(
  records: SitemapRecord[],
  entries: SiteEntries,
  remembered: RememberedSitemaps,
  found: ReadonlyMap<string | undefined, Found>,
): void {
  const hasAnother = records.some(({ address }) => address !== undefined);
  const places = remembered.records.map((old): number | undefined => {
    const now = found.get(old.address) ?? 'none';
    if (now === 'whole') return undefined;
    const isTakenOver =
      old.isTakenOver || old.address === undefined || now === 'ours' || (now === 'none' && !hasAnother);
    if (!isTakenOver && now === 'none') return undefined;
    const read = records.findIndex(({ address }) => address === old.address);
    const place = read < 0 ? records.length : read;
    const extensions = [...new Set([...(records[place]?.extensions ?? []), ...old.extensions])].sort();
    records[place] = { address: old.address, extensions, isTakenOver: (isTakenOver && read < 0) || undefined };
    return place;
  });
  if (places.every((place) => place === undefined)) return;
  for (const [id, entry] of remembered.entries.each()) {
    const sitemap = places[entry.sitemap];
    if (sitemap === undefined) continue;
    const isStartingPoint = records[sitemap]?.isTakenOver ? entry.isStartingPoint : true;
    entries.add(id, { ...entry, sitemap, isStartingPoint });
  }
}
