// What a run added, changed and removed.

import type { ChangeCounts, Reason } from '../core/model.ts';
import { describeVerdict } from '../core/verdict-text.ts';
import type { Db } from './database.ts';
import { Pages, unpackVerdict } from './pages.ts';
import type { UrlList } from './url-list.ts';

export interface Change {
  readonly url: string;
  readonly kind: 'added' | 'changed' | 'removed';
  /** For a removal. Null when no link leads there any more. */
  readonly reason: Reason | null;
  readonly detail: string | null;
}

type ChangeRow = Omit<Change, 'detail'> & { readonly verdict: string | null };

/** Gives rows for the table `diff`. A page counts under the address that was written, which `transformEntry` may have changed. */
function comparison(now: Pages, before: Pages | UrlList): string {
  const [pages, visits] = [`pages_${now.slot}`, `visits_${now.slot}`];
  const written = 'coalesce(page.loc, url)';
  const wasListed =
    before instanceof Pages
      ? `EXISTS (SELECT 1 FROM pages_${before.slot} AS old WHERE old.id = page.id AND old.reason IS NULL AND old.loc IS page.loc)`
      : `${written} IN ${before.table}`;
  const listedBefore =
    before instanceof Pages
      ? `(SELECT id, coalesce(loc, url) AS url FROM pages_${before.slot} JOIN urls USING (id) WHERE reason IS NULL)`
      : `(SELECT id, url FROM ${before.table} LEFT JOIN ids_${now.slot} USING (url))`;
  if (!(before instanceof Pages)) now.indexUrls();
  return `
    SELECT ${written} AS url, iif(${wasListed}, 'changed', 'added') AS kind, NULL AS reason, NULL AS verdict, 1 AS visited
    FROM ${pages} AS page JOIN urls USING (id) WHERE reason IS NULL AND (changed OR NOT ${wasListed})
    UNION ALL
    SELECT was.url, 'removed', iif(page.id NOT NULL, coalesce(reason, 'filtered'), NULL), iif(reason NOT NULL, verdict, NULL),
      EXISTS (SELECT 1 FROM ${visits} AS visit WHERE visit.id = page.id)
    FROM ${listedBefore} AS was LEFT JOIN ${pages} AS page USING (id) LEFT JOIN urls ON urls.id = page.id
    WHERE (page.id IS NULL OR reason NOT NULL OR coalesce(page.loc, urls.url) != was.url)
      AND was.url NOT IN (SELECT loc FROM ${pages} WHERE loc NOT NULL AND reason IS NULL)`;
}

function changeOf({ url, kind, reason, verdict }: ChangeRow): Change {
  return { url, kind, reason, detail: reason && describeVerdict(unpackVerdict(reason, verdict)) };
}

/** Replaces the stored diff. Without a baseline there are no changes. `isAnnounced` picks the ones that engines are to hear of. */
export function recordDiff(
  now: Pages,
  before: Pages | UrlList | undefined,
  isAnnounced: (reason: Reason | null, wasRequested: boolean) => boolean,
): ChangeCounts {
  const { db } = now;
  db.function('is_announced', (reason, visited) => Number(isAnnounced(reason as Reason | null, visited === 1)));
  // A resumed crawl may hold visits to pages that it no longer reaches.
  db.exec(
    `DELETE FROM diff; DELETE FROM visits_${now.slot} WHERE id NOT IN (SELECT id FROM pages_${now.slot} WHERE status NOT NULL OR coalesce(reason, 'listed') IN ('listed', 'duplicate', 'unreachable'))`,
  );
  if (before)
    db.exec(
      `INSERT INTO diff SELECT url, kind, reason, verdict, is_announced(reason, visited) AND verdict ->> 'isByNewDefault' IS NULL FROM (${comparison(now, before)})`,
    );
  const counts = db.prepare('SELECT kind, count(*) FROM diff GROUP BY kind').raw().all() as [string, number][];
  return { added: 0, changed: 0, removed: 0, ...Object.fromEntries(counts) };
}

export function storedDiff(db: Db): Change[] {
  return (db.prepare('SELECT * FROM diff ORDER BY url').all() as ChangeRow[]).map(changeOf);
}

export function diffAgainst(now: Pages, before: UrlList): Change[] {
  return (now.db.prepare(`SELECT * FROM (${comparison(now, before)}) ORDER BY url`).all() as ChangeRow[]).map(changeOf);
}
