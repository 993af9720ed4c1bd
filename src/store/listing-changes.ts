// What the sitemap gained, changed and lost. `diff`, the counts of a run and the outbox all read it from the same events.

import type { ChangeCounts } from '../core/model.ts';
import type { Db } from './database.ts';
import type { Pages } from './pages.ts';
import type { UrlList } from './url-list.ts';

export interface Change {
  /** As it is written in the sitemap. */
  readonly address: string;
  /** The page's own URL, which differs only under `transformEntry`. */
  readonly url: string;
  readonly kind: 'added' | 'changed' | 'removed';
}

/**
 * SQL for the net change of each address, from the run `@from` on. It compares the version before the first event with
 * the one after the last, so a page that came and went, or was edited and put back, is no change. If one run both
 * removes and adds an address, the removal is ordered first.
 */
export const NET_CHANGES = `
  SELECT address, url, iif(first IS NULL, 'added', iif(after IS NULL, 'removed', 'changed')) AS kind, is_announced FROM (
    SELECT coalesce(loc, url) AS address, url, after, is_announced,
      first_value(before) OVER in_order AS first, lead(run) OVER in_order IS NULL AS is_last
    FROM events WHERE field = 'sitemap' AND run >= @from
    WINDOW in_order AS (PARTITION BY coalesce(loc, url) ORDER BY run, after NOT NULL)
  ) WHERE is_last AND first IS NOT after`;

export function changesFrom(db: Db, from: number): Change[] {
  return db.prepare(`SELECT address, url, kind FROM (${NET_CHANGES}) ORDER BY address`).all({ from }) as Change[];
}

export function countChanges(db: Db, from: number): ChangeCounts {
  const counts = db.prepare(`SELECT kind, count(*) FROM (${NET_CHANGES}) GROUP BY kind`).raw().all({ from });
  return { added: 0, changed: 0, removed: 0, ...Object.fromEntries(counts as [string, number][]) };
}

/**
 * Compares a run's sitemap with the URLs of another sitemap. That has no fingerprints, so a URL in both counts as
 * changed if the run found it changed since its own previous run.
 */
export function changesAgainst({ table }: UrlList, { db, slot }: Pages): Change[] {
  const query = `
    WITH listed AS (SELECT coalesce(loc, url) AS address, url, changed FROM pages_${slot} JOIN urls USING (id) WHERE reason IS NULL)
    SELECT address, url, iif(address IN ${table}, 'changed', 'added') AS kind FROM listed WHERE changed OR address NOT IN ${table}
    UNION ALL SELECT url, url, 'removed' FROM ${table} WHERE url NOT IN (SELECT address FROM listed)
    ORDER BY address`;
  return db.prepare(query).all() as Change[];
}
