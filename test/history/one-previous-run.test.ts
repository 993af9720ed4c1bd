// A run is compared with the one before in one way, whether that comes from the state, a dates file or a sitemap.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { diff, notify } from '../../src/index.ts';
import { job, pathOf } from '../support/jobs.ts';
import { a, hub, movedTo, prose, robotsMeta, serve, times } from '../support/server.ts';

/** Each run starts from a clean checkout, which holds only the dates file. */
function checkouts(origin) {
  const { crawl, folder, state, out } = job(origin);
  return () => {
    for (const path of [state, out]) fs.rmSync(path, { recursive: true, force: true });
    return crawl({ dates: folder.path('dates.jsonl') });
  };
}

const under = (prefix) => (entry) => ({ ...entry, loc: entry.loc.replace('/n/', `${prefix}/n/`) });
const pathsIn = ({ added, changed, removed }) => [added, changed, removed].map((urls) => urls.map(pathOf));

test('diff, diff --since and the counts give the addresses that were written', async () => {
  const site = await serve(hub(2, prose));
  const { crawl, state } = job(site.origin);
  await crawl({ transformEntry: under('/en') });
  Object.assign(site.routes, { '/': a('/n/0', '/n/2'), '/n/0': prose(7), '/n/2': prose(2) });
  const { changes } = await crawl({ transformEntry: under('/en') });
  const expected = [['/en/n/2'], ['/en/n/0'], ['/en/n/1']];
  const last = await diff({ state });
  expect([pathsIn(last), pathsIn(await diff({ state, since: '1d' }))]).toEqual([expected, expected]);
  expect([changes, Object.values(last.reasons)[0].reason]).toEqual([{ added: 1, changed: 1, removed: 1 }, 'unlinked']);

  await crawl({ transformEntry: under('/de') });
  expect(pathsIn(await diff({ state }))).toEqual([['/de/n/0', '/de/n/2'], [], ['/en/n/0', '/en/n/2']]);
});

test('a sitemap that stands in for the state is compared by its addresses', async () => {
  const { crawl, state } = job((await serve(hub(2, prose))).origin);
  await crawl({ transformEntry: under('/en') });
  fs.rmSync(state);
  expect((await crawl({ transformEntry: under('/en') })).changes).toEqual({ added: 0, changed: 0, removed: 0 });
  expect((await diff({ state })).events).toEqual([]);
});

test('a page that fails while the content selector changes is not changed when it is back', async () => {
  const site = await serve(hub(3, prose));
  const { crawl } = job(site.origin);
  await crawl();
  site.routes['/n/1'] = { status: 503 };
  await crawl({ contentSelector: 'h1' });
  for (const comment of ['', '<!-- built again -->']) {
    site.routes['/n/1'] = prose(1) + comment;
    expect((await crawl({ contentSelector: 'h1' })).changes.changed).toBe(0);
  }
});

test('with only a dates file, pages in doubt raise their alert once', async () => {
  const site = await serve(hub(70, prose));
  const run = checkouts(site.origin);
  await run();
  for (let i = 0; i < 12; i++) site.routes[`/n/${i}`] = movedTo('/');
  const runs = [await run(), await run(), await run()];
  expect(runs.map(({ alerts, listed }) => [alerts.length, listed])).toEqual([
    [1, 71],
    [0, 71],
    [0, 59],
  ]);
});

test('with only a dates file, a URL that has always failed keeps no orphan listed', async () => {
  const site = await serve({ '/': a('/a', '/b', '/broken'), '/a': '', '/b': '', '/broken': { status: 500 } });
  const run = checkouts(site.origin);
  await run();
  site.routes['/'] = a('/a', '/broken');
  expect((await run()).paths).toEqual(['/', '/a']);
});

test('with only a dates file, an unlisted page that begins to fail keeps the pages behind it for two runs', async () => {
  const site = await serve({ '/': a('/list'), '/list': { ...robotsMeta('noindex'), main: a('/a') }, '/a': '' });
  const run = checkouts(site.origin);
  await run();
  site.routes['/list'] = { status: 500 };
  const runs = [await run(), await run(), await run()];
  expect(runs.map(({ paths }) => paths.includes('/a'))).toEqual([true, true, false]);
});

test.each([
  [401, []],
  [403, []],
  [404, ['/n/0']],
])('an unlinked page that later answers %i is announced as gone: %j', async (status, expected) => {
  const site = await serve(hub(3, prose));
  const { crawl, state } = job(site.origin);
  const run = () => crawl({ publicUrl: 'https://shop.test' });
  await run();
  site.routes['/'] = a(times(2, (i) => `/n/${i + 1}`));
  await run();
  site.routes['/n/0'] = { status };
  await run();
  const { engines } = await notify({ state, indexnowKey: 'abcdefgh', dryRun: true });
  expect(engines[0].urls.map(pathOf).filter((path) => path !== '/')).toEqual(expected);
});
