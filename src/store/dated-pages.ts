// What a later run needs to know of each page that is listed, or lately was, taken out of a state and put back into one.
import type { Db } from './database.ts';
import { Pages } from './pages.ts';
import { formerPagesTable, siteEntriesTable } from './schema.ts';
import { type SiteEntry, siteEntryOf } from './site-entries.ts';
import type { Urls } from './urls.ts';

/** A line of the `--dates` file. */
export interface DatedPage {
  readonly url: string;
  /** Only a page that is not listed may lack one. */
  readonly fingerprint?: string | undefined;
  readonly lastmod?: string | undefined;
  readonly ownDate?: string | undefined;
  readonly youngDate?: string | undefined;
  /** A mass change was held back. */
  readonly held?: true | undefined;
  /** In how many runs in a row it has been in doubt, and whether `--force` has accepted that. */
  readonly failedRuns?: number | undefined;
  readonly accepted?: true | undefined;
  /** The address that `transformEntry` gave it. */
  readonly loc?: string | undefined;
  /** For a page that is no longer listed: since when, and whether that is for want of a link. */
  readonly leftOutAt?: string | undefined;
  readonly unlinked?: true | undefined;
  /** Set where a sitemap of the site's own names it. A URL that is not listed may have this alone. */
  readonly named?: SiteEntry | undefined;
}

export function isListedLine({ fingerprint, leftOutAt, named }: DatedPage): boolean {
  return leftOutAt === undefined && (fingerprint !== undefined || named === undefined);
}

const FLAGS = ['held', 'accepted', 'unlinked'];

/** In the order of URLs. */
export function* datedPagesOf({ db, slot }: Pages): Generator<DatedPage> {
  const shared = 'url, fingerprint, lastmod, own_date AS ownDate, young_date AS youngDate';
  const named = 'sitemap, is_starting_point AS isStart, extensions';
  const entries = `site_entries_${slot}`;
  const rows = db.prepare(`
    SELECT ${shared}, held, verdict ->> 'failedRuns' AS failedRuns, verdict ->> 'isAccepted' AS accepted, loc, NULL AS leftOutAt, 0 AS unlinked, ${named}
    FROM pages_${slot} JOIN urls USING (id) LEFT JOIN ${entries} USING (id) WHERE reason IS NULL
    UNION ALL SELECT ${shared}, 0, 0, 0, loc, strftime('%FT%TZ', left_out_at / 1000, 'unixepoch'), unlinked, ${named}
    FROM former_${slot} JOIN urls USING (id) LEFT JOIN ${entries} USING (id)
    UNION ALL SELECT url, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, ${named} FROM ${entries} JOIN urls USING (id)
    WHERE is_starting_point AND id NOT IN (SELECT id FROM pages_${slot} WHERE reason IS NULL UNION ALL SELECT id FROM former_${slot})
    ORDER BY url`);
  type Row = Record<string, unknown> & { sitemap: number | null; isStart: number; extensions: string | null };
  for (const { sitemap, isStart, extensions, ...row } of rows.iterate() as Iterable<Row>) {
    const given = Object.entries(row).flatMap(([key, value]) => (value ? [[key, FLAGS.includes(key) || value]] : []));
    yield {
      ...Object.fromEntries(given),
      named: sitemap === null ? undefined : siteEntryOf([0, sitemap, isStart, extensions]),
    };
  }
}

/** Makes a run of them that lasts for as long as the state is open. */
export function runOfDatedPages(db: Db, urls: Urls, dated: readonly DatedPage[]): Pages {
  db.exec(`DROP TABLE IF EXISTS temp.pages_2; DROP TABLE IF EXISTS temp.former_2; ${formerPagesTable('temp.former_2')};
    DROP TABLE IF EXISTS temp.site_entries_2; ${siteEntriesTable('temp.site_entries_2')};
    CREATE TEMP TABLE pages_2 (id INTEGER PRIMARY KEY, fingerprint, lastmod, own_date, young_date, loc, held, verdict, reason, found_on, profile)`);
  const addListed = db.prepare('REPLACE INTO pages_2 VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)');
  const addFormer = db.prepare('REPLACE INTO former_2 VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
  const addNamed = db.prepare('REPLACE INTO site_entries_2 VALUES (?, ?, ?, ?)');
  db.transaction(() => {
    for (const page of dated) {
      const { url, failedRuns, accepted, leftOutAt, named } = page;
      const values = [page.fingerprint, page.lastmod, page.ownDate, page.youngDate, page.loc];
      const verdict = (failedRuns || accepted) && JSON.stringify({ failedRuns, isAccepted: accepted });
      if (leftOutAt) addFormer.run(urls.idOf(url), Date.parse(leftOutAt), page.unlinked ? 1 : 0, values);
      else if (isListedLine(page)) addListed.run(urls.idOf(url), values, page.held ? 1 : 0, verdict);
      const extensions = named?.extensions && JSON.stringify(named.extensions);
      if (named) addNamed.run(urls.idOf(url), named.sitemap, named.isStartingPoint ? 1 : 0, extensions);
    }
  })();
  return new Pages(db, 2);
}
