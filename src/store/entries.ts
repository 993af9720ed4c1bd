import type { Entry } from '../core/entry.ts';
import type { Db, Statement } from './database.ts';

/** Entries that wait to be written, kept beside the state for as long as it is open. */
export class StoredEntries {
  readonly #db: Db;
  readonly #insert: Statement;

  constructor(db: Db) {
    this.#db = db;
    db.exec('DROP TABLE IF EXISTS temp.entries; CREATE TEMP TABLE entries (entry TEXT)');
    this.#insert = db.prepare('INSERT INTO entries VALUES (?)');
  }

  add(entry: Entry): void {
    this.#insert.run(JSON.stringify(entry));
  }

  *each(): Generator<Entry> {
    for (const json of this.#db.prepare('SELECT entry FROM entries').pluck().iterate())
      yield JSON.parse(json as string);
  }
}
