import { expect, onTestFinished, test, vi } from 'vitest';
import { notify } from '../../src/index.ts';
import { crawled, job, pathOf } from '../support/jobs.ts';
import { a, canonical, hub, movedTo, robotsMeta, serve, times } from '../support/server.ts';

test('a page that lost its links is asked for once more', async () => {
  const site = await serve(hub(3));
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(site.routes, { '/': a('/n/0'), '/n/1': { status: 404 } });
  const { verdicts, codes } = await crawl();
  expect([verdicts['/n/1'], verdicts['/n/2'], codes]).toEqual(['http-error', 'unlinked', ['unlinked']]);
  expect((await crawl({ keepUnlinked: true })).paths).toEqual(['/', '/n/0', '/n/2']);
});

test('a crawl follows later pages and attachments without listing them, and a year or an id is no page number', async () => {
  const routes = {
    '/': a('/blog/', '/photo/', '/archive/'),
    '/blog/': { title: 'Blog', main: a('/a', '/blog/page/2/') },
    '/blog/page/2/': { title: 'Blog, page 2', main: a('/b') },
    '/archive/2023/': { title: 'Archive 2023', main: a('/a') },
    '/archive/': { title: 'Archive', main: a('/archive/2023/', '/archive/2024/', '/archive/p11', '/archive/p12') },
    '/archive/p11': { title: 'Tea', main: a('/a') },
    '/archive/p12': { title: 'Cups', main: a('/b') },
    '/archive/2024/': { title: 'Archive 2024', main: a('/b') },
    '/photo/': { body: '<title>Photo</title><body class="attachment single-attachment attachmentid-7">Photo' },
    '/a': '',
    '/b': '',
  };
  expect((await crawled(routes, { lean: false })).leftOut).toEqual({});
  const { verdicts, leftOut } = await crawled(routes);
  expect([leftOut, verdicts['/blog/page/2/'], verdicts['/b']]).toEqual([
    { paging: 1, attachment: 1 },
    'paging',
    'listed',
  ]);
});

test('pages that differ only in an echo of their address are duplicates, unless each is its own canonical', async () => {
  const form =
    (head = (_: string) => '') =>
    ({ url }) => ({ title: 'Sign in', head: head(url), main: `Who are you? <form action="${url}"></form>` });
  const home = a('/login?next=1', '/login?next=2');
  expect((await crawled({ '/': home, '/login?next=1': form(), '/login?next=2': form() })).leftOut).toEqual({
    duplicate: 1,
  });
  const own = form((url) => canonical(url).head);
  expect((await crawled({ '/': home, '/login?next=1': own, '/login?next=2': own })).leftOut).toEqual({});
});

test('of equal pages, the one whose path names its language is listed', async () => {
  const english = { body: '<html lang=en><title>Manual</title>Words' };
  expect((await crawled({ '/': a('/da/x', '/en/x'), '/da/x': english, '/en/x': english })).paths).toEqual([
    '/',
    '/en/x',
  ]);
});

test('a canonical that redirects back costs no page, and a home page that is left out is a warning', async () => {
  expect((await crawled({ '/': canonical('/start'), '/start': movedTo('/') })).paths).toEqual(['/']);
  expect((await crawled({ '/': { ...robotsMeta('noindex'), main: a('/a') }, '/a': '' })).codes).toEqual([
    'home-unlisted',
  ]);
});

test("ASP.NET's session in the path is noise", async () => {
  const { paths } = await crawled({
    '/': a('/(S(lit3py55t21z5v55vlm25s55))/a', '/a?AspxAutoDetectCookieSupport=1'),
    '/a': '',
  });
  expect(paths).toEqual(['/', '/a']);
});

test('a crawl that runs away after --follow-nofollow says what is growing', async () => {
  const notices: string[] = [];
  const routes = {
    '/': `<a rel=nofollow href=/tree/all>x</a>`,
    '/tree/all': a(times(400, (i) => `/tree/file?id=${i}`)),
    '*': '',
  };
  await crawled(routes, { followNofollow: true, followTraps: true, onNotice: (text) => notices.push(text) });
  expect(notices).toEqual([expect.stringContaining('Growing most: /tree/*?id=*')]);
});

test('an unlinked page is asked for in later runs, until IndexNow can hear that it is gone or 90 days have passed', async () => {
  const site = await serve(hub(3));
  const { crawl, state } = job(site.origin);
  const pending = async () =>
    (await notify({ state, indexnowKey: 'abcdefgh', dryRun: true })).engines[0]?.urls?.map(pathOf);
  await crawl();
  site.routes['/'] = a('/n/0');
  await crawl();
  site.routes['/n/1'] = { status: 503 };
  expect([(await crawl()).codes, await pending()]).toEqual([['unreachable'], ['/']]);
  site.routes['/n/1'] = { status: 404 };
  expect([(await crawl()).changes?.removed, await pending()]).toEqual([0, ['/', '/n/1']]);
  expect(Object.keys((await crawl()).verdicts)).toEqual(['/', '/n/0', '/n/2']);
  vi.setSystemTime(Date.now() + 91 * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(Object.keys((await crawl()).verdicts)).toEqual(['/', '/n/0']);
});
