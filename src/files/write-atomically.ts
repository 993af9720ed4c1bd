// Files are written under a temporary name and renamed, so that a reader or a kill never meets half of one.
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from '../core/errors.ts';
import { unwritable } from './read.ts';

const TEMPORARY = /^\..*\.sitemapsmith-(\d+)-([\da-f]+)\.tmp$/;
/** Tells this process's files from those of an earlier one with the same id, as is usual in containers. */
const PROCESS_TOKEN = randomBytes(4).toString('hex');
let sequence = 0;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Makes the folder, proves that it can be written, and clears what a killed run left in it. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder)) {
      const [, pid, token] = TEMPORARY.exec(name) ?? [];
      const isLeftOver = pid && (Number(pid) === process.pid ? token !== PROCESS_TOKEN : !isAlive(Number(pid)));
      if (isLeftOver) rmSync(join(folder, name), { force: true });
    }
    const probe = temporaryFor(join(folder, 'probe'));
    closeSync(openSync(probe, 'wx'));
    rmSync(probe);
  } catch (error) {
    throw unwritable(folder, error);
  }
}

function temporaryFor(path: string): string {
  return join(dirname(path), `.${basename(path)}.${sequence++}.sitemapsmith-${process.pid}-${PROCESS_TOKEN}.tmp`);
}

function behindLinks(path: string, hops = 0): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() && hops < 40;
  return isLink ? behindLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)), hops + 1) : path;
}

/** A set of files that take their places together. */
export class Staging {
  readonly #staged: { temporary: string; path: string }[] = [];

  /** A symbolic link stays, and the file that it names is replaced. */
  stage(named: string, pieces: Iterable<string | Uint8Array>): void {
    const path = behindLinks(named);
    const temporary = temporaryFor(path);
    this.#staged.push({ temporary, path });
    try {
      const old = statSync(path, { throwIfNoEntry: false });
      if (old?.isDirectory()) throw Object.assign(new Error('is a folder'), { code: 'EISDIR' });
      const file = openSync(temporary, 'wx');
      try {
        if (old) fchmodSync(file, old.mode);
        if (old && process.getuid?.() === 0) fchownSync(file, old.uid, old.gid);
        for (const piece of gathered(pieces)) writeFileSync(file, piece);
        fsyncSync(file);
      } finally {
        closeSync(file);
      }
    } catch (error) {
      throw codeOf(error).startsWith('E') ? unwritable(path, error) : error;
    }
  }

  /** Renames in the order of staging, so an index that is staged last never names a part that is not there. */
  commit(): void {
    for (const { temporary, path } of this.#staged) {
      try {
        renameSync(temporary, path);
      } catch (error) {
        throw unwritable(path, error);
      }
    }
    this.#staged.length = 0;
  }

  /** Removes whatever was not committed. */
  abandon(): void {
    for (const { temporary } of this.#staged.splice(0)) rmSync(temporary, { force: true });
  }
}

function* gathered(pieces: Iterable<string | Uint8Array>): Generator<string | Uint8Array> {
  let text = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') text += piece;
    if (typeof piece === 'string' && text.length < 1 << 16) continue;
    yield text;
    text = '';
    if (typeof piece !== 'string') yield piece;
  }
  yield text;
}

export function writeAtomically(path: string, pieces: Iterable<string | Uint8Array>): void {
  const staging = new Staging();
  try {
    staging.stage(path, pieces);
    staging.commit();
  } finally {
    staging.abandon();
  }
}
