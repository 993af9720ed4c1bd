// Questions about what pages hold, answered in SQLite so that an audit need not read every page for each rule.
import type { Pages, StoredPage } from './pages.ts';

const CONDITIONS = {
  canonicals: `facts ->> '$.outcome.content.canonicals' NOT NULL OR facts ->> '$.outcome.headers.canonicals' NOT NULL`,
  alternates: `facts ->> '$.outcome.content.alternates' NOT NULL OR facts ->> '$.outcome.headers.alternates' NOT NULL`,
  leak: `facts ->> '$.outcome.content.leak' NOT NULL`,
  insecure: `facts ->> '$.outcome.content.insecure' NOT NULL`,
  noTitle: `facts ->> '$.outcome.kind' = 'page' AND facts ->> '$.outcome.content.title' IS NULL`,
} as const;

function* where(pages: Pages, condition: string): Generator<StoredPage> {
  const from = `pages_${pages.slot} JOIN visits_${pages.slot} USING (id)`;
  for (const id of pages.db.prepare(`SELECT id FROM ${from} WHERE ${condition}`).pluck().all())
    yield pages.byId(id as number) as StoredPage;
}

export function pagesWith(pages: Pages, fact: keyof typeof CONDITIONS): Generator<StoredPage> {
  return where(pages, CONDITIONS[fact]);
}

export function listedSlowerThan(pages: Pages, ms: number): Generator<StoredPage> {
  return where(pages, `reason IS NULL AND facts ->> '$.outcome.responseMs' > ${ms}`);
}

/** For each title that several listed pages have, their ids in the order of URLs. */
export function* sharedTitles({ db, slot }: Pages): Generator<{ title: string; ids: number[] }> {
  const groups = db.prepare(`
    SELECT facts ->> '$.outcome.content.title' AS title, json_group_array(id ORDER BY url) AS ids
    FROM pages_${slot} JOIN visits_${slot} USING (id) JOIN urls USING (id)
    WHERE reason IS NULL AND title NOT NULL GROUP BY title HAVING count(*) > 1`);
  for (const { title, ids } of groups.iterate() as Iterable<{ title: string; ids: string }>)
    yield { title, ids: JSON.parse(ids) };
}
