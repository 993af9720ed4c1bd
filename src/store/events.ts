// The history of a job: a small row for each published run, and a row for each field that a run found changed.
// The rows whose field is `sitemap` are read in listing-changes.ts.

import type { HistoryEvent } from '../core/model.ts';
import type { Db, Statement } from './database.ts';

export type StoredEvent = Omit<HistoryEvent, 'at'>;

/** A page came into the sitemap, changed in it, or left it. */
export interface ListingEvent {
  readonly url: string;
  /** The address in the sitemap, where `transformEntry` gave it another. */
  readonly loc: string | null;
  /**
   * Labels for the page's version before and after the event, made of its fingerprint and own date. Null means that the
   * page is not in the sitemap, and an empty string that its version is unknown.
   */
  readonly before: string | null;
  readonly after: string | null;
  /** Search engines are to hear of it. */
  readonly isAnnounced: boolean;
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

  add(serial: number, event: StoredEvent | ListingEvent): void {
    const { url, before, after } = event;
    this.#insert ??= this.#db.prepare('INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)');
    if ('field' in event) this.#insert.run(serial, url, event.field, before, after, null, null);
    else this.#insert.run(serial, url, 'sitemap', before, after, event.loc, Number(event.isAnnounced));
  }

  /**
   * Deletes pairs of events that cancel out. A sitemap that is loaded as the previous run has the addresses that
   * `transformEntry` wrote, and not the pages' own URLs. So an address that stays seems to be removed, and then added
   * by its page, in one run.
   */
  forgetSeemingMoves(serial: number): void {
    const ofRun = "FROM events WHERE run = @serial AND field = 'sitemap'";
    const moves = `SELECT url, loc ${ofRun} AND before IS NULL AND loc IN (SELECT url ${ofRun} AND before = '')`;
    this.#db
      .prepare(
        `DELETE FROM events WHERE run = @serial AND url IN (SELECT url FROM (${moves}) UNION SELECT loc FROM (${moves}))`,
      )
      .run({ serial });
  }

  /**
   * The unlisted URLs that first appeared in the run `serial`, each with the rowid of the event that records its
   * arrival.
   */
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

  #where(condition: string, value: string | number): HistoryEvent[] {
    const query = `SELECT ${isoTimeOf('runs')} AS at, url, field, before, after FROM events JOIN runs ON serial = run
      WHERE field != 'sitemap' AND ${condition} ORDER BY run, url, events.rowid`;
    return this.#db.prepare(query).all(value) as HistoryEvent[];
  }
}
