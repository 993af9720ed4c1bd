// The URLs that a site's own sitemaps name. A run gathers them in a temporary table, and each slot keeps what the next run needs.

import type { ExtensionName, Extensions } from '../entry.ts';
import type { Db, Statement } from './database.ts';
import { parseRow, rowsById } from './database.ts';
import type { Pages } from './pages.ts';
import { siteEntriesTable } from './schema.ts';

/** One of the site's own sitemaps, with all its parts. */
export interface SitemapRecord {
  /** Its public URL. A file that was found only in `--out` has none. */
  readonly address?: string | undefined;
  readonly extensions: readonly ExtensionName[];
  /** Our file has taken its place, so only this record is left of it. */
  readonly isTakenOver?: true | undefined;
}

/** What is known of a URL that such a sitemap names. */
export interface SiteEntry {
  /** The place of that sitemap in the run's list of records. */
  readonly sitemap: number;
  /** A crawl starts from it where no link leads there. After a run, this is set only for the pages that had no link. */
  readonly isStartingPoint?: true | undefined;
  /** After a run, only those that the page itself does not give. */
  readonly extensions?: Extensions | undefined;
}

type Row = [id: number, sitemap: number, isStartingPoint: number, extensions: string | null];

const COLUMNS = 'id, sitemap, is_starting_point, extensions';

export function siteEntryOf([, sitemap, isStartingPoint, json]: Row): SiteEntry {
  return {
    sitemap,
    isStartingPoint: isStartingPoint ? true : undefined,
    extensions: json ? parseRow(json) : undefined,
  };
}

export class SiteEntries {
  readonly table: string;
  readonly #db: Db;
  #insert: Statement | undefined;
  #select: Statement | undefined;

  private constructor(db: Db, table: string) {
    this.#db = db;
    this.table = table;
  }

  /** Those that the run of `pages` keeps. */
  static of({ db, slot }: Pages): SiteEntries {
    return new SiteEntries(db, `site_entries_${slot}`);
  }

  /** An empty table for the run at hand, which also holds each entry's date. */
  static gathering(db: Db): SiteEntries {
    const table = 'site_entries_read';
    db.exec(
      `DROP TABLE IF EXISTS temp.${table}; ${siteEntriesTable(`temp.${table}`)}; ALTER TABLE ${table} ADD lastmod`,
    );
    return new SiteEntries(db, table);
  }

  /** The first sitemap to name a URL keeps it. */
  add(id: number, { sitemap, isStartingPoint, extensions }: SiteEntry, lastmod?: string): void {
    this.#insert ??= this.#db.prepare(
      `INSERT INTO ${this.table} VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET lastmod = coalesce(lastmod, excluded.lastmod)`,
    );
    this.#insert.run(id, sitemap, isStartingPoint ? 1 : 0, extensions && JSON.stringify(extensions), lastmod);
  }

  get(id: number): SiteEntry | undefined {
    this.#select ??= this.#db.prepare(`SELECT ${COLUMNS} FROM ${this.table} WHERE id = ?`).raw();
    const row = this.#select.get(id) as Row | undefined;
    return row && siteEntryOf(row);
  }

  *each(which: 'all' | 'with extensions' = 'all'): Generator<[id: number, entry: SiteEntry]> {
    const condition = which === 'all' ? 'true' : 'extensions NOT NULL';
    for (const row of rowsById<Row>(this.#db, `SELECT ${COLUMNS} FROM ${this.table} WHERE ${condition} AND id > ?`))
      yield [row[0], siteEntryOf(row)];
  }

  ids(which: 'all' | 'starting points'): number[] {
    const condition = which === 'all' ? 'true' : 'is_starting_point';
    return this.#db.prepare(`SELECT id FROM ${this.table} WHERE ${condition}`).pluck().all() as number[];
  }

  forget(sitemap: number): void {
    this.#db.prepare(`DELETE FROM ${this.table} WHERE sitemap = ?`).run(sitemap);
  }

  /**
   * Copies the entries into the slot of a run that has its verdicts, without those of the pages that are gone. A crawl that was
   * cut short also keeps those of the URLs that it did not meet. `extensionsToKeep` picks what a page does not give by itself.
   */
  keepFor(
    pages: Pages,
    isCutShort: boolean,
    extensionsToKeep: (id: number, extensions: Extensions) => Extensions | undefined,
  ): void {
    const { table } = SiteEntries.of(pages);
    this.#db.exec(`DELETE FROM ${table};
      INSERT INTO ${table} SELECT id, sitemap, is_starting_point AND found_on IS NULL, NULL
      FROM ${this.table} LEFT JOIN pages_${pages.slot} AS page USING (id)
      WHERE iif(page.id IS NULL, ${isCutShort}, coalesce(status, 0) NOT IN (404, 410))`);
    const update = this.#db.prepare(`UPDATE ${table} SET extensions = ? WHERE id = ?`);
    for (const [id, { extensions = {} }] of this.each('with extensions')) {
      const kept = extensionsToKeep(id, extensions);
      if (kept) update.run(JSON.stringify(kept), id);
    }
  }
}
