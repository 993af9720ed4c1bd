// Changes pile up once, for all engines. Each engine has a record of the run up to which it has answered for each URL.
import type { Db } from './database.ts';
import { NET_CHANGES } from './listing-changes.ts';
import type { PublishedRun } from './state.ts';

/** Adds the changes of one run to the pile, and the `gone` URLs, which an earlier run took out of the sitemap. */
export function pileUpChanges(db: Db, serial: number, gone: readonly string[]): void {
  const addRemoval = db.prepare('REPLACE INTO changes VALUES (?, 1, ?, 0)');
  for (const url of gone) addRemoval.run(url, serial);
  db.prepare(`CREATE TEMP TABLE news AS ${NET_CHANGES}`).run({ from: serial });
  db.prepare(`
    INSERT INTO changes SELECT address, kind = 'removed', @serial, iif(kind = 'added', @serial, 0) FROM news WHERE is_announced
    ON CONFLICT DO UPDATE SET removed = excluded.removed, run = excluded.run, added_run = max(added_run, excluded.added_run)`).run(
    { serial },
  );
  db.exec(`
    DELETE FROM changes WHERE url IN (SELECT address FROM news WHERE NOT is_announced);
    DELETE FROM backlog WHERE url IN (SELECT address FROM news WHERE kind = 'removed');
    DELETE FROM answered WHERE engine IN ('indexnow', 'baidu') AND url IN (SELECT address FROM news WHERE NOT is_announced);
    DROP TABLE news`);
}

/**
 * Only IndexNow is told of removals. A removed URL is forgotten once it has heard, or if the URL came and went by the run
 * `unheardUpTo` without its ever hearing of it. Otherwise a site whose URLs keep changing would fill the state.
 */
export function forgetRemoved(db: Db, unheardUpTo: number): void {
  const heard = "(SELECT run FROM answered WHERE engine = 'indexnow' AND answered.url = changes.url)";
  const done = `removed AND (${heard} >= changes.run OR (${heard} IS NULL AND added_run > 0 AND changes.run <= ${unheardUpTo}))`;
  const urls = db.prepare(`DELETE FROM changes WHERE ${done} RETURNING url`).pluck().all();
  const forget = db.prepare("DELETE FROM answered WHERE engine IN ('indexnow', 'baidu') AND url = ?");
  for (const url of urls) forget.run(url);
}

/** What one engine has yet to hear. */
export class Outbox {
  readonly #db: Db;
  readonly #engine: string;
  readonly #run: PublishedRun;

  constructor(db: Db, engine: string, run: PublishedRun) {
    this.#db = db;
    this.#engine = engine;
    this.#run = run;
  }

  /** Added URLs first, then changed ones, then removed ones, then the backlog. `all` widens the backlog without storing it. */
  pending({ removals, all }: { removals: boolean; all: boolean }): string[] {
    const changed = this.#db
      .prepare(`
      SELECT changes.url FROM changes LEFT JOIN answered ON engine = ? AND answered.url = changes.url
      WHERE changes.run > coalesce(answered.run, 0) AND (? OR NOT removed)
      ORDER BY removed, added_run <= coalesce(answered.run, 0), changes.run, changes.url`)
      .pluck()
      .all(this.#engine, Number(removals));
    const backlog = this.#db.prepare(
      `SELECT url FROM backlog WHERE engine = @engine ${all ? `UNION ${this.#neverAccepted()}` : ''} ORDER BY 1`,
    );
    return [...new Set([...changed, ...backlog.pluck().all({ engine: this.#engine })] as string[])];
  }

  queueAll(): void {
    this.#db
      .prepare(`INSERT OR IGNORE INTO backlog SELECT @engine, url FROM (${this.#neverAccepted()})`)
      .run({ engine: this.#engine });
  }

  /** The engine took these, or rejected them by name. Either way they are not sent again until they change. */
  settle(urls: readonly string[], accepted: boolean): void {
    const answer = this.#db.prepare('REPLACE INTO answered VALUES (?, ?, ?, ?)');
    const remove = this.#db.prepare('DELETE FROM backlog WHERE engine = ? AND url = ?');
    this.#db.transaction(() => {
      for (const url of urls) {
        answer.run(this.#engine, url, this.#run.serial, Number(accepted));
        remove.run(this.#engine, url);
      }
    })();
  }

  /** For an engine that takes a sitemap's address: whether it never has, or the site has changed since. */
  isDue(sitemap: string): boolean {
    const answered = this.#db
      .prepare('SELECT run FROM answered WHERE engine = ? AND url = ?')
      .pluck()
      .get(this.#engine, sitemap) as number | undefined;
    return answered === undefined || answered < this.#run.changedSerial;
  }

  #neverAccepted(): string {
    return `SELECT coalesce(loc, url) AS url FROM pages_${this.#run.slot} JOIN urls USING (id)
      WHERE reason IS NULL AND NOT EXISTS (SELECT 1 FROM answered WHERE engine = @engine AND answered.url = coalesce(loc, urls.url) AND accepted)`;
  }
}
