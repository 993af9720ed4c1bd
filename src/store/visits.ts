import type { Reason, Verdict } from '../core/model.ts';
import type { Failure, Links, Outcome } from '../core/outcome.ts';
import type { Db, Statement } from './database.ts';
import { DamagedRow, parseRow } from './database.ts';
import type { Slot } from './schema.ts';

/** For how many runs a page that is in doubt stays as it was. */
export const GRACE_RUNS = 2;

/** Why a page is in doubt. */
export interface Grace extends Failure, Pick<Verdict, 'isReplaced' | 'isAccepted' | 'target'> {
  /** In how many runs in a row. */
  readonly runs: number;
  /** Set when the page was not listed, and only its links are kept. */
  readonly reason?: Reason | undefined;
}

/** What a run keeps of one visit. */
export interface StoredVisit {
  readonly outcome: Omit<Outcome, 'links'>;
  /** When the body was last read. A 304 does not move it. */
  readonly readAt: number;
  /** Set for a page in doubt. `outcome` is then its last good one. */
  readonly grace?: Grace | undefined;
  readonly links: Links<number>;
  /** The run did not request the URL, so a run that resumes it must not take this for an answer. */
  readonly isCarried?: true | undefined;
  /** Nothing recorded where the page leads, so `links` is empty although it may have some. */
  readonly hasUnknownLinks?: true | undefined;
  /** The page differs from request to request, and its restless passages are masked. */
  readonly isRestless?: true | undefined;
  /** It differed from the run before only in restless text, so it has that run's fingerprint. */
  readonly keepsOldFingerprint?: true | undefined;
}

/** The visits of one run, by URL id. */
export class Visits {
  /** When a page was last stored that had not failed; 0 if none was. */
  progressAt = 0;
  pagesStored = 0;
  readonly #db: Db;
  readonly #table: string;
  readonly #insert: Statement;
  readonly #select: Statement;
  readonly #delete: Statement;

  constructor(db: Db, slot: Slot) {
    this.#db = db;
    this.#table = `visits_${slot}`;
    this.#insert = db.prepare(`REPLACE INTO visits_${slot} VALUES (?, ?, ?)`);
    this.#select = db.prepare(`SELECT facts, links FROM visits_${slot} WHERE id = ?`).raw();
    this.#delete = db.prepare(`DELETE FROM visits_${slot} WHERE id = ?`);
  }

  put(id: number, { links, ...facts }: StoredVisit): void {
    this.#insert.run(id, JSON.stringify(facts), packLinks(links));
    if (!facts.outcome.content || facts.grace) return;
    this.progressAt = Date.now();
    this.pagesStored++;
  }

  get(id: number): StoredVisit | undefined {
    const row = this.#select.get(id) as [string, Buffer] | undefined;
    return row && Object.assign(unpackVisit(row[0]), { links: unpackLinks(row[1]) });
  }

  /** How many different titles the pages have, and how many of those have a field for a password. */
  countTitles(): { all: number; withPassword: number } {
    const title = `facts ->> '$.outcome.content.title'`;
    const query = `SELECT count(DISTINCT ${title}) AS "all",
      count(DISTINCT ${title}) FILTER (WHERE facts ->> '$.outcome.content.hasPassword') AS withPassword FROM ${this.#table}`;
    return this.#db.prepare(query).get() as { all: number; withPassword: number };
  }

  hasRestless(): boolean {
    return this.#db.prepare(`SELECT 1 FROM ${this.#table} WHERE instr(facts, '"isRestless":true')`).get() !== undefined;
  }

  forget(ids: readonly number[]): void {
    for (const id of ids) this.#delete.run(id);
  }
}

export function unpackVisit(json: string): Omit<StoredVisit, 'links'> {
  const visit = parseRow<StoredVisit>(json);
  if (typeof visit.outcome?.kind !== 'string') throw new DamagedRow();
  return visit;
}

/** Little-endian 32-bit numbers: how many links are followed, their ids, then the ids of the others. */
function packLinks({ follow, nofollow }: Links<number>): Buffer {
  const packed = Buffer.allocUnsafe(4 * (1 + follow.length + nofollow.length));
  let at = packed.writeInt32LE(follow.length);
  for (const id of follow) at = packed.writeInt32LE(id, at);
  for (const id of nofollow) at = packed.writeInt32LE(id, at);
  return packed;
}

export function unpackLinks(packed: Buffer): Links<number> {
  if (
    !Buffer.isBuffer(packed) ||
    packed.length % 4 !== 0 ||
    !(packed.length > 0 && packed.readUInt32LE(0) * 4 < packed.length)
  )
    throw new DamagedRow();
  const follow: number[] = [];
  for (let at = 4; at < packed.length; at += 4) follow.push(packed.readInt32LE(at));
  return { nofollow: follow.splice(packed.readInt32LE(0)), follow };
}
