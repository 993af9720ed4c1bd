// Questions about what pages hold, answered in SQLite so that an audit need not read every page for each rule.

import type { Page } from '../core/model.ts';
import type { Fact } from '../extract/fact.ts';
import type { Pages } from './pages.ts';

const CONDITIONS = {
  canonicals: `facts ->> '$.outcome.content.canonicals' NOT NULL OR facts ->> '$.outcome.headers.canonicals' NOT NULL`,
  alternates: `facts ->> '$.outcome.content.alternates' NOT NULL OR facts ->> '$.outcome.headers.alternates' NOT NULL`,
  selected: `facts ->> '$.outcome.content.selected' = 'matched'`,
  loadMore: `facts ->> '$.outcome.content.hasLoadMore'`,
  words: `facts ->> '$.outcome.content.words' NOT NULL`,
  noDescription: `facts ->> '$.outcome.kind' = 'page' AND facts ->> '$.outcome.content.description' IS NULL`,
  noTitle: `facts ->> '$.outcome.kind' = 'page' AND facts ->> '$.outcome.content.title' IS NULL`,
} as const;

/** Nobody stays on a page that redirects or stands for a missing one, so what it holds does not count. */
export const IS_SEEN = `status = 200 AND coalesce(reason, '') NOT IN ('redirect', 'soft-404')`;

function* where(pages: Pages, condition: string): Generator<Page> {
  const from = `pages_${pages.slot} JOIN visits_${pages.slot} USING (id)`;
  for (const id of pages.db.prepare(`SELECT id FROM ${from} WHERE ${condition}`).pluck().all())
    yield pages.byId(id as number) as Page;
}

export function pagesWith(pages: Pages, fact: keyof typeof CONDITIONS): Generator<Page> {
  return where(pages, CONDITIONS[fact]);
}

export function hasPageWith({ db, slot }: Pages, fact: keyof typeof CONDITIONS): boolean {
  return (
    db.prepare(`SELECT 1 FROM pages_${slot} JOIN visits_${slot} USING (id) WHERE ${CONDITIONS[fact]}`).get() !==
    undefined
  );
}

/**
 * The pages that have a value for a fact that the run asked for, in the order of URLs, each with that value. The state can
 * be written in between.
 */
export function* valuesOf<T>(
  { db, slot }: Pages,
  fact: Fact<T>,
  which: 'listed' | 'seen',
): Generator<{ url: string; value: T }> {
  const value = `facts -> '$.outcome.content."${fact.name}"'`;
  const ids = db.prepare(`
    SELECT id FROM pages_${slot} JOIN visits_${slot} USING (id) JOIN urls USING (id)
    WHERE ${which === 'listed' ? 'reason IS NULL' : IS_SEEN} AND ${value} NOT NULL ORDER BY url`);
  const one = db.prepare(`SELECT url, ${value} FROM visits_${slot} JOIN urls USING (id) WHERE id = ?`).raw();
  for (const id of ids.pluck().all()) {
    const [url, json] = one.get(id) as [string, string];
    yield { url, value: JSON.parse(json) };
  }
}

export function listedSlowerThan(pages: Pages, ms: number): Generator<Page> {
  return where(pages, `reason IS NULL AND facts ->> '$.outcome.responseMs' > ${ms}`);
}

/** For each text that several listed pages have in one field, their ids in the order of URLs. */
export function* sharedTexts(
  { db, slot }: Pages,
  field: 'title' | 'description',
): Generator<{ text: string; ids: number[] }> {
  const groups = db.prepare(`
    SELECT facts ->> '$.outcome.content.${field}' AS text, json_group_array(id ORDER BY url) AS ids
    FROM pages_${slot} JOIN visits_${slot} USING (id) JOIN urls USING (id)
    WHERE reason IS NULL AND text NOT NULL GROUP BY text HAVING count(*) > 1`);
  for (const { text, ids } of groups.iterate() as Iterable<{ text: string; ids: string }>)
    yield { text, ids: JSON.parse(ids) };
}
