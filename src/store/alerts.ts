// The alerts of past runs, a row for each rule and URL.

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
  /** It puts back what an earlier alert was about, so there is nothing to cure. */
  readonly isRepair?: boolean;
  /** What was there before, for a rule that needs it to tell when the harm is cured. */
  readonly before?: { readonly profile?: Profile; readonly rules?: readonly string[] } | undefined;
}

export interface OpenHarm extends Harm {
  readonly row: number;
}

export interface PastHarm extends Omit<Harm, 'before' | 'status'> {
  readonly status: number | null;
  readonly at: string;
  readonly curedAt: string | null;
}

/** What a run found: new harm, and which of the open rows are cured. */
export interface AlertNews {
  readonly harms: readonly Harm[];
  readonly cured: readonly OpenHarm[];
}

export function openHarms(db: Db): OpenHarm[] {
  const query = 'SELECT rowid AS row, rule, url, cause, before FROM alerts WHERE cured_run IS NULL';
  const rows = db.prepare(query).all() as (Omit<OpenHarm, 'before'> & { before: string | null })[];
  return rows.map((row) => ({ ...row, before: row.before === null ? undefined : parseRow(row.before) }));
}

export function recordAlerts(db: Db, serial: number, { harms, cured }: AlertNews): void {
  const cure = db.prepare('UPDATE alerts SET cured_run = ? WHERE rowid = ?');
  for (const { row } of cured) cure.run(serial, row);
  const add = db.prepare('INSERT INTO alerts VALUES (?, ?, ?, ?, ?, ?, ?)');
  for (const { rule, url, cause, status, before, isRepair } of harms)
    add.run(serial, rule, url, cause, before && JSON.stringify(before), isRepair ? serial : null, status);
}

/** Those of a run and of the runs after it, the oldest first. */
export function harmsFrom(db: Db, serial: number): PastHarm[] {
  const query = `SELECT ${isoTimeOf('seen')} AS at, rule, url, cause, status, ${isoTimeOf('cured')} AS curedAt
    FROM alerts JOIN runs AS seen ON seen.serial = run LEFT JOIN runs AS cured ON cured.serial = cured_run
    WHERE run >= ? ORDER BY alerts.rowid`;
  return db.prepare(query).all(serial) as PastHarm[];
}
