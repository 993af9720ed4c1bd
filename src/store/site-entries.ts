// The URLs that a site's own sitemaps name. A run gathers them in a temporary table, and each slot keeps what the next run needs.

import type { ExtensionName, Extensions } from '../core/entry.ts';
import type { Db, Statement } from './database.ts';
import { parseRow, rowsById } from './database.ts';
import type { Pages } from './pages.ts';

/** One file of the site's own sitemaps. */
export interface SitemapRecord {
  /** Its public URL. A file that was found only in `--out` has none. */
  readonly address?: string | undefined;
  /** The address of the index that names it. */
  readonly index?: string | undefined;
  readonly extensions: readonly ExtensionName[];
  /** Our file has taken its place, so only this record is left of it. */
  readonly isTakenOver?: true | undefined;
}

/** What is known of a URL that such a sitemap names. */
export interface SiteEntry {
  /** The place of that file in the run's list of records. */
  readonly sitemap: number;
  /** A crawl starts from it where no link leads there. What a run keeps has this only for the pages that needed it, having no link. */
  readonly isStartingPoint?: true | undefined;
  /** After a run, only those that the page itself does not give. */
  readonly extensions?: Extensions | undefined;
}

interface KeepRules {
  /** The records whose URLs are kept although the crawl did not meet them. */
  readonly keptUnmet: readonly number[];
  /** Whether a URL that answers 404 or 410 is kept. It may not ask the state. */
  keepsGone(id: number): boolean;
  /** The previous run's entries. They give the date of an entry that has none now, as when its file could not be read. */
  readonly earlier: SiteEntries | undefined;
  /** Their dates have moved, and they are still to be requested. No date is kept for them, so that it moves again in the next run. */
  readonly stillToRequest: readonly number[];
  /** Picks what a page does not give by itself. */
  extensionsToKeep(id: number, extensions: Extensions): Extensions | undefined;
}

type Row = [id: number, sitemap: number, isStartingPoint: number, extensions: string | null];

const COLUMNS = 'id, sitemap, is_starting_point, extensions';

const MERGING = `ON CONFLICT DO UPDATE SET sitemap = iif(?, excluded.sitemap, sitemap), lastmod = coalesce(lastmod, excluded.lastmod),
  extensions = coalesce(json_patch(excluded.extensions, extensions), extensions, excluded.extensions)`;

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

  /** An empty table for the run at hand. A `waiting` one may have a URL once for each file. */
  static gathering(db: Db, kind: 'read' | 'waiting' = 'read'): SiteEntries {
    const table = `site_entries_${kind}`;
    const key = kind === 'read' ? 'id' : 'sitemap, id';
    db.exec(`CREATE TEMP TABLE IF NOT EXISTS ${table} (id INTEGER, sitemap, is_starting_point, extensions, lastmod, PRIMARY KEY (${key}));
      DELETE FROM ${table}`);
    return new SiteEntries(db, table);
  }

  /** A URL that is named twice gets the extensions of both entries. It belongs to the first file, unless the second `takesOver`. */
  add(
    id: number,
    entry: SiteEntry,
    { lastmod, takesOver }: { lastmod?: string | undefined; takesOver?: boolean | undefined },
  ): void {
    const { sitemap, isStartingPoint, extensions } = entry;
    this.#insert ??= this.#db.prepare(`INSERT INTO ${this.table} VALUES (?, ?, ?, ?, ?) ${MERGING}`);
    const json = extensions && JSON.stringify(extensions);
    this.#insert.run(id, sitemap, isStartingPoint ? 1 : 0, json, lastmod, takesOver ? 1 : 0);
  }

  /** Adds the entries that one file has in another table, as those of the record `sitemap`. */
  takeFrom({ table }: SiteEntries, file: number, sitemap: number, takesOver: boolean): void {
    const rows = `SELECT id, ?, is_starting_point, extensions, lastmod FROM ${table} WHERE sitemap = ?`;
    this.#db.prepare(`INSERT INTO ${this.table} ${rows} ${MERGING}`).run(sitemap, file, takesOver ? 1 : 0);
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

  /** How many of the URLs that both tables name have a date here, and the ids of those whose date is another in `earlier`. */
  compareDates(earlier: SiteEntries): { dated: number; moved: number[] } {
    const dated = `FROM ${this.table} AS entry JOIN ${earlier.table} AS old USING (id) WHERE entry.lastmod NOT NULL`;
    return {
      dated: this.#db.prepare(`SELECT count(*) ${dated}`).pluck().get() as number,
      moved: this.#db.prepare(`SELECT id ${dated} AND entry.lastmod IS NOT old.lastmod`).pluck().all() as number[],
    };
  }

  /** Copies into the slot of a run that has its verdicts the entries that later runs can use. */
  keepFor(pages: Pages, { keptUnmet, keepsGone, earlier = this, stillToRequest, extensionsToKeep }: KeepRules): void {
    const { table } = SiteEntries.of(pages);
    this.#db.function('keeps_gone', (id) => Number(keepsGone(id as number)));
    this.#db.exec(`DELETE FROM ${table};
      INSERT INTO ${table} SELECT id, sitemap, is_starting_point AND found_on IS NULL, NULL,
        iif(id IN (${stillToRequest}), NULL, coalesce(entry.lastmod, (SELECT lastmod FROM ${earlier.table} WHERE id = entry.id)))
      FROM ${this.table} AS entry LEFT JOIN pages_${pages.slot} AS page USING (id)
      WHERE iif(page.id IS NULL, sitemap IN (${keptUnmet}), coalesce(status, 0) NOT IN (404, 410) OR keeps_gone(id))`);
    const update = this.#db.prepare(`UPDATE ${table} SET extensions = ? WHERE id = ?`);
    for (const [id, { extensions = {} }] of this.each('with extensions')) {
      const kept = extensionsToKeep(id, extensions);
      if (kept) update.run(JSON.stringify(kept), id);
    }
  }
}
