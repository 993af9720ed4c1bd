// The pages that were listed lately and are not now. Each slot has its own, beside its verdicts.

import type { StoredVersion } from './page-pairs.ts';
import type { Pages } from './pages.ts';

export interface FormerPage
  extends Pick<StoredVersion, 'fingerprint' | 'lastmod' | 'ownDate' | 'unprovenHeaderDate' | 'loc'> {
  readonly id: number;
  readonly leftOutAt: number;
  /** It lost its links, and has not been found gone since. */
  readonly isUnlinked: boolean;
}

export function formerPagesOf(pages: Pages | undefined): FormerPage[] {
  const query = `SELECT id, left_out_at AS leftOutAt, unlinked AS isUnlinked, fingerprint, lastmod, own_date AS ownDate,
    young_date AS unprovenHeaderDate, loc FROM former_${pages?.slot}`;
  const rows = (pages?.db.prepare(query).all() ?? []) as FormerPage[];
  return rows.map((row) => Object.assign(row, { isUnlinked: Boolean(row.isUnlinked) }));
}

export function setFormerPages({ db, slot }: Pages, former: Iterable<FormerPage>): void {
  const insert = db.prepare(`REPLACE INTO former_${slot} VALUES (?, ?, ?, ?, ?, ?, ?, ?)`);
  db.transaction(() => {
    db.exec(`DELETE FROM former_${slot}`);
    for (const { id, leftOutAt, isUnlinked, fingerprint, lastmod, ownDate, unprovenHeaderDate, loc } of former)
      insert.run(id, leftOutAt, Number(isUnlinked), fingerprint, lastmod, ownDate, unprovenHeaderDate, loc);
  })();
}
