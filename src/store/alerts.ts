// The alerts of past runs, a row for each rule and URL.

import type { Closure } from '../core/model.ts';
import type { Profile } from '../core/outcome.ts';
import type { Db } from './database.ts';
import { parseRow } from './database.ts';
import { isoTimeOf } from './events.ts';

/** One URL for which a rule fired. */
export interface Harm {
  readonly rule: string;
  readonly url: string;
  /** In words, for display only. */
  readonly cause: string;
  /** Set where the cause is that the URL itself answers with this HTTP error. */
  readonly status?: number | undefined;
  /** The path of the lost page that had the only links to this one. */
  readonly behind?: string | undefined;
  /** It is told once, and leaves nothing to cure. */
  readonly isNews?: boolean;
  /** What was there before, for a rule that needs it to tell when the harm is cured. */
  readonly before?:
    | { readonly profile?: Profile; readonly robotsText?: string; readonly barringLines?: readonly string[] }
    | undefined;
}

export interface OpenHarm extends Harm {
  readonly row: number;
}

export interface ClosedHarm extends OpenHarm {
  readonly closedAs: Closure;
}

export interface PastHarm extends Pick<Harm, 'rule' | 'url' | 'cause'> {
  readonly run: number;
  readonly status: number | null;
  readonly at: string;
  readonly curedAt: string | null;
  readonly closedAs: Closure | null;
}

/** What a run found: new harm, the rows that it closes, and those that stay open, with their present cause. */
export interface AlertNews {
  readonly harms: readonly Harm[];
  readonly closed: readonly ClosedHarm[];
  readonly stillOpen: readonly OpenHarm[];
}

type OpenRow = Pick<OpenHarm, 'row' | 'rule' | 'url' | 'cause'> &
  Record<'before' | 'behind', string | null> & { status: number | null };

export function openHarms(db: Db): OpenHarm[] {
  const query = 'SELECT rowid AS row, rule, url, cause, status, behind, before FROM alerts WHERE cured_run IS NULL';
  return (db.prepare(query).all() as OpenRow[]).map((row) => ({
    ...row,
    status: row.status ?? undefined,
    behind: row.behind ?? undefined,
    before: row.before === null ? undefined : parseRow(row.before),
  }));
}

/** Call it once the run has its row in `runs`. */
export function recordAlerts(db: Db, serial: number, { harms, closed, stillOpen }: AlertNews): void {
  const close = db.prepare('UPDATE alerts SET cured_run = ?, closed_as = ?, before = NULL WHERE rowid = ?');
  for (const { row, closedAs } of closed) close.run(serial, closedAs, row);
  const update = db.prepare('UPDATE alerts SET cause = ?, status = ?, behind = ? WHERE rowid = ?');
  for (const { row, cause, status, behind } of stillOpen) update.run(cause, status, behind, row);
  const add = db.prepare(`INSERT INTO alerts (run, at, rule, url, cause, status, behind, before, cured_run, closed_as)
    SELECT serial, at, ?, ?, ?, ?, ?, ?, ?, ? FROM runs WHERE serial = ?`);
  for (const { rule, url, cause, status, behind, before, isNews } of harms)
    add.run(
      [rule, url, cause, status, behind, before && JSON.stringify(before)],
      isNews ? [serial, 'news'] : [null, null],
      serial,
    );
}

/** Those that were open at some time from a run on, however old they are. The oldest first. */
export function harmsFrom(db: Db, serial: number): PastHarm[] {
  const query = `SELECT run, ${isoTimeOf('alerts')} AS at, rule, url, cause, status, ${isoTimeOf('cured')} AS curedAt, closed_as AS closedAs
    FROM alerts LEFT JOIN runs AS cured ON cured.serial = cured_run
    WHERE cured_run IS NULL OR (cured_run >= ? AND closed_as != 'news') ORDER BY alerts.rowid`;
  return db.prepare(query).all(serial) as PastHarm[];
}
