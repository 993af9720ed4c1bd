// Who links to whom, turned round from the stored visits.
import { Column } from './column.ts';
import type { Statement } from './database.ts';
import { IS_SEEN } from './facts.ts';
import type { Pages } from './pages.ts';
import { unpackLinks } from './visits.ts';

/** A row for every link of a large site would take longer to write than the crawl. Any other target keeps all its sources. */
const SOURCES_OF_LISTED = 10;

export class Inlinks {
  readonly #counts = new Column();
  readonly #sources: Statement;
  readonly #links: Statement;

  /** Pages are read in the order of URLs, so the sources that are kept are the first in that order. */
  constructor({ db, slot }: Pages) {
    db.exec('DROP TABLE IF EXISTS temp.inlinks; CREATE TEMP TABLE inlinks (target INTEGER, source INTEGER)');
    const listed = new Column();
    for (const id of db.prepare(`SELECT id FROM pages_${slot} WHERE reason IS NULL`).pluck().iterate())
      listed.set(id as number, 1);
    const sources = db.prepare(`SELECT id FROM pages_${slot} JOIN urls USING (id) WHERE ${IS_SEEN} ORDER BY url`);
    this.#links = db
      .prepare(`SELECT links FROM visits_${slot} JOIN pages_${slot} USING (id) WHERE id = ? AND ${IS_SEEN}`)
      .pluck();
    const insert = db.prepare('INSERT INTO inlinks VALUES (?, ?)');
    db.transaction(() => {
      for (const source of sources.pluck().all() as number[]) {
        for (const target of this.targetsOf(source)) {
          if (target === source) continue;
          const before = this.#counts.get(target);
          this.#counts.set(target, before + 1);
          if (before < SOURCES_OF_LISTED || !listed.get(target)) insert.run(target, source);
        }
      }
    })();
    db.exec('CREATE INDEX temp.inlinks_by_target ON inlinks (target)');
    this.#sources = db.prepare(
      'SELECT id, url FROM inlinks JOIN urls ON id = source WHERE target = ? ORDER BY inlinks.rowid LIMIT ?',
    );
  }

  /** What a page links to, with or without nofollow. Empty for a page that nobody sees, such as a redirect. */
  targetsOf(id: number): number[] {
    const packed = this.#links.get(id) as Buffer | undefined;
    if (!packed) return [];
    const { follow, nofollow } = unpackLinks(packed);
    return follow.concat(nofollow);
  }

  countOf(id: number): number {
    return this.#counts.get(id);
  }

  /** Without `most`, all that were kept. */
  sourcesOf(id: number, most = -1): { id: number; url: string }[] {
    return this.#counts.get(id) === 0 ? [] : (this.#sources.all(id, most) as { id: number; url: string }[]);
  }
}
