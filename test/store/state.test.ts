import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diff, notify, why } from '../../src/index.ts';
import { openForWriting } from '../../src/store/database.ts';
import { MIGRATIONS } from '../../src/store/schema.ts';
import { failure, job, pathOf } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, hub, serve, times } from '../support/server.ts';

const FIXTURES = new URL('fixtures/', import.meta.url);
const fixture = (name: string) => gunzipSync(fs.readFileSync(new URL(name, FIXTURES)));

test('there is a fixture for every format version', () => {
  expect(fs.readdirSync(FIXTURES).sort()).toEqual(MIGRATIONS.map((_, i) => `format-${i + 1}.db.gz`));
});

// Each fixture holds two runs of https://shop.test. The second added /new, changed /edited and removed /gone, and /flaky failed in it.
test.each(fs.readdirSync(FIXTURES))(
  '%s opens with its verdicts, diff, pending changes, dates and grace',
  async (name) => {
    const site = await serve({
      '/': a('/edited', '/flaky', '/gone', '/new'),
      '/edited': 'Second',
      '/flaky': { status: 500 },
      '/new': '',
    });
    const { crawl, state, folder } = job(site.origin);
    folder.write('state.db', fixture(name));
    expect(await why({ state, url: '/gone' })).toMatchObject({
      reason: 'http-error',
      path: ['https://shop.test/', 'https://shop.test/gone'],
    });
    expect(await diff({ state })).toMatchObject({
      added: ['https://shop.test/new'],
      changed: ['https://shop.test/edited'],
      removed: ['https://shop.test/gone'],
    });
    expect((await notify({ state, indexnowKey: 'abcdefgh', dryRun: true })).engines[0]?.urls?.map(pathOf)).toEqual([
      '/new',
      '/edited',
      '/gone',
    ]);
    // The history of a fixture is forgotten after 400 days.
    vi.useFakeTimers({ toFake: ['Date'], now: new Date((await diff({ state })).events[0].at) });
    onTestFinished(() => vi.useRealTimers());
    const next = await crawl({ publicUrl: 'https://shop.test' });
    expect(next.alerts).toEqual([]);
    expect(await diff({ state, since: '2020-01-01' })).toMatchObject({
      added: ['https://shop.test/new'],
      changed: ['https://shop.test/edited'],
      removed: ['https://shop.test/gone'],
    });
    expect([next.changes, next.each((row) => row.lastmod)['/edited']]).toEqual([
      { added: 0, changed: 0, removed: 0 },
      '2024-05-02T10:00:00Z',
    ]);
    expect((await crawl({ publicUrl: 'https://shop.test' })).verdicts['/flaky']).toBe('unreachable');
  },
);

test('a migration runs once, and one that fails changes nothing', () => {
  const path = scratch().write('state.db', fixture('format-1.db.gz'));
  const later = [...MIGRATIONS, "ALTER TABLE urls ADD note TEXT DEFAULT 'kept'"];
  expect(() => openForWriting(path, [...later, 'NOT SQL'])).toThrow(/syntax/);
  openForWriting(path, later).close();
  const { db, close } = openForWriting(path, later);
  expect([
    db.pragma('user_version', { simple: true }),
    db.prepare('SELECT count(note) FROM urls').pluck().get(),
  ]).toEqual([later.length, 5]);
  close();
});

const edited = (sql: string) => (path: string) => new Database(path).exec(sql).close();
test.each([
  ['newer', edited('PRAGMA user_version = 99'), 'state-too-new'],
  ["another program's", edited('PRAGMA application_id = 7'), 'state-damaged'],
  [
    'text',
    (path: string) => fs.writeFileSync(path, 'not a database, but long enough to have a header'.repeat(9)),
    'state-damaged',
  ],
  ['truncated', (path: string) => fs.truncateSync(path, 9000), 'state-damaged'],
  [
    'partly overwritten',
    (path: string) => fs.writeFileSync(path, fs.readFileSync(path).fill(0xff, 8192, 16_384)),
    'state-damaged',
  ],
])('a %s file is refused by name and left untouched', async (_, spoil, code) => {
  const { crawl, state, folder } = job((await serve({ '/': '' })).origin);
  spoil(folder.write('state.db', fixture('format-1.db.gz')));
  const before = fs.readFileSync(state);
  expect(await failure(crawl())).toMatchObject({ code, message: expect.stringContaining(state) });
  expect([fs.readFileSync(state).equals(before), folder.list('.')]).toEqual([true, ['out', 'state.db']]);
});

test('one run at a time, in this process or another, while why still answers', async () => {
  const site = await serve(hub(1));
  const { crawl, state, folder } = job(site.origin);
  await crawl();
  site.routes['/n/0'] = () => undefined;
  const stopper = new AbortController();
  const running = failure(crawl({ signal: stopper.signal }));
  await vi.waitUntil(() => site.hits('/n/0') === 2, 10_000);
  expect((await failure(crawl())).code).toBe('locked');
  expect(await folder.run([site.origin, '--state', state])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Another run'),
  });
  expect((await why({ state, url: '/n/0' })).listed).toBe(true);
  stopper.abort();
  await running;
  expect(folder.list('.').filter((name) => name.startsWith('state'))).toEqual(['state.db']);
});

test('URLs that are gone are forgotten, and their ids used again', async () => {
  let run = 0;
  const site = await serve({ '/': () => a(times(50, (i) => `/gone/${run}/${i}`)) });
  const { crawl, state } = job(site.origin);
  for (; run < 6; run++) await crawl();
  const db = new Database(state);
  expect(db.prepare('SELECT count(*), max(id) FROM urls').raw().get()).toEqual([51, 101]);
  db.close();
});

test('a state in a web root is reported', async () => {
  const { crawl, folder } = job((await serve(hub(1))).origin);
  expect((await crawl({ state: folder.path('public_html/maps/state.db') })).codes).toEqual(['state-exposed']);
});

test.each([
  "UPDATE visits_1 SET facts = '{'",
  "UPDATE visits_1 SET facts = '{}'",
  "UPDATE visits_1 SET links = x'0102'",
  "UPDATE meta SET value = 'x' WHERE key = 'published'",
])('a row that is damaged by %s is reported by the name of the file', async (sql) => {
  const { crawl, state, folder } = job((await serve({ '/': '' })).origin);
  edited(sql)(folder.write('state.db', fixture('format-1.db.gz')));
  expect(await failure(crawl({ publicUrl: 'https://shop.test' }))).toMatchObject({
    code: 'state-damaged',
    message: expect.stringContaining(state),
  });
});

test('a state that fails at the last step is a warning, since the files are published, and loses no change', async () => {
  const site = await serve(hub(1));
  const { crawl, state } = job(site.origin);
  await crawl();
  Object.assign(site.routes, hub(2));
  edited("CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT raise(FAIL, 'database or disk is full'); END")(
    state,
  );
  expect(await crawl()).toMatchObject({ paths: ['/', '/n/0', '/n/1'], codes: ['state-not-saved'] });
  edited('DROP TRIGGER full')(state);
  expect((await crawl()).changes.added).toBe(1);
});

test.each([true, false])('URLs that come and go do not pile up, with IndexNow being told: %s', async (tells) => {
  let run = 0;
  const site = await serve({
    '/abcdefgh.txt': { body: 'abcdefgh' },
    '/indexnow': '',
    '/': () => a(times(20, (i) => `/at/${run - (i % 2)}/${i}`)),
    '*': ({ url }) => (url.startsWith(`/at/${run}/`) ? '' : { status: 404 }),
  });
  const { crawl, state } = job(site.origin);
  const rows = [];
  for (; run < 10; run++) {
    await crawl();
    if (tells) await notify({ state, indexnowKey: 'abcdefgh', indexnowEndpoint: `${site.origin}/indexnow` });
    const db = new Database(state);
    rows.push(db.prepare('SELECT (SELECT count(*) FROM changes) + (SELECT count(*) FROM answered)').pluck().get());
    db.close();
  }
  expect(rows[9]).toBe(rows[6]);
});
