// Where states are kept when `--state` names none: in the current folder, unless the web can read that.

import { hash } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { SitemapsmithError } from '../core/errors.ts';
import { unwritable } from '../files/read.ts';
import { tryLock } from '../store/lock.ts';

export const LOCAL_FOLDER = '.sitemapsmith';
const WEB_ROOT_NAMES = /^(?:public_html|htdocs|httpdocs|wwwroot|webroot)$/i;
const INDEX_PAGES = ['index.html', 'index.htm', 'index.php'];
/** Matches the file name of a state that we named ourselves, rather than the user with `--state`. */
const DEFAULT_NAME = /-[\da-f]{8}(?:\.audit)?\.db$/;

/** The user's own folder for the states of the jobs that run in the current folder. */
export function userFolder(): string {
  const { XDG_STATE_HOME = '', LOCALAPPDATA } = process.env;
  const usual = (process.platform === 'win32' && LOCALAPPDATA) || join(homedir(), '.local', 'state');
  const here = realPathOf('.');
  const name = `${basename(here)
    .replace(/[^\w.-]+/g, '_')
    .slice(0, 60)}-${hash('sha1', here).slice(0, 8)}`;
  return join(isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : usual, 'sitemapsmith', name);
}

/** Resolves symbolic links, even in a path whose last parts do not exist yet. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  if (existsSync(whole)) return realpathSync.native(whole);
  return dirname(whole) === whole ? whole : join(realPathOf(dirname(whole)), basename(whole));
}

export function isInside(path: string, folder: string): boolean {
  return `${realPathOf(path)}${sep}`.startsWith(join(realPathOf(folder), sep));
}

export function holdsIndexPage(folder: string): boolean {
  return INDEX_PAGES.some((name) => existsSync(join(folder, name)));
}

/**
 * Whether a path is inside one of the `published` folders, or inside a folder with the usual name of a web root, such
 * as public_html.
 */
export function isOnTheWeb(path: string, published: readonly string[]): boolean {
  return (
    published.some((folder) => isInside(path, folder)) ||
    realPathOf(path)
      .split(sep)
      .some((name) => WEB_ROOT_NAMES.test(name))
  );
}

/** Makes the folder, for its owner alone and ignored by git. */
export function prepareStateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(folder);
    if (mode & 0o077 && uid === process.getuid?.()) chmodSync(folder, 0o700);
    if (!existsSync(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n');
  } catch (error) {
    throw new SitemapsmithError('unwritable', `${unwritable(folder, error).message} --state names one for the state.`, {
      cause: error,
    });
  }
}

/** Moves the states out of the current folder, and removes their folder if nothing else is in it. */
export function moveStatesTo(folder: string): void {
  if (!existsSync(LOCAL_FOLDER)) return;
  for (const name of readdirSync(LOCAL_FOLDER).filter((file) => DEFAULT_NAME.test(file))) {
    const [from, to] = [join(LOCAL_FOLDER, name), join(folder, name)];
    const unlock = tryLock(`${from}-lock`);
    if (!unlock)
      throw new SitemapsmithError('locked', `Another run is using ${from}. Wait for it to end, or pass --state.`);
    try {
      // If both folders have a state for this job, use the newer one, and keep the other with the ending `.older`.
      const isOlder = existsSync(to) && statSync(to).mtimeMs > statSync(from).mtimeMs;
      if (existsSync(to) && !isOlder) moveState(to, `${to}.older`);
      moveState(from, isOlder ? `${to}.older` : to);
    } catch (error) {
      throw unwritable(to, error);
    } finally {
      unlock();
    }
  }
  if (readdirSync(LOCAL_FOLDER).some((name) => name !== '.gitignore')) return;
  rmSync(join(LOCAL_FOLDER, '.gitignore'), { force: true });
  rmdirSync(LOCAL_FOLDER);
}

/**
 * Copies and then deletes, because the two paths may be on different disks. The old files are removed only once the new
 * ones are complete.
 */
function moveState(from: string, to: string): void {
  for (const ending of ['-wal', ''].filter((end) => existsSync(from + end))) {
    copyFileSync(from + ending, `${to}.moving`);
    renameSync(`${to}.moving`, to + ending);
  }
  for (const ending of ['', '-wal', '-shm']) rmSync(from + ending, { force: true });
}
