// Loads a run that the state did not make, from `--dates` or from a sitemap, into a slot like the state's own two.
// The slot lasts only while the state is open, so a run that is refused leaves the state as it was.

import type { Statement } from './database.ts';
import { type DatedPage, isListedLine } from './dated-pages.ts';
import { Pages } from './pages.ts';
import { SLOT_TABLES } from './schema.ts';
import type { State } from './state.ts';
import { type StoredVisit, Visits } from './visits.ts';

const SLOT = 2;

export class ImportedRun {
  readonly pages: Pages;
  readonly #state: State;
  readonly #visits: Visits;
  readonly #insert: Readonly<Record<'page' | 'former' | 'named', Statement>>;

  constructor(state: State) {
    const { db } = state;
    for (const table of SLOT_TABLES) {
      const sql = db.prepare('SELECT sql FROM sqlite_schema WHERE name = ?').pluck().get(`${table}_0`) as string;
      db.exec(
        `DROP TABLE IF EXISTS temp.${table}_${SLOT}; CREATE TEMP TABLE ${table}_${SLOT} ${sql.slice(sql.indexOf('('))}`,
      );
    }
    this.#state = state;
    this.pages = new Pages(db, SLOT);
    this.#visits = new Visits(db, SLOT);
    this.#insert = {
      page: db.prepare(`REPLACE INTO pages_${SLOT} (id, depth, reason, verdict, held, stale_runs, fingerprint, lastmod, own_date, young_date, loc)
        VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?)`),
      former: db.prepare(`REPLACE INTO former_${SLOT} VALUES (?, ?, ?, ?, ?, ?, ?, ?)`),
      named: db.prepare(`REPLACE INTO site_entries_${SLOT} VALUES (?, ?, ?, ?, NULL)`),
    };
  }

  /** Adds the URLs of a sitemap as listed pages, with no fingerprint or dates. */
  addUrls(urls: Iterable<string>): void {
    this.#state.atomically(() => {
      for (const url of urls) this.#addLine(this.#state.urls.idOf(url), { url });
    });
  }

  add(lines: Iterable<DatedPage>): void {
    this.#state.atomically(() => {
      for (const line of lines) this.#addLine(this.#state.urls.idOf(line.url), line);
    });
  }

  #addLine(id: number, line: DatedPage): void {
    const { fingerprint, failedRuns, accepted, replaced, unreachableRuns, leftOutAt, named } = line;
    const values = [fingerprint, line.lastmod, line.ownDate, line.youngDate, line.loc];
    const doubt = { isAccepted: accepted, isReplaced: replaced };
    if (leftOutAt) this.#insert.former.run(id, Date.parse(leftOutAt), line.unlinked ? 1 : 0, values);
    if (named) {
      const extensions = named.extensions && JSON.stringify(named.extensions);
      this.#insert.named.run(id, named.sitemap, named.isStartingPoint ? 1 : 0, extensions);
    }
    if (unreachableRuns) {
      this.#insert.page.run(id, 'unreachable', null, 0, 0, values);
      this.#addVisit(id, { kind: 'unreachable', status: 0, responseMs: 0 }, { status: 0, runs: unreachableRuns });
    } else if (isListedLine(line)) {
      const verdict = failedRuns || accepted ? JSON.stringify({ failedRuns, ...doubt }) : null;
      this.#insert.page.run(id, null, verdict, line.held ? 1 : 0, line.staleRuns ?? 0, values);
      if (fingerprint === undefined) return;
      // Make up a visit from the line. If the page fails in this run, its grace uses that visit to keep it listed with
      // its dates.
      const content = {
        digest: line.url,
        fingerprint,
        textHash: 0,
        passages: line.passages ?? line.titleHash,
        modified: line.ownDate ? [line.ownDate] : undefined,
      };
      const grace = failedRuns ? { status: 0, runs: failedRuns, ...doubt } : undefined;
      this.#addVisit(
        id,
        { kind: 'page', status: 200, responseMs: 0, content },
        grace,
        line.passages ? true : undefined,
      );
    }
  }

  #addVisit(id: number, outcome: StoredVisit['outcome'], grace: StoredVisit['grace'], isRestless?: true): void {
    this.#visits.put(id, {
      outcome,
      grace,
      isRestless,
      readAt: 0,
      links: { follow: [], nofollow: [] },
      hasUnknownLinks: true,
    });
  }
}
