// The dates of a run's listed pages, and the fingerprints that they are decided from.

import type { LastmodSource } from '../core/model.ts';
import type { Db, Statement } from './database.ts';
import type { StoredVersion } from './page-pairs.ts';
import type { Pages } from './pages.ts';
import type { Slot } from './schema.ts';

interface Dating {
  readonly lastmod: string | null;
  readonly source: LastmodSource;
  readonly hasChanged: boolean;
  /** As in `StoredVersion`. */
  readonly hasUnconfirmedChange: boolean;
}

export class PageDates {
  readonly #db: Db;
  readonly #slot: Slot;
  readonly #table: string;
  #setDate: Statement | undefined;
  #setFingerprint: Statement | undefined;
  #keepVersion: Statement | undefined;

  constructor({ db, slot }: Pages) {
    this.#db = db;
    this.#slot = slot;
    this.#table = `pages_${slot}`;
  }

  set(id: number, { lastmod, source, hasChanged, hasUnconfirmedChange }: Dating): void {
    this.#setDate ??= this.#update('lastmod = ?, lastmod_source = ?, changed = ?, held = ?');
    this.#setDate.run(lastmod, source, Number(hasChanged), Number(hasUnconfirmedChange), id);
  }

  sourceOf(id: number): LastmodSource {
    const query = `SELECT coalesce(lastmod_source, iif(lastmod IS NULL, 'none', 'earlier-run')) FROM ${this.#table} WHERE id = ?`;
    return this.#db.prepare(query).pluck().get(id) as LastmodSource;
  }

  setFingerprint(id: number, fingerprint: string): void {
    this.#setFingerprint ??= this.#update('fingerprint = ?');
    this.#setFingerprint.run(fingerprint, id);
  }

  /** Gives a stale copy the fingerprint and the own date of the page's latest version. */
  keepVersion(id: number, version: Pick<StoredVersion, 'fingerprint' | 'ownDate' | 'staleRuns'>): void {
    this.#keepVersion ??= this.#update('fingerprint = ?, own_date = ?, stale_runs = ?');
    this.#keepVersion.run(version.fingerprint, version.ownDate, version.staleRuns, id);
  }

  /** Forgets each own date that stands outside any article, and that over half of the listed pages which were asked for share. */
  dropSharedOutsideArticles(): void {
    const asked = `FROM ${this.#table} WHERE reason IS NULL AND NOT carried`;
    this.#db.exec(`UPDATE ${this.#table} AS page SET own_date = NULL
      WHERE own_date IN (SELECT own_date ${asked} GROUP BY own_date HAVING count(*) > max(1, (SELECT count(*) ${asked}) / 2))
        AND (SELECT facts ->> '$.outcome.content.isDatedOutsideArticle' FROM visits_${this.#slot} WHERE id = page.id)`);
  }

  /** A page that was not asked for has the own date that the run before believed. */
  keepOwnDatesOfCarried({ slot }: Pages): void {
    this.#db.exec(`UPDATE ${this.#table} AS page SET own_date = old.own_date FROM pages_${slot} AS old
      WHERE page.carried AND page.reason IS NULL AND old.id = page.id AND old.reason IS NULL AND old.own_date IS NOT page.own_date`);
  }

  #update(columns: string): Statement {
    return this.#db.prepare(`UPDATE ${this.#table} SET ${columns} WHERE id = ?`);
  }
}
