// What `--revisit` has learnt about each URL. It is kept from the first run that uses the option.

import type { Db } from './database.ts';
import { rowsById } from './database.ts';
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
  readonly isUnreachable: 0 | 1;
  readonly isInDoubt: 0 | 1;
}

/** Every URL that the run of `pages` visited or carried over. */
export function historyOf({ db, slot }: Pages): Iterable<UrlHistory> {
  return db
    .prepare(`
      SELECT id, coalesce(waited, 0) AS waited, asked_at AS askedAt, coalesce(change_rate, 0) AS changeRate,
        coalesce(lead_rate, 0) AS leadRate, coalesce(children, 0) AS children, depth,
        reason IS 'unreachable' AS isUnreachable, verdict ->> 'failedRuns' NOT NULL AS isInDoubt
      FROM pages_${slot} JOIN visits_${slot} USING (id) LEFT JOIN history USING (id)
      LEFT JOIN (SELECT found_on AS id, count(*) AS children FROM pages_${slot} WHERE reason IS NULL GROUP BY 1) USING (id)`)
    .iterate() as Iterable<UrlHistory>;
}

export function keepsHistory(db: Db): boolean {
  return db.prepare('SELECT 1 FROM history').get() !== undefined;
}

export type UrlRecord = Pick<UrlHistory, 'waited' | 'askedAt' | 'changeRate' | 'leadRate'>;

/** What one run saw of a URL. */
export interface UrlNews {
  readonly isCarried: boolean;
  /** Its content or its verdict. */
  readonly hasChanged: boolean;
  readonly ledToNewPage: boolean;
}

/** Gives each URL that the run of `pages` visited or carried over the record that `next` makes of its old one. */
export function recordHistory(
  { db, slot }: Pages,
  before: Pages | undefined,
  next: (record: UrlRecord, news: UrlNews) => UrlRecord,
): void {
  const old = `pages_${before?.slot ?? slot}`;
  const parentsOfNew = `SELECT found_on FROM pages_${slot} WHERE reason IS NULL AND id NOT IN (SELECT id FROM ${old})`;
  const leads = new Set(db.prepare(parentsOfNew).pluck().iterate());
  const query = `SELECT page.id, page.carried, page.changed OR (old.id NOT NULL AND old.reason IS NOT page.reason),
      coalesce(waited, 0), asked_at, coalesce(change_rate, 0), coalesce(lead_rate, 0)
    FROM pages_${slot} AS page JOIN visits_${slot} USING (id) LEFT JOIN history USING (id) LEFT JOIN ${old} AS old USING (id)
    WHERE page.id > ?`;
  const write = db.prepare('REPLACE INTO history VALUES (?, @waited, @askedAt, @changeRate, @leadRate)');
  type Row = [number, number, number, number, number | null, number, number];
  for (const [id, carried, changed, waited, askedAt, changeRate, leadRate] of rowsById<Row>(db, query)) {
    const news = { isCarried: carried === 1, hasChanged: changed === 1, ledToNewPage: leads.has(id) };
    write.run(id, next({ waited, askedAt, changeRate, leadRate }, news));
  }
  db.exec(`DELETE FROM history WHERE id NOT IN (SELECT id FROM visits_${slot})`);
}
