import type { Pages } from './pages.ts';
import type { QueuedUrl } from './urls.ts';

/**
 * Of listed pages that are the same, with or without their echoes, keeps the one that the site's own sitemap names, then the one
 * that `rank` puts lowest, then the shortest URL, then the first.
 */
export function markDuplicates({ db, slot }: Pages, rank: (url: string, language: string | null) => number): void {
  const pages = `pages_${slot}`;
  db.function('rank_copy', rank as (url: unknown, language: unknown) => number);
  db.exec(`
    WITH repeated AS MATERIALIZED (
      SELECT digest FROM (
        SELECT digest FROM ${pages} WHERE digest NOT NULL
        UNION ALL SELECT echo_free_digest FROM ${pages} WHERE echo_free_digest NOT NULL
      ) GROUP BY digest HAVING count(*) > 1
    ), copies AS (
      SELECT id, coalesce(min(echo_free_digest) OVER (PARTITION BY digest), digest) AS likeness
      FROM ${pages} WHERE digest IN repeated OR echo_free_digest IN repeated
    )
    UPDATE ${pages} AS page SET reason = 'duplicate', verdict = json_object('target', kept) FROM (
      SELECT id, url, first_value(url) OVER (
        PARTITION BY likeness ORDER BY id NOT IN (SELECT id FROM site_entries_${slot}), rank_copy(url, facts ->> '$.outcome.content.language'), length(url), url
      ) AS kept FROM copies JOIN urls USING (id) JOIN visits_${slot} USING (id)
    ) AS copy WHERE copy.id = page.id AND copy.url != kept`);
}

/** The listed pages in groups of two or more that have the same title and main text. */
export function* pagesWithSameWords({ db, slot }: Pages): Generator<QueuedUrl[]> {
  const groups = db.prepare(`
    SELECT json_group_array(json_object('id', id, 'url', url)) FROM pages_${slot} JOIN urls USING (id)
    WHERE reason IS NULL AND fingerprint IN (
      SELECT fingerprint FROM pages_${slot} WHERE reason IS NULL GROUP BY fingerprint HAVING count(*) > 1
    ) GROUP BY fingerprint`);
  for (const json of groups.pluck().iterate()) yield JSON.parse(json as string);
}
