// The history of a job: a small row for each published run, and a row for each field that a run found changed.

import type { HistoryEvent } from '../core/model.ts';
import type { Db, Statement } from './database.ts';

export interface StoredEvent extends Omit<HistoryEvent, 'at'> {
  /**
   * Set on one event of each page that its run added, changed or removed: a mark of the version that the sitemap had before and
   * after, or null where it had none. The net change of a period is read from the first and the last of these.
   */
  readonly listed?: readonly [before: string | null, after: string | null];
}

export interface PastRun {
  readonly serial: number;
  readonly at: string;
  readonly listed: number;
}

/** SQL for the time of a row of `runs`. */
export const isoTimeOf = (run: string): string => `strftime('%Y-%m-%dT%H:%M:%fZ', ${run}.at / 1000.0, 'unixepoch')`;

export class Events {
  readonly #db: Db;
  #insert: Statement | undefined;

  constructor(db: Db) {
    this.#db = db;
  }

  addRun(serial: number, atMs: number, listed: number): void {
    this.#db.prepare('REPLACE INTO runs VALUES (?, ?, ?)').run(serial, atMs, listed);
  }

  add(serial: number, { url, field, before, after, listed = [null, null] }: StoredEvent): void {
    this.#insert ??= this.#db.prepare('INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)');
    this.#insert.run(serial, url, field, before, after, ...listed);
  }

  /** The URLs that a run met and did not list, and that the run before had not met, each with the row that says so. */
  unlistedArrivals(serial: number): Map<string, number> {
    const query = `SELECT url, rowid FROM events WHERE run = ? AND field = 'verdict' AND before IS NULL AND after != 'listed'`;
    return new Map(this.#db.prepare(query).raw().all(serial) as [string, number][]);
  }

  remove(row: number): void {
    this.#db.prepare('DELETE FROM events WHERE rowid = ?').run(row);
  }

  /** Forgets the runs before a time, with their events and alerts. */
  forgetBefore(atMs: number): void {
    const last = this.#db.prepare('SELECT max(serial) FROM runs WHERE at < ?').pluck().get(atMs);
    if (last === null) return;
    for (const rows of ['events WHERE run', 'alerts WHERE run', 'runs WHERE serial'])
      this.#db.prepare(`DELETE FROM ${rows} <= ?`).run(last);
  }

  /** The oldest first. */
  runs(): PastRun[] {
    return this.#db
      .prepare(`SELECT serial, ${isoTimeOf('runs')} AS at, listed FROM runs ORDER BY serial`)
      .all() as PastRun[];
  }

  /** The events of a run and of those after it, the oldest first. */
  from(serial: number): HistoryEvent[] {
    return this.#where('run >= ?', serial);
  }

  of(url: string): HistoryEvent[] {
    return this.#where('url = ?', url);
  }

  /** By URL, in order: the mark of the version that was listed before a run, and that of the one listed now. */
  listedVersionsFrom(serial: number): Map<string, [before: string | null, after: string | null]> {
    const query = `SELECT url, listed_before, listed_after FROM events
      WHERE run >= ? AND coalesce(listed_before, listed_after) NOT NULL ORDER BY url, run`;
    const versions = new Map<string, [string | null, string | null]>();
    for (const row of this.#db.prepare(query).raw().iterate(serial)) {
      const [url, before, after] = row as [string, string | null, string | null];
      versions.set(url, [(versions.get(url) ?? [before])[0], after]);
    }
    return versions;
  }

  #where(condition: string, value: string | number): HistoryEvent[] {
    const query = `SELECT ${isoTimeOf('runs')} AS at, url, field, before, after FROM events JOIN runs ON serial = run
      WHERE ${condition} ORDER BY run, url, events.rowid`;
    return this.#db.prepare(query).all(value) as HistoryEvent[];
  }
}
