import fs from 'node:fs';
import { expect, test } from 'vitest';
import { built, page } from '../support/build.ts';
import { crawled, failure, job } from '../support/jobs.ts';
import { a, hub, prose, serve, times } from '../support/server.ts';

const OUTWARDS = { '/': a('https://shop.test/', 'https://shop.test/a', 'https://shop.test/b') };

test('links that all name another host are refused only where their paths exist here', async () => {
  const copy = { ...OUTWARDS, '/a': prose(1), '/b': prose(2) };
  expect(await failure(crawled(copy))).toMatchObject({
    code: 'wrong-address',
    message: expect.stringContaining('https://shop.test'),
  });
  const healthy = [
    crawled(OUTWARDS),
    crawled({ '*': { title: 'Me', main: OUTWARDS['/'] } }),
    crawled(copy, { force: true }),
  ];
  expect((await Promise.all(healthy)).map(({ listed }) => listed)).toEqual([1, 1, 1]);
});

test('a folder that was built for the root is refused under a base path, and a lone page that links to an app is not', async () => {
  const files = { 'index.html': page('Home', a('/a.html')), 'a.html': page('A') };
  expect((await failure(built(files, 'https://shop.test/docs/').crawl())).message).toContain('https://shop.test/.');
  expect((await built({ 'index.html': page('Home', a('/app/')) }).crawl()).listed).toBe(1);
});

test('a first run in which most pages fail is refused, and one in which they are gone is not', async () => {
  expect((await failure(crawled(hub(9, (i) => (i < 6 ? { status: 500 } : ''))))).message).toMatch(
    /^6 of 10 pages failed/,
  );
  expect((await crawled(hub(9, () => ({ status: 404 })))).listed).toBe(1);
});

test.each([
  [4, 1, false],
  [5, 2, true],
  [6, 3, false],
])('%i pages that become %i are refused: %s', async (before, after, isRefused) => {
  const site = await serve(hub(before - 1));
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(site.routes, hub(after - 1));
  expect(
    await crawl().then(
      () => false,
      ({ code }) => code === 'too-few-pages',
    ),
  ).toBe(isRefused);
});

test('without a state, the sitemap in --out keeps the pages behind a hub that fails', async () => {
  const site = await serve({ ...hub(2), '/n/0': a('/leaf'), '/leaf': '' });
  const { crawl, state } = job(site.origin);
  await crawl();
  fs.rmSync(state);
  site.routes['/n/0'] = { status: 503 };
  expect(await crawl()).toMatchObject({ paths: ['/', '/leaf', '/n/1'], changes: { removed: 1 } });
});

test.each([false, true])(
  'one --force settles the pages behind closed ones, with only a dates file: %s',
  async (hasOnlyDates) => {
    const leaves = times(12, (i) => [`/leaf/${i}`, '']);
    const site = await serve({ ...hub(30, (i) => (i < 12 ? a(`/leaf/${i}`) : '')), ...Object.fromEntries(leaves) });
    const { crawl, state, folder } = job(site.origin);
    const run = (options = {}) => {
      if (hasOnlyDates) fs.rmSync(state, { force: true });
      return crawl({ dates: folder.path('dates'), ...options });
    };
    await run();
    for (let i = 0; i < 12; i++) site.routes[`/n/${i}`] = { status: 403 };
    await run({ force: true });
    await run();
    expect((await run()).listed).toBe(19);
  },
);

test('a first run that sees only a challenge is refused', async () => {
  const challenge = { title: 'Just a moment...', main: prose(1) + prose(2) };
  expect((await failure(crawled({ '/': challenge }))).message).toContain('bot challenge');
});
