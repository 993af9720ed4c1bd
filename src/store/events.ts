// The history of a job: a small row for each published run, and a row for each field that a run found changed.
// The rows whose field is `sitemap` are read in listing-changes.ts.

import type { HistoryEvent } from '../core/model.ts';
import type { Db, Statement } from './database.ts';

/** What stands behind a new verdict. */
export interface VerdictFacts {
  /** The HTTP error that the URL answered with. */
  readonly status?: number | null | undefined;
  /** The URL that stands in its place. One on the same origin is only a path, which stays true when the site moves. */
  readonly target?: string | null | undefined;
}

export type StoredEvent = Omit<HistoryEvent, 'at'> & VerdictFacts;

export interface DetailedEvent extends HistoryEvent, VerdictFacts {
  /** The page is listed now, and had left the sitemap in an earlier run. */
  readonly isReturn?: boolean;
}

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
    this.#insert ??= this.#db.prepare(
      'INSERT INTO events (run, url, field, before, after, loc, is_announced, status, target) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    );
    if ('field' in event)
      this.#insert.run(serial, url, event.field, before, after, null, null, event.status, event.target);
    else this.#insert.run(serial, url, 'sitemap', before, after, event.loc, Number(event.isAnnounced), null, null);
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

  /** The URLs whose latest verdict event says that a run newly met them and did not list them, each with that event's place. */
  unlistedArrivals(): Map<string, { readonly row: number; readonly run: number }> {
    const query = `SELECT url, row, run FROM (SELECT url, max(rowid) AS row, run, before, after FROM events WHERE field = 'verdict' GROUP BY url)
      WHERE before IS NULL AND after != 'listed'`;
    const rows = this.#db.prepare(query).all() as { url: string; row: number; run: number }[];
    return new Map(rows.map((arrival) => [arrival.url, arrival]));
  }

  remove(row: number): void {
    this.#db.prepare('DELETE FROM events WHERE rowid = ?').run(row);
  }

  /** Forgets the runs before a time, with their events and the alerts that they closed. An open alert is never forgotten. */
  forgetBefore(atMs: number): void {
    this.#db.prepare('DELETE FROM refused_runs WHERE at < ?').run(atMs);
    const last = this.#db.prepare('SELECT max(serial) FROM runs WHERE at < ?').pluck().get(atMs);
    if (last === null) return;
    for (const rows of ['events WHERE run', 'alerts WHERE cured_run', 'runs WHERE serial'])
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

  /** As `from`, with what is known of each new verdict. */
  detailedFrom(serial: number): DetailedEvent[] {
    const query = "SELECT url, min(run) FROM events WHERE field = 'verdict' AND before = 'listed' GROUP BY url";
    const firstLeft = new Map(this.#db.prepare(query).raw().all() as [string, number][]);
    const rows = this.#where<DetailedEvent & { run: number }>('run >= ?', serial, ', run, status, target');
    return rows.map(({ run, status, target, ...event }) => {
      if (event.field !== 'verdict') return event;
      return {
        ...event,
        status,
        target,
        isReturn: event.after === 'listed' && (firstLeft.get(event.url) ?? run) < run,
      };
    });
  }

  of(url: string): HistoryEvent[] {
    return this.#where('url = ?', url);
  }

  #where<Row = HistoryEvent>(condition: string, value: string | number, moreColumns = ''): Row[] {
    const query = `SELECT ${isoTimeOf('runs')} AS at, url, field, before, after${moreColumns} FROM events JOIN runs ON serial = run
      WHERE field != 'sitemap' AND ${condition} ORDER BY run, url, events.rowid`;
    return this.#db.prepare(query).all(value) as Row[];
  }
}
