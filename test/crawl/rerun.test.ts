import { statSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { diff } from '../../src/index.ts';
import { State } from '../../src/store/state.ts';
import { Visits } from '../../src/store/visits.ts';
import { crawled, failure, job, pathOf } from '../support/jobs.ts';
import {
  type Answer,
  a,
  hub,
  movedTo,
  type Routes,
  robotsMeta,
  type Seen,
  serve,
  sitemapOf,
  times,
} from '../support/server.ts';

afterEach(() => void vi.useRealTimers());
const jumpDays = (days: number) => vi.setSystemTime(Date.now() + days * 86_400_000);
const stamped = (day: number, main = ''): Answer => ({
  main,
  footer: `Built ${day}`,
  headers: { 'last-modified': `0${day} May 2024 10:00:00 GMT` },
});
const tagged =
  (answer: Answer, on304: Answer['headers'] = {}) =>
  ({ headers }: Seen): Answer =>
    headers['if-none-match'] === '"1"'
      ? { status: 304, body: '', headers: on304 }
      : { ...answer, headers: { etag: '"1"', ...answer.headers } };

test('a date is written only where it can be believed', async () => {
  const own = (date: string) => ({ ...stamped(1), head: `<meta property="article:modified_time" content="${date}">` });
  const { each } = await crawled({
    '/': a('/own', '/local', '/future', '/now', '/epoch'),
    '/own': own('2023-01-02T03:00:00+01:00'),
    '/local': own('2023-01-02T03:00:00'),
    '/future': own('2999-01-01'),
    '/now': () => ({
      head: own(new Date().toISOString()).head,
      headers: { 'last-modified': new Date().toUTCString() },
    }),
    '/epoch': { headers: { 'last-modified': 'Thu, 01 Jan 1970 00:00:01 GMT' } },
  });
  expect(each((row) => row.lastmod)).toEqual({
    '/': null,
    '/own': '2023-01-02T02:00:00Z',
    '/local': '2023-01-02',
    '/future': '2024-05-01T10:00:00Z',
    '/now': null,
    '/epoch': null,
  });
});

test('lastmod moves with the words alone, and then stays', async () => {
  const site = await serve({
    '/': a('/same', '/edited', '/stale', '/bare'),
    '/same': stamped(1),
    '/edited': stamped(1),
    '/stale': stamped(1),
    '/bare': '',
  });
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(site.routes, {
    '/same': stamped(2),
    '/edited': stamped(2, 'New'),
    '/stale': stamped(1, 'New'),
    '/bare': stamped(2),
  });
  vi.setSystemTime('2026-01-01T00:00:00Z');
  const expected = {
    '/': null,
    '/same': '2024-05-01T10:00:00Z',
    '/edited': '2024-05-02T10:00:00Z',
    '/stale': '2026-01-01T00:00:00Z',
    '/bare': null,
  };
  expect((await crawl()).each((row) => row.lastmod)).toEqual(expected);
  jumpDays(1);
  expect((await crawl()).each((row) => row.lastmod)).toEqual(expected);
});

test('when most pages change at once they count as unchanged, unless forced or the selector is new', async () => {
  let edition = 1;
  const { crawl } = job((await serve(hub(120, () => () => `Offer ${edition}`))).origin);
  await crawl();
  edition++;
  expect(await crawl()).toMatchObject({ codes: ['mass-change'], changes: { changed: 0 } });
  edition++;
  expect(await crawl({ force: true })).toMatchObject({ changes: { changed: 120 } });
  expect(await crawl({ contentSelector: 'h1' })).toMatchObject({ codes: [], changes: { changed: 0 } });
});

test('a 304 reuses the links and rewrites no file; old or differently read pages are asked for in full', async () => {
  const site = await serve({ '/': tagged({ main: a('/a') }), '/a': tagged({ main: a('/b') }), '/b': tagged({}) });
  const { crawl, folder } = job(site.origin);
  const unchanged = async (options = {}) => {
    site.seen.length = 0;
    expect((await crawl(options)).listed).toBe(3);
    return site.seen.filter(({ status }) => status === 304).length;
  };
  await crawl();
  const { ino } = statSync(folder.path('out/sitemap.xml'));
  expect([
    await unchanged(),
    await unchanged({ fresh: true }),
    await unchanged({ images: true }),
    await unchanged({ images: true }),
  ]).toEqual([3, 0, 0, 3]);
  jumpDays(31);
  expect(await unchanged({ images: true })).toBe(0);
  expect(statSync(folder.path('out/sitemap.xml')).ino).toBe(ino);
});

test('a page with the same bytes is not read again, unless a 304 could not have been used either', async () => {
  const site = await serve({
    '/': { body: Buffer.from('<title>Caf\u00e9</title><a href=/caf\u00e9>on</a>') },
    '*': '',
  });
  const { crawl, state } = job(site.origin);
  const readAt = async (options = {}) => {
    const { paths } = await crawl(options);
    return State.use(state, 'read', async (opened) => {
      const visits = new Visits(opened.db, opened.get('published').slot);
      return { paths, at: visits.get(opened.urls.find(`${site.origin}/`)).readAt };
    });
  };
  let last = await readAt();
  const isReadAgain = async (options = {}) => {
    const before = last;
    last = await readAt(options);
    return last.at !== before.at;
  };
  expect([await isReadAgain(), await isReadAgain({ fresh: true }), await isReadAgain()]).toEqual([false, true, false]);

  site.routes['/'].headers = { 'content-type': 'text/html; charset=windows-1252' };
  expect([await isReadAgain(), last.paths]).toEqual([true, ['/', '/caf%C3%83%C2%A9']]);
  site.routes['/'].headers['x-robots-tag'] = 'noindex';
  expect([await isReadAgain(), last.paths]).toEqual([false, ['/caf%C3%83%C2%A9']]);
  expect([await isReadAgain({ images: true }), await isReadAgain({ images: true })]).toEqual([true, false]);
  jumpDays(31);
  expect(await isReadAgain({ images: true })).toBe(true);
});

test("a 304's own headers count, and one that it leaves off is asked for again", async () => {
  const noindex = { 'x-robots-tag': 'noindex' };
  const site = await serve({
    '/': a('/gains', '/loses', '/keeps'),
    '/gains': tagged({}, noindex),
    '/loses': tagged({ headers: noindex }),
    '/keeps': tagged({ headers: noindex }),
  });
  const { crawl } = job(site.origin);
  await crawl();
  site.routes['/loses'] = tagged({});
  expect((await crawl()).paths).toEqual(['/', '/loses']);
});

const FAILURES: [string, Routes[string]][] = [
  ['a 403', { status: 403 }],
  ['no answer', (_, response) => void response.destroy()],
];

test.each(FAILURES)(
  'a page that gives %s keeps its place and its section for two published runs',
  async (_, answer) => {
    const site = await serve({ '/': a('/hub'), '/hub': a('/leaf'), '/leaf': '' });
    const { crawl } = job(site.origin);
    await crawl();
    site.routes['/hub'] = answer;
    expect(await crawl()).toMatchObject({ listed: 3, codes: ['grace'] });
    expect((await failure(crawl({ minPages: 9 }))).code).toBe('too-few-pages');
    expect([(await crawl()).listed, (await crawl()).listed]).toEqual([3, 1]);
  },
);

test('too many failures stop the run, which then resumes; fewer do not', async () => {
  let fails = (_i: number) => false;
  const site = await serve(hub(200, (i) => () => (fails(i) ? { status: 503 } : '')));
  const { crawl } = job(site.origin);
  await crawl();
  fails = (i) => i >= 100;
  expect((await failure(crawl())).code).toBe('too-few-pages');
  fails = () => false;
  site.seen.length = 0;
  expect([await crawl(), site.hits('/n/0')]).toMatchObject([{ listed: 201, codes: [] }, 0]);
  fails = (i) => i % 5 === 0;
  expect((await crawl({ retries: 1, concurrency: 32 })).listed).toBe(201);
});

test('an interrupted crawl resumes within 36 hours, and not after', async () => {
  const site = await serve(hub(30));
  const { crawl } = job(site.origin);
  const requestsAfter = async (days: number) => {
    const stopper = new AbortController();
    const reason = new Error('enough');
    expect(
      await failure(
        crawl({
          concurrency: 1,
          signal: stopper.signal,
          onProgress: ({ done }) => done === 20 && stopper.abort(reason),
        }),
      ),
    ).toBe(reason);
    jumpDays(days);
    site.seen.length = 0;
    expect((await crawl({ maxUrls: 40, concurrency: 3 })).listed).toBe(31);
    return new Set(site.seen.map(({ url }) => url).filter((url) => url.startsWith('/n/'))).size;
  };
  expect([await requestsAfter(1.4), await requestsAfter(1.6)]).toEqual([11, 30]);
});

test('diff gives the changes of the last published run, with a reason for each removal', async () => {
  const site = await serve({ ...hub(4), '/new': '' });
  const { crawl, state, folder } = job(site.origin);
  expect((await crawl()).changes).toBeNull();
  Object.assign(site.routes, {
    '/': a('/n/0', '/n/1', '/n/2', '/new'),
    '/n/0': 'Edited',
    '/n/1': robotsMeta('noindex'),
  });
  expect((await crawl()).changes).toEqual({ added: 1, changed: 1, removed: 2 });
  site.routes['/n/2'] = { status: 404 };
  await failure(crawl({ minPages: 9 }));
  const { added, changed, reasons } = await diff({ state });
  expect([
    added.map(pathOf),
    changed.map(pathOf),
    Object.entries(reasons).map(([url, { reason }]) => `${pathOf(url)} ${reason}`),
  ]).toEqual([['/new'], ['/n/0'], ['/n/1 noindex', '/n/3 unlinked']]);
  const against = await diff({ state, previous: folder.write('old.txt', '/\n/n/0\n/n/2\n/older') });
  expect([against.added.map(pathOf), against.removed.map(pathOf)]).toEqual([['/new'], ['/older']]);
});

test('without a state, --previous guards against a drop and is the baseline', async () => {
  const site = await serve({
    ...hub(5),
    '/large.xml': sitemapOf(...times(16, (i) => `/n/${i}`)),
    '/small.xml': sitemapOf('/', ...times(14, (i) => `/n/${i}`)),
  });
  expect((await failure(job(site.origin).crawl({ previous: `${site.origin}/large.xml` }))).message).toMatch(
    /from 16 to 6.*"force"/,
  );
  expect((await job(site.origin).crawl({ previous: `${site.origin}/small.xml`, maxDrop: 60 })).changes).toEqual({
    added: 0,
    changed: 0,
    removed: 9,
  });
  expect((await job(site.origin).crawl({ previous: `${site.origin}/none.xml` })).codes).toEqual(['previous-missing']);
});

test('a failing hub or redirect that is not listed keeps the pages behind it', async () => {
  const site = await serve({
    '/': a('/hub', '/old'),
    '/hub': { ...robotsMeta('noindex'), main: a('/a') },
    '/old': movedTo('/b'),
    '/a': '',
    '/b': '',
  });
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(site.routes, { '/hub': { status: 503 }, '/old': { status: 503 } });
  expect((await crawl()).verdicts).toEqual({
    '/': 'listed',
    '/a': 'listed',
    '/b': 'listed',
    '/hub': 'unreachable',
    '/old': 'unreachable',
  });
});

test('a start URL that once led to a sign-in host is asked again by the next run', async () => {
  const { crawl } = job(
    (await serve({ '/': ({ headers }) => (headers.authorization ? '' : movedTo('https://login.test/')) })).origin,
  );
  expect([(await failure(crawl())).code, (await crawl({ auth: 'ci:pass' })).listed]).toEqual(['redirected-away', 1]);
});

test('runs that only repeat a fault do not keep an old crawl resumable', async () => {
  let isDown = false;
  const site = await serve(hub(90, (i) => () => (isDown && i > 30 ? { status: 503 } : '')));
  const { crawl } = job(site.origin);
  await crawl();
  isDown = true;
  for (let day = 0; day < 3; day++) {
    expect((await failure(crawl())).code).toBe('too-few-pages');
    jumpDays(1);
  }
  expect(site.hits('/n/0')).toBe(3);
});
