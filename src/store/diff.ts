// What a run added, changed and removed.
import type { ChangeCounts, Reason } from '../model.ts';
import type { Db } from './database.ts';
import { Pages } from './pages.ts';
import type { UrlList } from './url-list.ts';

export interface Change {
  readonly url: string;
  readonly kind: 'added' | 'changed' | 'removed';
  /** For a removal. Null when no link leads there any more. */
  readonly reason: Reason | null;
  readonly detail: string | null;
}

/** Gives rows for the table `diff`. */
function comparison(now: Pages, before: Pages | UrlList): string {
  const [pages, visits] = [`pages_${now.slot}`, `visits_${now.slot}`];
  const wasListed =
    before instanceof Pages
      ? `EXISTS (SELECT 1 FROM pages_${before.slot} AS old WHERE old.id = page.id AND old.reason IS NULL)`
      : `url IN ${before.table}`;
  const listedBefore =
    before instanceof Pages
      ? `(SELECT id, url FROM pages_${before.slot} JOIN urls USING (id) WHERE reason IS NULL)`
      : `(SELECT id, url FROM ${before.table} LEFT JOIN ids_${now.slot} USING (url))`;
  if (!(before instanceof Pages)) now.indexUrls();
  return `
    SELECT url, CASE WHEN ${wasListed} THEN 'changed' ELSE 'added' END AS kind, NULL AS reason, NULL AS detail, 1 AS requested
    FROM ${pages} AS page JOIN urls USING (id) WHERE reason IS NULL AND (changed OR NOT ${wasListed})
    UNION ALL
    SELECT url, 'removed', reason, detail, page.id NOT NULL AND EXISTS (SELECT 1 FROM ${visits} AS visit WHERE visit.id = page.id)
    FROM ${listedBefore} LEFT JOIN ${pages} AS page USING (id) WHERE page.id IS NULL OR reason NOT NULL`;
}

/** Replaces the stored diff. Without a baseline there are no changes. */
export function recordDiff(now: Pages, before: Pages | UrlList | undefined): ChangeCounts {
  const { db } = now;
  // A resumed crawl may hold visits to pages that it no longer reaches.
  db.exec(
    `DELETE FROM diff; DELETE FROM visits_${now.slot} WHERE id NOT IN (SELECT id FROM pages_${now.slot} WHERE status NOT NULL OR coalesce(reason, 'listed') IN ('listed', 'duplicate', 'unreachable'))`,
  );
  if (before) db.exec(`INSERT INTO diff ${comparison(now, before)}`);
  const counts = db.prepare('SELECT kind, count(*) FROM diff GROUP BY kind').raw().all() as [string, number][];
  return { added: 0, changed: 0, removed: 0, ...Object.fromEntries(counts) };
}

export function storedDiff(db: Db): Change[] {
  return db.prepare('SELECT url, kind, reason, detail FROM diff ORDER BY url').all() as Change[];
}

export function diffAgainst(now: Pages, before: UrlList): Change[] {
  return now.db
    .prepare(`SELECT url, kind, reason, detail FROM (${comparison(now, before)}) ORDER BY url`)
    .all() as Change[];
}
