import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { failure, job, tagsIn } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, file, hub, jsonLd, serve, times, urlsetOf } from '../support/server.ts';

const dated = (day: string, words = '') => jsonLd({ '@type': 'Article', dateModified: day }) + words;
const dateOf = (run, path: string) => tagsIn(run.entry(path), 'lastmod')[0];
const today = () => new Date().toISOString().slice(0, 4);

test('an edit under an own date that stands still gets the time of the run', async () => {
  const site = await serve(hub(1, () => dated('2020-01-01', 'First')));
  const { crawl } = job(site.origin);
  await crawl();
  site.routes['/n/0'] = dated('2020-01-01', 'Second');
  expect(dateOf(await crawl(), '/n/0')).toMatch(today());
});

test("own dates that move without their words are the build's", async () => {
  const site = await serve(hub(5, () => dated('2020-01-01')));
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(
    site.routes,
    hub(5, () => dated('2021-01-01')),
  );
  const run = await crawl();
  expect([dateOf(run, '/n/0'), run.codes, run.changes?.changed]).toEqual(['2020-01-01', ['build-dates'], 0]);
  expect([dateOf(await crawl(), '/n/0'), dateOf(await crawl({ force: true }), '/n/0')]).toEqual([
    '2020-01-01',
    '2021-01-01',
  ]);
});

test.each([
  ['differ', (i: number) => `2020-01-${10 + (i % 15)}`, '2020-01-10'],
  ['are one instant', () => '2020-01-10T08:00:00Z', undefined],
])("the dates of the site's own sitemap, when they %s", async (_, dateAt, kept) => {
  const xml = urlsetOf(
    times(25, (i) => `<url><loc>{origin}/n/${i}</loc><lastmod>${dateAt(i)}</lastmod></url>`).join(''),
  );
  const site = await serve({ ...hub(25), '/own.xml': file(xml, 'application/xml') });
  const replacing = job(site.origin);
  replacing.folder.write('out/sitemap.xml', xml.replaceAll('{origin}', site.origin));
  const runs = [await job(site.origin).crawl({ seeds: `${site.origin}/own.xml` }), await replacing.crawl()];
  expect(runs.map((run) => dateOf(run, '/n/0'))).toEqual([kept, kept]);
});

test('--dates gives a clean checkout the dates and changes of a kept state', async () => {
  const site = await serve(hub(3));
  const repository = scratch();
  const inCleanCheckout = () => job(site.origin).crawl({ dates: repository.path('dates.jsonl') });
  await inCleanCheckout();
  expect(repository.read('dates.jsonl')).toMatch(/^\{"version":3\}\n(?:\{"url":.*\n){4}$/);
  site.routes['/n/1'] = 'Edited';
  const [second, third] = [await inCleanCheckout(), await inCleanCheckout()];
  expect([second.changes?.changed, dateOf(second, '/n/1'), third.changes?.changed, third.xml]).toEqual([
    1,
    expect.stringMatching(today()),
    0,
    second.xml,
  ]);
  repository.write('dates.jsonl', '{"version":4}\n');
  expect((await failure(inCleanCheckout())).message).toMatch(/has version 4/);
});

test('a dates file of version 1 is read', async () => {
  const page = () => new Response('<title>Tea</title>', { headers: { 'content-type': 'text/html' } });
  const { crawl, folder } = job('https://shop.test');
  const row = { url: 'https://shop.test/', fingerprint: 'xnW8d9sAog3XGt2C', lastmod: '2020-01-01' };
  const dates = folder.write('dates.jsonl', `{"version":1}\n${JSON.stringify(row)}\n`);
  expect(dateOf(await crawl({ dates, fetch: page }), '/')).toBe('2020-01-01');
});

test('changes that were held as a mass change are recorded by a later --force', async () => {
  const site = await serve(hub(110));
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(
    site.routes,
    hub(110, () => 'Rewritten'),
  );
  expect([
    (await crawl()).changes?.changed,
    (await crawl()).changes?.changed,
    (await crawl({ force: true })).changes?.changed,
  ]).toEqual([0, 0, 110]);
});

test('with --dates alone, the pages behind one that fails stay listed', async () => {
  const site = await serve({ ...hub(3), '/': a('/list'), '/list': hub(3)['/'] });
  const dates = scratch().path('dates.jsonl');
  await job(site.origin).crawl({ dates });
  site.routes['/list'] = { status: 500 };
  expect(await job(site.origin).crawl({ dates })).toMatchObject({ listed: 5, changes: { removed: 0 } });
});

test('a stale dates file does not weaken the guard', async () => {
  const site = await serve(hub(2));
  const { crawl, folder } = job(site.origin);
  await crawl({ dates: folder.path('old.jsonl') });
  Object.assign(site.routes, hub(30));
  await crawl();
  Object.assign(site.routes, hub(2));
  expect((await failure(crawl({ dates: folder.path('old.jsonl'), state: folder.path('new.db') }))).code).toBe(
    'too-few-pages',
  );
});

test.each([
  ['the state', 89, 'First', '2020-01-01'],
  ['--dates', 89, 'First', '2020-01-01'],
  ['the state', 91, 'First', '2021-01-01'],
  ['the state', 1, 'Second', '2021-01-01'],
])('by %s, a page that returns after %i days as %j is dated %s', async (keeper, days, words, expected) => {
  const stamped = (year: number, main: string) => ({
    main,
    headers: { 'last-modified': `01 Jan ${year} 00:00:00 GMT` },
  });
  const site = await serve(hub(1, () => stamped(2020, 'First')));
  const [kept, dates] = [job(site.origin), scratch().path('dates.jsonl')];
  const crawl = () => (keeper === '--dates' ? job(site.origin).crawl({ dates }) : kept.crawl());
  await crawl();
  site.routes['/n/0'] = { status: 404 };
  await crawl();
  await crawl();
  vi.setSystemTime(Date.now() + days * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  site.routes['/n/0'] = stamped(2021, words);
  expect(dateOf(await crawl(), '/n/0')).toBe(`${expected}T00:00:00Z`);
});

test('a dates file of version 2 is read, and its left-out pages do not count as listed', async () => {
  const page = () => new Response('<title>Tea</title>', { headers: { 'content-type': 'text/html' } });
  const { crawl, folder } = job('https://shop.test');
  const row = {
    url: 'https://shop.test/',
    fingerprint: 'xnW8d9sAog3XGt2C',
    lastmod: '2020-01-01',
    leftOutAt: new Date(),
  };
  const run = await crawl({
    dates: folder.write('dates.jsonl', `{"version":2}\n${JSON.stringify(row)}\n`),
    fetch: page,
  });
  expect([dateOf(run, '/'), run.changes?.added]).toEqual(['2020-01-01', 1]);
});

test.each([
  ['two edits', (i: number) => (i < 2 ? '2021-01-01' : '2020-01-01'), 2, ['mass-change']],
  ['a build', () => '2021-01-01', 0, ['mass-change', 'build-dates']],
])('in a mass change, own dates that move with %s', async (_, dateAt, changed, codes) => {
  const site = await serve(hub(105, () => dated('2020-01-01')));
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(
    site.routes,
    hub(105, (i) => dated(dateAt(i), 'Share this')),
  );
  expect(await crawl()).toMatchObject({ codes, changes: { changed } });
});

test('the fingerprints of a dates file are compared from version 2 on, and the newer of two counts', async () => {
  const page = () => new Response('<h1>Tea</h1><div>Green</div>', { headers: { 'content-type': 'text/html' } });
  const changedWith = async (version, fingerprint) => {
    const { crawl, folder } = job('https://shop.test');
    const lines = [{ version }, { url: 'https://shop.test/', fingerprint }];
    const dates = folder.write('dates.jsonl', lines.map((line) => JSON.stringify(line)).join('\n'));
    const { changes } = await crawl({ dates, fetch: page });
    return [changes?.changed, JSON.parse(fs.readFileSync(dates, 'utf8').split('\n')[1]).fingerprint];
  };
  const [changed, now] = await changedWith(1, 'other');
  expect([changed, await changedWith(2, 'other'), await changedWith(2, `other~${now}`)]).toEqual([
    0,
    [1, now],
    [0, now],
  ]);
});

test('a selector that matches on no page is a warning', async () => {
  const { origin } = await serve({ ...hub(2), '/n/1': '<p class=lead>Tea</p>' });
  const codesWith = async (contentSelector: string) => (await job(origin).crawl({ contentSelector })).codes;
  expect([await codesWith('.lead'), await codesWith('#nowhere')]).toEqual([[], ['selector-unmatched']]);
});
