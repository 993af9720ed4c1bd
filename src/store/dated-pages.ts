// The lines of `--dates`: what a later run needs to know of each page that is listed, or lately was.

import type { Pages } from './pages.ts';
import { type SiteEntry, siteEntryOf } from './site-entries.ts';

/** A line of the file. Its keys are a stored format, and keep their names. */
export interface DatedPage {
  readonly url: string;
  /** Only a page that is not listed may lack one. */
  readonly fingerprint?: string | undefined;
  readonly lastmod?: string | undefined;
  readonly ownDate?: string | undefined;
  /** `youngDate` is the `unprovenHeaderDate` of `StoredVersion`, and `held` is its `hasUnconfirmedChange`. */
  readonly youngDate?: string | undefined;
  readonly held?: true | undefined;
  /** In how many runs in a row it has been in doubt, whether `--force` has accepted that, and whether it became one thing with others. */
  readonly failedRuns?: number | undefined;
  readonly accepted?: true | undefined;
  readonly replaced?: true | undefined;
  /**
   * For an unlisted URL that cannot be reached: how many runs of grace it has used. During those, the listed pages that
   * it may link to stay listed.
   */
  readonly unreachableRuns?: number | undefined;
  /** In how many runs in a row it has been a stale copy. */
  readonly staleRuns?: number | undefined;
  /** For a page that differs from request to request: the hashes of its passages, with its restless ones masked. */
  readonly passages?: string | undefined;
  /** For any other page: the first of those hashes, which is that of its title. */
  readonly titleHash?: string | undefined;
  /** The address that `transformEntry` gave it. */
  readonly loc?: string | undefined;
  /** For a page that is no longer listed: when it left the sitemap, and whether it left because no link led to it. */
  readonly leftOutAt?: string | undefined;
  readonly unlinked?: true | undefined;
  /**
   * Set if the site's own sitemap names the URL. For a URL that is not listed, this may be the only key beside `url`.
   */
  readonly named?: SiteEntry | undefined;
}

export function isListedLine({ fingerprint, leftOutAt, named, unreachableRuns }: DatedPage): boolean {
  return leftOutAt === undefined && !unreachableRuns && (fingerprint !== undefined || named === undefined);
}

const FLAGS = ['held', 'accepted', 'replaced', 'unlinked'];

/** In the order of URLs. `graceRuns` is the longest that a page may be in doubt. */
export function* datedPagesOf({ db, slot }: Pages, graceRuns: number): Generator<DatedPage> {
  const either = (column: string): string => `iif(page.id NOT NULL, page.${column}, former.${column})`;
  const rows = db.prepare(`
    SELECT url, ${either('fingerprint')} AS fingerprint, ${either('lastmod')} AS lastmod, ${either('own_date')} AS ownDate,
      ${either('young_date')} AS youngDate, page.held, page.verdict ->> 'failedRuns' AS failedRuns,
      page.verdict ->> 'isAccepted' AS accepted, page.verdict ->> 'isReplaced' AS replaced, ${either('loc')} AS loc,
      strftime('%FT%TZ', left_out_at / 1000, 'unixepoch') AS leftOutAt, unlinked,
      iif(failing.id NOT NULL, coalesce(facts ->> '$.grace.runs', ${graceRuns}), NULL) AS unreachableRuns,
      page.stale_runs AS staleRuns,
      iif(page.id NOT NULL AND facts ->> 'isRestless', facts ->> '$.outcome.content.passages', NULL) AS passages,
      iif(page.id NOT NULL AND facts ->> 'isRestless' IS NULL, substr(facts ->> '$.outcome.content.passages', 1, 4), NULL) AS titleHash,
      sitemap, is_starting_point AS isStart, extensions
    FROM urls
      LEFT JOIN pages_${slot} AS page ON page.id = urls.id AND page.reason IS NULL
      LEFT JOIN former_${slot} AS former ON former.id = urls.id
      LEFT JOIN pages_${slot} AS failing ON failing.id = urls.id AND failing.reason = 'unreachable'
      LEFT JOIN visits_${slot} AS visit ON visit.id = coalesce(page.id, failing.id)
      LEFT JOIN site_entries_${slot} AS entry ON entry.id = urls.id
    WHERE coalesce(page.id, former.id, failing.id) NOT NULL OR is_starting_point ORDER BY url`);
  type Row = Record<string, unknown> & { sitemap: number | null; isStart: number; extensions: string | null };
  for (const { sitemap, isStart, extensions, ...row } of rows.iterate() as Iterable<Row>) {
    const given = Object.entries(row).flatMap(([key, value]) => (value ? [[key, FLAGS.includes(key) || value]] : []));
    yield {
      ...Object.fromEntries(given),
      named: sitemap === null ? undefined : siteEntryOf([0, sitemap, isStart, extensions]),
    };
  }
}
