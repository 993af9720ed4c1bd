// What `--revisit` has learnt about each URL. It is kept from the first run that uses the option.
import type { Db } from './database.ts';
import type { Pages } from './pages.ts';

export interface UrlHistory {
  readonly id: number;
  /** How many runs have carried it over since it was last asked for. */
  readonly waited: number;
  /** When that was. Null where it was the last run, which kept no history. */
  readonly askedAt: number | null;
  /** In what share of its recent visits it had changed, and had led to a new page. */
  readonly changeRate: number;
  readonly leadRate: number;
  /** How many listed pages were found on it. */
  readonly children: number;
  readonly depth: number;
  readonly hasFailed: 0 | 1;
}

/** Every URL that the run of `pages` visited or carried over. */
export function historyOf({ db, slot }: Pages): Iterable<UrlHistory> {
  return db
    .prepare(`
      SELECT id, coalesce(waited, 0) AS waited, asked_at AS askedAt, coalesce(change_rate, 0) AS changeRate,
        coalesce(lead_rate, 0) AS leadRate, coalesce(children, 0) AS children, depth,
        reason IS 'unreachable' OR verdict ->> 'failedRuns' NOT NULL AS hasFailed
      FROM pages_${slot} JOIN visits_${slot} USING (id) LEFT JOIN history USING (id)
      LEFT JOIN (SELECT found_on AS id, count(*) AS children FROM pages_${slot} WHERE reason IS NULL GROUP BY 1) USING (id)
      WHERE reason IS NOT 'unlinked'`)
    .iterate() as Iterable<UrlHistory>;
}

export function keepsHistory(db: Db): boolean {
  return db.prepare('SELECT 1 FROM history').get() !== undefined;
}

/** Each visit counts half for the rate of change, and a fifth for that of new pages, which are rarer. */
export function recordHistory({ db, slot }: Pages, before: Pages | undefined, nowMs: number, lastRunMs: number): void {
  const old = `pages_${before?.slot ?? slot}`;
  db.prepare(`
    WITH leads AS MATERIALIZED (
      SELECT DISTINCT found_on AS id FROM pages_${slot} WHERE reason IS NULL AND id NOT IN (SELECT id FROM ${old})
    )
    REPLACE INTO history
    SELECT page.id, iif(page.carried, coalesce(waited, 0) + 1, 0), iif(page.carried, coalesce(asked_at, @lastRunMs), @nowMs),
      iif(page.carried, change_rate, coalesce(change_rate, 0) / 2 + (page.changed OR (old.id NOT NULL AND old.reason IS NOT page.reason)) / 2.0),
      iif(page.carried, lead_rate, coalesce(lead_rate, 0) * 0.8 + (leads.id NOT NULL) * 0.2)
    FROM pages_${slot} AS page JOIN visits_${slot} USING (id) LEFT JOIN history USING (id) LEFT JOIN leads USING (id)
    LEFT JOIN ${old} AS old USING (id)`).run({ nowMs, lastRunMs });
  db.exec(`DELETE FROM history WHERE id NOT IN (SELECT id FROM visits_${slot})`);
}
