import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { diff, why } from '../../src/index.ts';
import { harmsFrom } from '../../src/store/alerts.ts';
import { State } from '../../src/store/state.ts';
import { scratch } from '../support/scratch.ts';

/** A fixture after an edit. `{n}` stands for the slot of its published run. */
function stateOf(format, sql, ...values) {
  const bytes = gunzipSync(fs.readFileSync(new URL(`fixtures/format-${format}.db.gz`, import.meta.url)));
  const path = scratch().write('state.db', bytes);
  const db = new Database(path);
  const slot = db.prepare("SELECT value ->> 'slot' FROM meta WHERE key = 'published'").pluck().get();
  for (const statement of sql.replaceAll('{n}', slot).split(';;')) db.prepare(statement).run(values);
  db.close();
  return path;
}
const idOf = (path) => `id = (SELECT id FROM urls WHERE url = 'https://shop.test${path}')`;

test.each([
  [null, 'kept for now, though it failed in the last two runs: no answer: timeout'],
  ['http-error', '404 Not Found'],
  ['redirect', 'https://shop.test/new'],
  ['redirect', 'to a mailto: address'],
  ['redirect', 'without a usable Location'],
  ['out-of-scope', 'not under https://shop.test/docs/'],
  ['excluded', '--exclude /a/*'],
  ['robots', 'robots.txt line 12: Disallow: /gone'],
  ['noindex', 'X-Robots-Tag: googlebot: noindex'],
  ['noindex', 'robots meta tag: none'],
  ['not-html', 'image/png'],
  ['too-large', 'over 1,000,000 bytes'],
  ['url-too-long', '2,100 characters'],
  ['trap', "a path that grows; --exclude '/a/*/*'"],
  ['trap', "an endless chain of pages that repeat themselves; --exclude '/filters/*'"],
])('a verdict of format 1 keeps its words: %s, %s', async (reason, detail) => {
  const state = stateOf(1, `UPDATE pages_{n} SET reason = ?, detail = ? WHERE ${idOf('/gone')}`, reason, detail);
  expect(await why({ state, url: '/gone' })).toMatchObject({ reason, detail });
});

test.each([
  ['old~new.1', 'new.1'],
  ['dom:old~new', 'dom:new'],
  ['only', 'only'],
])('the fingerprint %s becomes %s', async (stored, expected) => {
  const state = stateOf(3, 'UPDATE pages_{n} SET fingerprint = ?', stored);
  const query = 'SELECT fingerprint FROM pages_0 UNION SELECT fingerprint FROM pages_1';
  expect(await State.use(state, 'read', ({ db }) => db.prepare(query).pluck().all())).toEqual([expected]);
});

test.each([
  ['503 Service Unavailable', 503],
  ['not found (404)', 404],
  ['redirected to the home page', null],
])('an alert for %s gets the status %s', async (cause, status) => {
  const state = stateOf(3, "INSERT INTO alerts VALUES (2, 'lost-page', '/', ?, NULL, NULL)", cause);
  expect((await State.use(state, 'read', ({ db }) => harmsFrom(db, 0))).at(-1).status).toBe(status);
});

test('the last changes keep the addresses that transformEntry wrote', async () => {
  const loc = "'https://shop.test/en/new'";
  const state = stateOf(
    3,
    `UPDATE pages_{n} SET loc = ${loc} WHERE ${idOf('/new')};; UPDATE diff SET url = ${loc} WHERE kind = 'added'`,
  );
  const diffs = [await diff({ state }), await diff({ state, since: '2020-01-01' })];
  expect(diffs.map(({ added }) => added)).toEqual([['https://shop.test/en/new'], ['https://shop.test/en/new']]);
});
