import type { LeftOut, Page, Reason, Verdict } from '../core/model.ts';
import { describeVerdict } from '../core/verdict-text.ts';
import type { Db, Statement } from './database.ts';
import { parseRow, rowsById } from './database.ts';
import type { Slot } from './schema.ts';
import { unpackVisit } from './visits.ts';

export interface PageCounts {
  readonly listed: number;
  readonly leftOut: LeftOut;
}

/** What duplicates and dates are decided from, for a listed page. Any page has a `profileHash`. */
export interface ListedFacts {
  readonly digest?: string | undefined;
  readonly echoFreeDigest?: string | undefined;
  readonly fingerprint?: string | undefined;
  readonly ownDate?: string | null;
  readonly headerDate?: string | null;
  readonly unprovenHeaderDate?: string | null;
  readonly profileHash?: number | undefined;
}

/** An SQL condition for a URL that failed or was refused. A 404 or 410 is an answer. */
export const HAS_FAILED = "(reason = 'unreachable' OR (reason = 'http-error' AND status NOT IN (404, 410)))";

type Columns = [number, string, Reason | null, string | null, number | null, number, ...(string | null)[]];

/** The verdicts of one run. */
export class Pages {
  readonly db: Db;
  readonly slot: Slot;
  readonly #table: string;
  readonly #prepared = new Map<string, Statement>();

  constructor(db: Db, slot: Slot) {
    this.db = db;
    this.slot = slot;
    this.#table = `pages_${slot}`;
  }

  clear(): void {
    this.db.exec(`DELETE FROM ${this.#table}`);
  }

  add(
    {
      id,
      verdict,
      status,
      depth,
      isCarried,
    }: Pick<Page, 'id' | 'verdict' | 'status' | 'depth'> & { isCarried: boolean },
    foundOn: number | null,
    { digest, echoFreeDigest, fingerprint, ownDate, headerDate, unprovenHeaderDate, profileHash }: ListedFacts,
  ): void {
    const columns = `id, reason, verdict, status, depth, found_on, carried,
      digest, echo_free_digest, fingerprint, own_date, header_date, young_date, profile`;
    this.#statement(
      'add',
      () => `INSERT INTO ${this.#table} (${columns}) VALUES (${columns.replace(/\w+/g, '?')})`,
    ).run(
      [id, verdict.reason, packVerdict(verdict), status, depth, foundOn, Number(isCarried)],
      [digest, echoFreeDigest, fingerprint, ownDate, headerDate, unprovenHeaderDate, profileHash],
    );
  }

  setVerdict(id: number, verdict: Verdict): void {
    const update = this.#statement(
      'setVerdict',
      () => `UPDATE ${this.#table} SET reason = ?, verdict = ?, lastmod = NULL WHERE id = ?`,
    );
    update.run(verdict.reason, packVerdict(verdict), id);
  }

  setLoc(id: number, loc: string): void {
    this.#statement('setLoc', () => `UPDATE ${this.#table} SET loc = ? WHERE id = ?`).run(loc, id);
  }

  /** Leaves out the minor pages, but none that the site's own sitemap names. */
  dropMinor(): void {
    this.db.exec(`UPDATE ${this.#table} SET reason = verdict ->> 'minor', verdict = NULL
      WHERE reason IS NULL AND verdict ->> 'minor' NOT NULL AND id NOT IN (SELECT id FROM site_entries_${this.slot})`);
  }

  /** How many of the pages that are left out have `isByNewDefault` set. */
  countLeftByNewDefaults(): number {
    const query = `SELECT count(*) FROM ${this.#table} WHERE verdict ->> 'isByNewDefault'`;
    return this.db.prepare(query).pluck().get() as number;
  }

  /** How many listed pages only the site's own sitemap leads to. */
  countFromSiteSitemap(startIds: readonly number[]): number {
    const query = `SELECT count(*) FROM ${this.#table} JOIN site_entries_${this.slot} USING (id)
      WHERE reason IS NULL AND is_starting_point AND id NOT IN (SELECT value FROM json_each(?))`;
    return this.db.prepare(query).pluck().get(JSON.stringify(startIds)) as number;
  }

  /** The listed pages whose loss `--force` has accepted. */
  countAccepted(): number {
    return this.db
      .prepare(`SELECT count(*) FROM ${this.#table} WHERE verdict ->> 'isAccepted'`)
      .pluck()
      .get() as number;
  }

  idsWith(reason: Reason | null): number[] {
    return this.db.prepare(`SELECT id FROM ${this.#table} WHERE reason IS ?`).pluck().all(reason) as number[];
  }

  isListed(id: number): boolean {
    return (
      this.#statement('isListed', () => `SELECT 1 FROM ${this.#table} WHERE id = ? AND reason IS NULL`).get(id) !==
      undefined
    );
  }

  /** The id of the page that it was found on. Undefined for a starting point. */
  referrerOf(id: number): number | undefined {
    const query = (): string => `SELECT found_on FROM ${this.#table} WHERE id = ? AND found_on NOT NULL`;
    return this.#statement('referrerOf', query).pluck().get(id) as number | undefined;
  }

  /** In the order of URLs. */
  listedIds(): number[] {
    return this.db
      .prepare(`SELECT id FROM ${this.#table} JOIN urls USING (id) WHERE reason IS NULL ORDER BY url`)
      .pluck()
      .all() as number[];
  }

  /** A batch at a time, so that the state can be written in between. */
  *listedUrls(): Generator<string> {
    const query = `SELECT id, url FROM ${this.#table} JOIN urls USING (id) WHERE reason IS NULL AND id > ?`;
    for (const [, url] of rowsById<[number, string]>(this.db, query)) yield url;
  }

  /** A resumed crawl may hold visits to URLs that it no longer reaches. */
  forgetUnusedVisits(): void {
    this.db.exec(`DELETE FROM visits_${this.slot} WHERE id NOT IN (
      SELECT id FROM ${this.#table} WHERE status NOT NULL OR coalesce(reason, 'listed') IN ('listed', 'duplicate', 'unreachable'))`);
  }

  /** The pages that failed in this run: those in their grace, and the unreachable ones. */
  *failed(): Generator<Page> {
    const where = "page.reason = 'unreachable' OR (page.reason IS NULL AND verdict ->> 'failure' NOT NULL)";
    for (const row of this.db
      .prepare(`${this.#select(false)} WHERE ${where} ORDER BY urls.url`)
      .raw()
      .iterate())
      yield pageOf(row as Columns);
  }

  /**
   * Of the pages that were requested, how many failed or were refused. A redirect or a file is no page. Nor is a URL that
   * is refused and that only the site's own sitemap names, since that may be out of date.
   */
  countFailures(): { answered: number; failed: number; firstFailed: Page | undefined } {
    const isStale = `reason IS 'http-error' AND id IN (SELECT id FROM site_entries_${this.slot} WHERE is_starting_point)`;
    const query = `SELECT count(*) AS answered, count(*) FILTER (WHERE ${HAS_FAILED}) AS failed, min(id) FILTER (WHERE ${HAS_FAILED}) AS id
      FROM ${this.#table} WHERE reason = 'unreachable' OR (status NOT NULL AND NOT (${isStale}) AND coalesce(reason, '') NOT IN ('redirect', 'not-html'))`;
    const { id, ...counts } = this.db.prepare(query).get() as { answered: number; failed: number; id: number | null };
    return { ...counts, firstFailed: id === null ? undefined : this.byId(id) };
  }

  counts(): PageCounts {
    const rows = this.db
      .prepare(`SELECT coalesce(reason, 'listed'), count(*) FROM ${this.#table} GROUP BY reason ORDER BY 2 DESC, 1`)
      .raw()
      .all();
    const { listed = 0, ...leftOut } = Object.fromEntries(rows as [string, number][]);
    return { listed, leftOut };
  }

  /** In the order of URLs. Reading the outcomes takes longer than all the rest, so they come only when asked for. */
  *each(which: { reason?: Reason | null; outcomes?: boolean } = {}): Generator<Page> {
    const where = which.reason === undefined ? 'true' : 'page.reason IS ?';
    const statement = this.db
      .prepare(`${this.#select(which.outcomes ?? false)} WHERE ${where} ORDER BY urls.url`)
      .raw();
    for (const row of which.reason === undefined ? statement.iterate() : statement.iterate(which.reason))
      yield pageOf(row as Columns);
  }

  byId(id: number): Page | undefined {
    const row = this.#statement('byId', () => `${this.#select(true)} WHERE page.id = ?`)
      .raw()
      .get(id);
    return row ? pageOf(row as Columns) : undefined;
  }

  /** The page, then the one it was found on, and so on back to a starting point. Scans all URLs once. */
  trail(url: string): Page[] {
    const ids = this.db
      .prepare(`
      WITH RECURSIVE trail (id) AS (
        SELECT id FROM urls JOIN ${this.#table} USING (id) WHERE url = ?
        UNION SELECT found_on FROM ${this.#table} JOIN trail USING (id) WHERE found_on NOT NULL
      ) SELECT id FROM trail`)
      .pluck()
      .all(url) as number[];
    return ids.flatMap((id) => this.byId(id) ?? []);
  }

  /** For many look-ups by URL. The index is built at the first, and goes with the connection. */
  byUrl(url: string): Page | undefined {
    const id = this.#statement('byUrl', () => {
      this.db.exec(`CREATE TEMP TABLE IF NOT EXISTS ids_${this.slot} (url TEXT PRIMARY KEY, id INTEGER) WITHOUT ROWID;
        INSERT OR IGNORE INTO ids_${this.slot} SELECT url, id FROM urls JOIN ${this.#table} USING (id) ORDER BY url`);
      return `SELECT id FROM ids_${this.slot} WHERE url = ?`;
    })
      .pluck()
      .get(url) as number | undefined;
    return id === undefined ? undefined : this.byId(id);
  }

  /** SQLite writes nothing while a query is being read, so the index behind `byUrl` must be there before one starts. */
  indexUrls(): void {
    this.byUrl('');
  }

  #select(outcomes: boolean): string {
    return `SELECT page.id, urls.url, reason, verdict, status, depth, parent.url, lastmod, loc, ${outcomes ? 'facts' : 'NULL'}
      FROM ${this.#table} AS page JOIN urls USING (id) LEFT JOIN urls AS parent ON parent.id = found_on
      ${outcomes ? `LEFT JOIN visits_${this.slot} AS visit ON visit.id = page.id` : ''}`;
  }

  #statement(name: string, sql: () => string): Statement {
    const statement = this.#prepared.get(name) ?? this.db.prepare(sql());
    this.#prepared.set(name, statement);
    return statement;
  }
}

/** The reason has a column of its own, and most verdicts have no more than that. */
function packVerdict(verdict: Verdict): string | null {
  if (verdict.reason === null && !verdict.failure && !verdict.minor && !verdict.isAccepted) return null;
  const json = JSON.stringify({ ...verdict, reason: undefined });
  return json === '{}' ? null : json;
}

export function unpackVerdict(reason: Reason | null, json: string | null): Verdict {
  return json ? { ...parseRow(json), reason } : { reason };
}

function pageOf([id, url, reason, json, status, depth, foundOn = null, lastmod = null, loc, facts]: Columns): Page {
  const verdict = unpackVerdict(reason, json);
  const outcome = facts ? unpackVisit(facts).outcome : undefined;
  const detail = describeVerdict(verdict);
  return {
    url,
    listed: reason === null,
    reason,
    detail,
    status,
    depth,
    foundOn,
    lastmod,
    id,
    verdict,
    outcome,
    loc: loc ?? undefined,
  };
}
