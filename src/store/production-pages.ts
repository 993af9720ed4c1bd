import type { Profile } from '../core/outcome.ts';
import type { Db, Statement } from './database.ts';

export interface ProductionPage {
  readonly url: string;
  /** These are known only where production was crawled. */
  readonly profile?: Profile | undefined;
  /** Links lead there, and not only a sitemap. */
  readonly isLinked?: boolean;
  /** It is a minor page, such as a later page of a listing. */
  readonly isMinor?: boolean;
  readonly hasSnippet?: boolean;
  /** Set for what is no listed page, and must survive all the same. */
  readonly kind?: 'document' | 'redirect';
  readonly sketch?: string | undefined;
}

/** The pages of production, kept beside the state for as long as it is open. */
export class ProductionPages {
  readonly #db: Db;
  readonly #insert: Statement;

  constructor(db: Db) {
    this.#db = db;
    db.exec('DROP TABLE IF EXISTS temp.production; CREATE TEMP TABLE production (url TEXT PRIMARY KEY, facts TEXT)');
    this.#insert = db.prepare('INSERT OR IGNORE INTO production VALUES (?, ?)');
  }

  add(pages: Iterable<ProductionPage>): void {
    this.#db.transaction(() => {
      for (const { url, ...facts } of pages) this.#insert.run(url, JSON.stringify(facts));
    })();
  }

  urls(): string[] {
    return this.#db.prepare('SELECT url FROM production ORDER BY url').pluck().all() as string[];
  }

  /** In the order of URLs. */
  *each(): Generator<ProductionPage> {
    const rows = this.#db.prepare('SELECT url, facts FROM production ORDER BY url').raw().iterate();
    for (const [url, json] of rows as Iterable<[string, string]>) yield { url, ...JSON.parse(json) };
  }
}
