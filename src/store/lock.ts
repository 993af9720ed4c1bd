import { closeSync, openSync, rmSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { codeOf, SitemapsmithError } from '../errors.ts';

/**
 * Keeps a second run off a state, and returns the function that lets go. The lock is the operating system's, held through
 * SQLite on an empty file beside the state: it ends with the process however that ends, and leaves the state open to readers.
 */
export function lockState(path: string): () => void {
  const lockPath = `${path}-lock`;
  const inode = (): number | undefined => statSync(lockPath, { throwIfNoEntry: false })?.ino;
  for (;;) {
    try {
      closeSync(openSync(lockPath, 'wx'));
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    const before = inode();
    const lock = new Database(lockPath, { timeout: 0 });
    try {
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      lock.close();
      if (codeOf(error) !== 'SQLITE_BUSY') throw error;
      throw new SitemapsmithError(
        'locked',
        `Another run is using ${path}. Wait for it to end, or pass another --state.`,
      );
    }
    // A run that ended just now may have removed the file that was locked here.
    if (before !== undefined && inode() === before) {
      return () => {
        // Windows removes no open file; elsewhere it must go while it is still locked.
        if (process.platform !== 'win32') rmSync(lockPath, { force: true });
        lock.close();
      };
    }
    lock.close();
  }
}
