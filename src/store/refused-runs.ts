// The runs that were refused or that failed. They have no serial, since they published nothing.

import type { RefusedRun } from '../core/model.ts';
import { type Db, parseRow } from './database.ts';
import { isoTimeOf } from './events.ts';

export interface StoredRefusal extends RefusedRun {
  /** The serial of the run that was the published one at the time, or 0. */
  readonly afterRun: number;
}

export function addRefusedRun(db: Db, { at, afterRun, code, message, losses }: StoredRefusal): void {
  db.prepare('INSERT INTO refused_runs VALUES (?, ?, ?, ?, ?)').run(
    Date.parse(at),
    afterRun,
    code,
    message,
    JSON.stringify(losses),
  );
}

/** The oldest first. */
export function refusedRunsIn(db: Db): StoredRefusal[] {
  const query = `SELECT ${isoTimeOf('refused_runs')} AS at, after_run AS afterRun, code, message, losses FROM refused_runs ORDER BY rowid`;
  const rows = db.prepare(query).all() as (Omit<StoredRefusal, 'losses'> & { losses: string })[];
  return rows.map((row) => ({ ...row, losses: parseRow(row.losses) }));
}
