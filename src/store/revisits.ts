// What a run's plan of requests is made from, and the record of when each URL was last requested. That record is kept from
// the first run that has `--revisit` or carries a URL over.

import type { CarriedOver } from '../core/model.ts';
import { Column } from './column.ts';
import { rowsById } from './database.ts';
import { HAS_FAILED, type Pages } from './pages.ts';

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

/** For each URL, how many runs have carried it over since it was last requested. */
export function waitsOf({ db }: Pages): Column {
  const waits = new Column();
  for (const [id, waited] of rowsById<[number, number]>(db, 'SELECT id, waited FROM history WHERE waited AND id > ?'))
    waits.set(id, waited);
  return waits;
}

/** A URL with a query that a run visited or carried over. */
export interface QueryUrl {
  readonly id: number;
  readonly url: string;
  readonly status: number | null;
  readonly isListed: boolean;
  /** It gave no answer, or an error other than 404 or 410. */
  readonly hasFailed: boolean;
  readonly isStartingPoint: boolean;
}

export function* queryUrlsOf({ db, slot }: Pages): Generator<QueryUrl> {
  const query = `SELECT id, url, status, reason IS NULL, ${HAS_FAILED}, found_on IS NULL FROM pages_${slot} JOIN urls USING (id)
    WHERE instr(url, '?') AND id IN (SELECT id FROM visits_${slot}) AND id > ?`;
  for (const [id, url, status, ...flags] of rowsById<[number, string, number | null, ...number[]]>(db, query))
    yield { id, url, status, isListed: flags[0] === 1, hasFailed: flags[1] === 1, isStartingPoint: flags[2] === 1 };
}

/** The URLs from which the run followed links without having found them by one. */
export function startingPointsOf({ db, slot }: Pages): number[] {
  const query = `SELECT id FROM pages_${slot} WHERE found_on IS NULL AND reason IS NOT 'unlinked'`;
  return db.prepare(query).pluck().all() as number[];
}

/** The listed pages that a link leads to, the nearest to the start first. */
export function linkedListedIdsOf({ db, slot }: Pages): number[] {
  const query = `SELECT id FROM pages_${slot} WHERE reason IS NULL AND found_on NOT NULL ORDER BY depth, id`;
  return db.prepare(query).pluck().all() as number[];
}

/** A URL whose verdict differs between two runs. `targets` are the URLs that the two verdicts name. */
export interface MovedVerdict {
  readonly id: number;
  readonly isListed: boolean;
  readonly targets: readonly string[];
}

export function movedVerdictsOf({ db, slot }: Pages, before: Pages): MovedVerdict[] {
  const query = `SELECT id, page.reason IS NULL, page.verdict ->> 'target' AS target, old.verdict ->> 'target' AS old_target
    FROM pages_${slot} AS page JOIN pages_${before.slot} AS old USING (id) WHERE page.reason IS NOT old.reason OR target IS NOT old_target`;
  const rows = db.prepare(query).raw().all() as [number, number, ...(string | null)[]][];
  return rows.map(([id, isListed, ...targets]) => ({
    id,
    isListed: isListed === 1,
    targets: targets.filter((url) => url !== null),
  }));
}

/** Call it before the run of `pages` is recorded. `lastRunMs` is the time of the run before. */
export function carriedOverIn({ db, slot }: Pages, lastRunMs: number): CarriedOver {
  const query = `SELECT count(*), max(coalesce(waited, 0)) + 1, min(coalesce(asked_at, ?))
    FROM pages_${slot} LEFT JOIN history USING (id) WHERE carried`;
  const [urls, runs, askedMs] = db.prepare(query).raw().get(lastRunMs) as [number, number, number];
  return { urls, oldest: urls > 0 ? { runs, askedAt: new Date(askedMs).toISOString() } : null };
}

/** When a URL was last requested, or undefined if the run of `pages` has no visit to it. `runMs` is the time of that run. */
export function askedAtOf({ db, slot }: Pages, id: number, runMs: number, lastRunMs: number): number | undefined {
  const query = `SELECT iif(carried, coalesce(asked_at, ?), ?) FROM pages_${slot} JOIN visits_${slot} USING (id)
    LEFT JOIN history USING (id) WHERE id = ?`;
  return db.prepare(query).pluck().get(lastRunMs, runMs, id) as number | undefined;
}

export function needsHistory({ db, slot }: Pages): boolean {
  return db.prepare(`SELECT 1 FROM history UNION ALL SELECT 1 FROM pages_${slot} WHERE carried`).get() !== undefined;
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
