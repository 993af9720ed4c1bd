// Opens, checks and migrates the state file.

import { closeSync, existsSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type Database from 'better-sqlite3';
import { codeOf, messageOf, SitemapsmithError } from '../core/errors.ts';
import { unwritable } from '../files/read.ts';
import { checkedSqlite } from './binding.ts';
import { tryLock } from './lock.ts';
import { APPLICATION_ID, MIGRATIONS } from './schema.ts';

export type Db = Database.Database;
export type Statement = Database.Statement<unknown[]>;

export interface Opened {
  readonly db: Db;
  close(): void;
}

const START_OVER = 'It was left untouched. Move it away to start a new one, or pass another --state.';

/** A row that SQLite finds sound holds what this program cannot have written. */
export class DamagedRow extends Error {}

export function parseRow<T extends object>(json: string): T {
  try {
    const value = JSON.parse(json);
    if (typeof value === 'object' && value !== null) return value;
  } catch {}
  throw new DamagedRow();
}

/** Gives SQLite's errors a cause and a next step. Any other error comes back as it is. */
export function explainStateError(path: string, error: unknown): unknown {
  const code = codeOf(error);
  if (error instanceof DamagedRow || (code === 'SQLITE_ERROR' && /malformed JSON/.test(messageOf(error))))
    return damaged(path, 'a row cannot be read');
  if (/^SQLITE_(?:CORRUPT|NOTADB)/.test(code)) return damaged(path, messageOf(error));
  if (/^SQLITE_(?:FULL|IOERR|CANTOPEN|READONLY)/.test(code)) return unwritable(`the state ${path}`, error);
  return error;
}

function damaged(path: string, cause: string): SitemapsmithError {
  return new SitemapsmithError(
    'state-damaged',
    `${path} is damaged, or is not a sitemapsmith state (${cause}). ${START_OVER}`,
  );
}

/** Whether a file starts as a SQLite file does. */
export function isStateFile(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const start = Buffer.alloc(15);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString() === 'SQLite format 3';
}

function versionOf(db: Db, path: string, latest: number): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  const isEmpty = version === 0 && db.prepare('SELECT 1 FROM sqlite_schema').get() === undefined;
  if (!isEmpty && db.pragma('application_id', { simple: true }) !== APPLICATION_ID)
    throw damaged(path, 'another program wrote it');
  if (version <= latest) return version;
  const message = `${path} was written by a newer sitemapsmith (format ${version}; this one reads up to ${latest}). Upgrade sitemapsmith. ${START_OVER}`;
  throw new SitemapsmithError('state-too-new', message);
}

/** The lock is on a file beside the state, which leaves the state itself open to readers. */
function lockState(path: string): () => void {
  let unlock: (() => void) | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    unlock = tryLock(`${path}-lock`);
  } catch (error) {
    throw unwritable(`the state ${path}`, error);
  }
  if (unlock) return unlock;
  throw new SitemapsmithError('locked', `Another run is using ${path}. Wait for it to end, or pass another --state.`);
}

/**
 * Takes the lock, and brings the file up to date. Nothing is written before the file is known to be sound. For an empty
 * path SQLite makes a file without a name, which leaves nothing behind.
 */
export function openForWriting(path: string, migrations: readonly string[] = MIGRATIONS): Opened {
  const Sqlite = checkedSqlite();
  const unlock = path === '' ? () => {} : lockState(path);
  let db: Db | undefined;
  const close = (): void => {
    db?.close();
    unlock();
  };
  try {
    db = new Sqlite(path);
    const version = versionOf(db, path, migrations.length);
    if (version > 0 && db.pragma('quick_check(1)', { simple: true }) !== 'ok')
      throw damaged(path, 'it fails the integrity check');
    db.exec(
      'PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 10000',
    );
    if (version < migrations.length) {
      const stamp = `PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`;
      db.exec(`BEGIN; ${migrations.slice(version).join(';')}; ${stamp}; COMMIT`);
    }
    return { db, close };
  } catch (error) {
    close();
    throw explainStateError(path, error);
  }
}

/** Takes no lock, so it works beside a running crawl, and sees the state as it was at the first read. */
export function openForReading(path: string): Opened {
  if (!existsSync(path) || !statSync(path).isFile())
    throw new SitemapsmithError('usage', `There is no state at ${path}. Crawl first, or check --state.`);
  const Sqlite = checkedSqlite();
  let db: Db | undefined;
  try {
    db = new Sqlite(path, { fileMustExist: true });
    if (versionOf(db, path, MIGRATIONS.length) < MIGRATIONS.length) {
      db.close();
      return openForWriting(path);
    }
    db.exec('BEGIN');
    return { db, close: () => db?.close() };
  } catch (error) {
    db?.close();
    throw explainStateError(path, error);
  }
}

const BATCH_ROWS = 2000;

/**
 * The rows of a query as arrays, read a batch at a time so that the state can be written in between. The query's first column
 * is an id, and it ends in a condition on that id such as `page.id > ?`.
 */
export function* rowsById<Row extends [number, ...unknown[]]>(db: Db, query: string): Generator<Row> {
  const next = db.prepare(`${query} ORDER BY 1 LIMIT ${BATCH_ROWS}`).raw();
  for (let rows = next.all(0) as Row[]; rows.length > 0; rows = next.all(rows.at(-1)?.[0]) as Row[]) yield* rows;
}
