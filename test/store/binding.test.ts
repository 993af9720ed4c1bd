import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT, scratch } from '../support/scratch.ts';

/** Runs a copy of the command whose better-sqlite3 does `onOpen`, as a Node with that Node-API would. */
function runWith(version: string, nodeApi: number, onOpen: string, args: string[]) {
  const folder = scratch();
  for (const name of ['dist/bin.js', 'dist/files/package.js', 'dist/command', 'package.json'])
    fs.cpSync(join(PROJECT, name), folder.path(name), { recursive: true });
  folder.write('node_modules/better-sqlite3/package.json', JSON.stringify({ version, exports: './lib/index.js' }));
  folder.write('node_modules/better-sqlite3/lib/index.js', `module.exports = function () { ${onOpen} }`);
  for (const name of fs.readdirSync(join(PROJECT, 'node_modules')))
    if (name !== 'better-sqlite3')
      fs.symlinkSync(join(PROJECT, 'node_modules', name), folder.path(`node_modules/${name}`), 'junction');
  folder.write('node-api.cjs', `Object.defineProperty(process.versions, 'napi', { value: '${nodeApi}' })`);
  folder.write('site/index.html', '<title>Home</title>');
  folder.write('urls.txt', 'https://shop.test/');
  const { status, stdout } = spawnSync(process.execPath, ['-r', './node-api.cjs', 'dist/bin.js', ...args, '--json'], {
    cwd: folder.dir,
    encoding: 'utf8',
  });
  return { status, error: JSON.parse(stdout).error, written: folder.list('out') };
}

const CRAWL = ['./site', '--public-url', 'https://shop.test', '--out', 'out'];
const BUILD = ['build', 'urls.txt', '--out', 'out'];
const CRASH = "process.kill(process.pid, 'SIGKILL')";
const OTHER_NODE =
  "throw new Error('was compiled against a different Node.js version using\\nNODE_MODULE_VERSION 115.')";

test.each([
  ['needs a newer Node-API', '13.2.0', 9, CRASH, CRAWL, /needs Node 22\.14/],
  ['needs a newer Node-API, for a lock', '13.2.0', 9, CRASH, BUILD, /needs Node 22\.14/],
  ['is for another Node', '12.11.1', 10, OTHER_NODE, CRAWL, /another version of Node.*npm rebuild/],
  ['is no program', '13.2.0', 10, "process.dlopen({}, require('node:path').resolve('urls.txt'))", BUILD, /npm rebuild/],
  ['is missing', '13.2.0', 10, "require('./better_sqlite3.node')", BUILD, /not been compiled/],
])('a binding that %s is a clear error', (_, version, nodeApi, onOpen, args, words) => {
  expect(runWith(version, nodeApi, onOpen, args)).toEqual({
    status: 1,
    error: { code: 'sqlite-unusable', message: expect.stringMatching(words) },
    written: [],
  });
});
