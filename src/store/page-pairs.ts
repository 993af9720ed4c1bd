// Queries that pair each page of a run with its version in the previous run.

import type { LastmodSource, Reason } from '../core/model.ts';
import { rowsById } from './database.ts';
import type { Pages } from './pages.ts';
import { unpackVerdict } from './pages.ts';

type Text = string | null;

/** What a run keeps of a page for the next. */
export interface StoredVersion {
  readonly reason: Reason | null;
  readonly failedRuns: number | undefined;
  /** These two are as in `Verdict`. */
  readonly isAccepted: boolean;
  readonly isReplaced: boolean;
  readonly fingerprint: Text;
  readonly lastmod: Text;
  readonly ownDate: Text;
  /** A `Last-Modified` that was too close to the time of the answer to be believed. */
  readonly unprovenHeaderDate: Text;
  /** Its content changed along with that of most pages. That counts only once `--force` confirms it. */
  readonly hasUnconfirmedChange: boolean;
  readonly loc: Text;
  readonly lastmodSource: LastmodSource | null;
  /** In how many runs in a row its own date has been older than the one that is kept. */
  readonly staleRuns: number;
}

/** A page that this run lists. */
export interface ListedPair {
  readonly id: number;
  /** Undefined unless the run before read it and listed it too. */
  readonly before: StoredVersion | undefined;
  readonly after: StoredVersion;
  readonly headerDate: Text;
  /** The run did not request it. */
  readonly isCarried: boolean;
}

/** A page that the run before read and listed, and this one does not list. */
export interface LostPair {
  readonly id: number;
  readonly before: StoredVersion;
  /** Undefined where this run did not meet it. */
  readonly reason: Reason | undefined;
  /** This run read it, and found the title and main text that it had. */
  readonly hasSameWords: boolean;
}

/** A page that is known only from a sitemap has no fingerprint, and no dates of ours. */
const WAS_READ_AND_LISTED = 'old.reason IS NULL AND old.fingerprint NOT NULL';

const columnsOf = (page: string): string =>
  ['verdict', 'fingerprint', 'lastmod', 'own_date', 'young_date', 'held', 'loc', 'lastmod_source', 'stale_runs']
    .map((name) => `${page}.${name}`)
    .join();

function listedVersionAt(row: readonly unknown[], at: number): StoredVersion {
  const { failedRuns, isAccepted = false, isReplaced = false } = unpackVerdict(null, row[at] as Text);
  const text = (column: number): Text => row[at + column] as Text;
  return {
    reason: null,
    failedRuns,
    isAccepted,
    isReplaced,
    fingerprint: text(1),
    lastmod: text(2),
    ownDate: text(3),
    unprovenHeaderDate: text(4),
    hasUnconfirmedChange: row[at + 5] === 1,
    loc: text(6),
    lastmodSource: text(7) as LastmodSource | null,
    staleRuns: row[at + 8] as number,
  };
}

/** Most pages are the same in both runs, so a reader that needs only some saves much by naming them. */
const WHICH_PAIRS = {
  all: 'true',
  'with an earlier own date': 'old.own_date NOT NULL',
  'with another fingerprint': 'old.fingerprint IS NOT page.fingerprint',
};

export function* listedPairs(
  { db, slot }: Pages,
  before: Pages | undefined,
  which: keyof typeof WHICH_PAIRS = 'all',
): Generator<ListedPair> {
  const query = `SELECT page.id, page.header_date, page.carried, old.id, ${columnsOf('page')}, ${columnsOf('old')}
    FROM pages_${slot} AS page LEFT JOIN pages_${before?.slot ?? slot} AS old ON old.id = page.id AND ${before ? WAS_READ_AND_LISTED : 'false'}
    WHERE page.reason IS NULL AND ${WHICH_PAIRS[which]} AND page.id > ?`;
  for (const row of rowsById<[number, Text, number, number | null]>(db, query))
    yield {
      id: row[0],
      headerDate: row[1],
      isCarried: row[2] === 1,
      after: listedVersionAt(row, 4),
      before: row[3] === null ? undefined : listedVersionAt(row, 13),
    };
}

export function* lostPairs({ db, slot }: Pages, before: Pages | undefined): Generator<LostPair> {
  if (!before) return;
  const query = `SELECT old.id, page.reason, page.fingerprint = old.fingerprint, ${columnsOf('old')} FROM pages_${before.slot} AS old LEFT JOIN pages_${slot} AS page USING (id)
    WHERE ${WAS_READ_AND_LISTED} AND (page.id IS NULL OR page.reason NOT NULL) AND old.id > ?`;
  for (const row of rowsById<[number, Reason | null, number | null]>(db, query))
    yield { id: row[0], reason: row[1] ?? undefined, hasSameWords: row[2] === 1, before: listedVersionAt(row, 3) };
}

/** A URL that may differ between two runs. A version is undefined if its run did not meet the URL. */
export interface DifferingPair {
  readonly id: number;
  readonly before: StoredVersion | undefined;
  readonly after: StoredVersion | undefined;
  /** This run counts it as changed. */
  readonly hasChanged: boolean;
}

export function* differingPairs({ db, slot }: Pages, before: Pages): Generator<DifferingPair> {
  const [now, then] = [`pages_${slot} AS page`, `pages_${before.slot} AS old`];
  const columns = `page.changed, page.id, page.reason, ${columnsOf('page')}, old.id, old.reason, ${columnsOf('old')}`;
  const differs = `old.id IS NULL OR old.reason IS NOT page.reason OR old.loc IS NOT page.loc
    OR (old.profile IS NOT page.profile AND old.profile NOT NULL)`;
  const versionAt = (row: readonly unknown[], at: number): StoredVersion | undefined =>
    row[at] === null ? undefined : { ...listedVersionAt(row, at + 2), reason: row[at + 1] as Reason | null };
  for (const query of [
    `SELECT page.id, ${columns} FROM ${now} LEFT JOIN ${then} ON old.id = page.id
      WHERE (${differs} OR page.changed OR page.verdict ->> 'failedRuns') AND page.id > ?`,
    `SELECT old.id, ${columns} FROM ${then} LEFT JOIN ${now} ON old.id = page.id WHERE page.id IS NULL AND old.id > ?`,
  ])
    for (const row of rowsById<[number, number | null]>(db, query))
      yield { id: row[0], hasChanged: row[1] === 1, after: versionAt(row, 2), before: versionAt(row, 13) };
}

/** The pages whose links are those of an earlier run: carried over, or in their grace. */
export function carriedIdsOf({ db, slot }: Pages): Set<number> {
  return new Set(
    db
      .prepare(`SELECT id FROM pages_${slot} WHERE carried OR verdict ->> 'failure' NOT NULL`)
      .pluck()
      .all() as number[],
  );
}

/** The `Last-Modified` of the listed pages, proven or not. */
export function headerDatesOf({ db, slot }: Pages, which: 'all' | 'asked for'): string[] {
  const query = `SELECT coalesce(header_date, young_date) AS date FROM pages_${slot}
    WHERE reason IS NULL AND date NOT NULL ${which === 'all' ? '' : 'AND NOT carried'}`;
  return db.prepare(query).pluck().all() as string[];
}
