import { closeSync, openSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, SitemapsmithError } from '../core/errors.ts';
import { checkedSqlite } from './binding.ts';

/**
 * Keeps other runs out, and returns the function that lets go. The lock is the operating system's, held through SQLite on
 * an empty file, so it ends with the process however that ends. Nothing comes back while another run holds it.
 */
export function tryLock(path: string): (() => void) | undefined {
  const Sqlite = checkedSqlite();
  const inode = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;
  for (;;) {
    try {
      closeSync(openSync(path, 'wx'));
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    const before = inode();
    const lock = new Sqlite(path, { timeout: 0 });
    try {
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      lock.close();
      if (codeOf(error) === 'SQLITE_BUSY') return undefined;
      throw error;
    }
    // A run that ended just now may have removed the file that was locked here.
    if (before !== undefined && inode() === before) {
      return () => {
        // Windows removes no open file; elsewhere it must go while it is still locked.
        if (process.platform !== 'win32') rmSync(path, { force: true });
        lock.close();
      };
    }
    lock.close();
  }
}

/** The same, after waiting for another run to let go. */
export async function lockFile(path: string, busyMessage: string, waitMs: number): Promise<() => void> {
  for (const endMs = Date.now() + waitMs; Date.now() < endMs; await sleep(50)) {
    const unlock = tryLock(path);
    if (unlock) return unlock;
  }
  throw new SitemapsmithError('locked', busyMessage);
}
