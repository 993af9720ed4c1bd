import type { Db, Statement } from './database.ts';

/** A set of URLs, such as those of someone's sitemap, kept beside the state for as long as it is open. */
export class UrlList {
  readonly table: string;
  readonly #db: Db;
  readonly #insert: Statement;
  readonly #has: Statement;

  constructor(db: Db, name: 'previous' | 'replaced' | 'sitemap' | 'resources') {
    this.table = `list_${name}`;
    this.#db = db;
    db.exec(
      `DROP TABLE IF EXISTS temp.${this.table}; CREATE TEMP TABLE ${this.table} (url TEXT PRIMARY KEY) WITHOUT ROWID`,
    );
    this.#insert = db.prepare(`INSERT OR IGNORE INTO ${this.table} VALUES (?)`);
    this.#has = db.prepare(`SELECT 1 FROM ${this.table} WHERE url = ?`);
  }

  add(urls: readonly string[]): void {
    this.#db.transaction(() => {
      for (const url of urls) this.#insert.run(url);
    })();
  }

  has(url: string): boolean {
    return this.#has.get(url) !== undefined;
  }

  size(): number {
    return this.#db.prepare(`SELECT count(*) FROM ${this.table}`).pluck().get() as number;
  }

  /** In order, a batch at a time, so that the state can be written in between. */
  *each(): Generator<string> {
    const next = this.#db.prepare(`SELECT url FROM ${this.table} WHERE url > ? ORDER BY url LIMIT 1000`).pluck();
    for (let batch = next.all('') as string[]; batch.length > 0; batch = next.all(batch.at(-1)) as string[])
      yield* batch;
  }
}
