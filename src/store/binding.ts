// better-sqlite3 is native code, which must suit the Node that runs it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { codeOf, messageOf, SitemapsmithError } from '../core/errors.ts';

/** From version 13 on it needs Node-API 10, and with less it crashes the process instead of throwing. */
const FIRST_NODE_API_MAJOR = 13;
const NEEDED_NODE_API = 10;

let isChecked = false;

/** SQLite's class, once its binding is known to load. */
export function checkedSqlite(): typeof Database {
  if (isChecked) return Database;
  if (Number(process.versions.napi) < NEEDED_NODE_API && installedMajor() >= FIRST_NODE_API_MAJOR)
    throw unusable('it needs Node 22.14 or later. Upgrade Node, or run "npm install better-sqlite3@12"');
  try {
    // The binding is loaded for the first database.
    new Database(':memory:').close();
  } catch (error) {
    throw unusable(`${causeOf(error)}. With this Node, run "npm rebuild better-sqlite3"`, error);
  }
  isChecked = true;
  return Database;
}

/** 0 where it cannot be told, as inside another program's bundle. */
function installedMajor(): number {
  try {
    // Version 13 does not export its package.json.
    const main = createRequire(import.meta.url).resolve('better-sqlite3');
    return Number.parseInt(JSON.parse(readFileSync(join(dirname(main), '../package.json'), 'utf8')).version, 10);
  } catch {
    return 0;
  }
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (/NODE_MODULE_VERSION|did not self-register|undefined symbol/.test(message))
    return 'it was compiled for another version of Node';
  if (codeOf(error) === 'MODULE_NOT_FOUND' || message.includes('Could not locate the bindings file'))
    return 'it has not been compiled, perhaps because install scripts were turned off';
  return message.replace(/\.?(?:\n.*)?$/s, '');
}

function unusable(causeAndFix: string, cause?: unknown): SitemapsmithError {
  return new SitemapsmithError(
    'sqlite-unusable',
    `The installed better-sqlite3 does not work on Node ${process.versions.node}: ${causeAndFix} where sitemapsmith is installed.`,
    { cause },
  );
}
