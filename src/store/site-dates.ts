import type { Db, Statement } from './database.ts';
import type { Pages } from './pages.ts';
import type { SiteEntries } from './site-entries.ts';

/** Where a sitemap of the site's own was found, the most trusted first. */
export const DATE_SOURCES = ['seeds', 'site', 'replaced', 'previous'] as const;
export type DateSource = (typeof DATE_SOURCES)[number];

/** The dates that the site's own sitemaps give, kept beside the state for as long as it is open. */
export class SiteDates {
  readonly #db: Db;
  readonly #insert: Statement;

  constructor(db: Db) {
    this.#db = db;
    db.exec(
      'CREATE TEMP TABLE IF NOT EXISTS site_dates (url TEXT, source INTEGER, date TEXT, PRIMARY KEY (url, source)) WITHOUT ROWID',
    );
    this.#insert = db.prepare('INSERT OR IGNORE INTO site_dates VALUES (?, ?, ?)');
  }

  add(source: DateSource, dates: readonly (readonly [url: string, date: string])[]): void {
    this.#db.transaction(() => {
      for (const [url, date] of dates) this.#insert.run(url, DATE_SOURCES.indexOf(source), date);
    })();
  }

  /** Takes the dates of the site's own sitemaps. `believed` gives a date as it is written, or nothing if it cannot be true. */
  addFromEntries({ table }: SiteEntries, believed: (typed: string) => string | undefined): void {
    this.#db.function('believed_date', (typed) => believed(String(typed)) ?? null);
    this.#db.exec(`INSERT OR IGNORE INTO site_dates SELECT url, ${DATE_SOURCES.indexOf('site')}, believed_date(lastmod) AS date
      FROM ${table} JOIN urls USING (id) WHERE lastmod NOT NULL AND date NOT NULL`);
  }

  /** How many listed pages have the date that the site's own sitemaps give them. */
  countTaken({ slot }: Pages): number {
    const query = `SELECT count(*) FROM pages_${slot} JOIN urls USING (id) JOIN site_dates USING (url)
      WHERE reason IS NULL AND source = ? AND date = lastmod`;
    return this.#db.prepare(query).pluck().get(DATE_SOURCES.indexOf('site')) as number;
  }

  datesFrom(source: DateSource): Iterable<string> {
    const query = this.#db.prepare('SELECT date FROM site_dates WHERE source = ?').pluck();
    return query.iterate(DATE_SOURCES.indexOf(source)) as Iterable<string>;
  }

  forget(source: DateSource): void {
    this.#db.prepare('DELETE FROM site_dates WHERE source = ?').run(DATE_SOURCES.indexOf(source));
  }

  /** Returns a function that gives a URL's date from the most trusted sitemap that has one, or undefined if no sitemap has any. */
  finder(): ((id: number) => string | null) | undefined {
    if (this.#db.prepare('SELECT 1 FROM site_dates').get() === undefined) return undefined;
    const find = this.#db
      .prepare('SELECT date FROM urls JOIN site_dates USING (url) WHERE id = ? ORDER BY source')
      .pluck();
    return (id) => (find.get(id) as string | undefined) ?? null;
  }
}
