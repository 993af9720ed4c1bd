import { UrlIndex } from '../url/url-index.ts';
import { Column } from './column.ts';
import type { Db, Statement } from './database.ts';
import { DamagedRow, rowsById } from './database.ts';

export interface QueuedUrl {
  readonly id: number;
  readonly url: string;
}

const [FREE, STORED, WANTED] = [0, 1, 2];

/** Gives each URL an id. The text lives in SQLite; memory holds a hash of it. */
export class Urls {
  readonly #db: Db;
  readonly #index = new UrlIndex();
  readonly #use = new Column();
  readonly #insert: Statement;
  readonly #select: Statement;
  #free = 1;
  #highest = 0;

  constructor(db: Db) {
    this.#db = db;
    this.#insert = db.prepare('INSERT INTO urls VALUES (?, ?)');
    this.#select = db.prepare('SELECT url FROM urls WHERE id = ?').pluck();
    for (const [id, url] of db.prepare('SELECT id, url FROM urls').raw().iterate() as Iterable<[number, string]>) {
      this.#index.intern(url, id);
      this.#use.set(id, STORED);
      this.#highest = id;
    }
  }

  /** The ids of pruned URLs are given out again, so they stay small however long a job runs. */
  idOf(url: string): number {
    while (this.#use.get(this.#free) !== FREE) this.#free++;
    const id = this.#index.intern(url, this.#free);
    if (id === this.#free) {
      this.#insert.run(id, url);
      this.#highest = Math.max(this.#highest, id);
    }
    this.#use.set(id, WANTED);
    return id;
  }

  /** Gives each URL of one origin the other, and keeps its id. A URL whose new spelling has an id already stays as it is. */
  moveOrigin(from: string, to: string): void {
    const update = this.#db.prepare('UPDATE urls SET url = ? WHERE id = ?');
    for (const [id, url] of rowsById<[number, string]>(this.#db, 'SELECT id, url FROM urls WHERE id > ?')) {
      const moved = to + url.slice(from.length);
      if (url.startsWith(`${from}/`) && this.#index.intern(moved, id) === id) update.run(moved, id);
    }
  }

  /** 0 for a URL that has no id. */
  find(url: string): number {
    return this.#index.intern(url, 0);
  }

  urlOf(id: number): string {
    const url = this.#select.get(id);
    if (typeof url !== 'string') throw new DamagedRow();
    return url;
  }

  /** Keeps the ids that this run took from an earlier one, so that `prune` spares them. */
  keep(ids: Iterable<number>): void {
    for (const id of ids) this.#use.set(id, WANTED);
  }

  sorted(ids: readonly number[]): number[] {
    return this.#db
      .prepare('SELECT urls.id FROM json_each(?) JOIN urls ON urls.id = value ORDER BY url')
      .pluck()
      .all(JSON.stringify(ids)) as number[];
  }

  /** Each id's place in the order of URLs. */
  ranks(): Column {
    const ranks = new Column();
    let rank = 0;
    for (const id of this.#db.prepare('SELECT id FROM urls ORDER BY url').pluck().iterate())
      ranks.set(id as number, rank++);
    return ranks;
  }

  /** Forgets the URLs that this run never met. No other run's rows may remain. */
  prune(): void {
    const remove = this.#db.prepare('DELETE FROM urls WHERE id = ?');
    for (let id = 1; id <= this.#highest; id++) if (this.#use.get(id) === STORED) remove.run(id);
  }
}
