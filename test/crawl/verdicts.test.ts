import { expect, test } from 'vitest';
import { why } from '../../src/index.ts';
import { crawled, job, pathOf } from '../support/jobs.ts';
import { a, canonical, file, hub, movedTo, robotsMeta, serve, sitemapOf, times } from '../support/server.ts';

test('every URL gets the first reason that applies, and barred ones are never requested', async () => {
  const long = `/in/${'x'.repeat(2048)}`;
  const site = await serve({
    '/robots.txt': file('User-agent: *\nDisallow: /in/barred'),
    '/in/': `${a(long, '/out', 'barred-excluded', 'barred', '?_wpnonce=1', 'moved', 'refresh', 'gone', 'busy', 'image', 'huge', 'hidden', 'copy', 'twin', 'twin/')}<a rel="UGC NoFollow" href="shy">`,
    '/in/moved': movedTo('/in/twin'),
    '/in/refresh': { headers: { refresh: '0; url=twin' } },
    '/in/busy': { status: 429 },
    '/in/image': file('GIF89a', 'image/gif'),
    '/in/huge': 'x'.repeat(9000),
    '/in/hidden': { head: `${robotsMeta('none').head}${canonical('/in/').head}`, main: a('behind') },
    '/in/copy': { headers: { link: '</s.css>; rel=preload; title="a, <b>", <original>; rel="canonical"' } },
    '/in/original': '',
    '/in/twin': { title: 'Twin' },
    '/in/twin/': { title: 'Twin' },
  });
  const { verdicts } = await job(`${site.origin}/in/`).crawl({ exclude: '/*-excluded$', maxPageBytes: 8000 });
  const unrequested = {
    [long]: 'url-too-long',
    '/out': 'out-of-scope',
    '/in/barred-excluded': 'excluded',
    '/in/?_wpnonce=1': 'excluded',
    '/in/barred': 'robots',
    '/in/shy': 'nofollow',
    '/in/behind': 'nofollow',
  };
  expect(verdicts).toEqual({
    ...unrequested,
    '/in/': 'listed',
    '/in/moved': 'redirect',
    '/in/refresh': 'redirect',
    '/in/gone': 'http-error',
    '/in/busy': 'unreachable',
    '/in/image': 'not-html',
    '/in/huge': 'too-large',
    '/in/hidden': 'noindex',
    '/in/copy': 'canonical',
    '/in/original': 'listed',
    '/in/twin': 'listed',
    '/in/twin/': 'duplicate',
  });
  expect(site.seen.filter(({ url }) => url in unrequested)).toEqual([]);
});

test('flags lift their own reasons', async () => {
  const routes = {
    '/': `${a('/?add-to-cart=1', '/a', '/b', '/x.pdf', '/p?ref=1')}<a rel=nofollow href=/shy>`,
    '/?add-to-cart=1': '',
    '/shy': '',
    '/a': { title: 'T' },
    '/b': { title: 'T' },
    '/x.pdf': file('%PDF', 'application/pdf'),
    '/p': '',
  };
  const { paths } = await crawled(routes, {
    followNofollow: true,
    followActions: true,
    keepDuplicates: true,
    documents: true,
    stripParam: 'ref',
  });
  expect(paths).toEqual(['/', '/?add-to-cart=1', '/a', '/b', '/p', '/shy', '/x.pdf']);
});

test('--include lists less but passes through the rest, and conflicting canonicals count for nothing', async () => {
  const { verdicts } = await crawled(
    { '/': a('/hub'), '/hub': a('/tea/1'), '/tea/1': canonical('/', '/hub') },
    { include: '/tea/' },
  );
  expect(verdicts).toEqual({ '/': 'not-included', '/hub': 'not-included', '/tea/1': 'listed' });
});

test('depth and referrer do not depend on which answer came first', async () => {
  const routes = {
    '/': a('/a', '/b', '/r'),
    '/a': { delayMs: 200, main: a('/x') },
    '/b': a('/x', '/y'),
    '/r': { ...movedTo('/y'), delayMs: 300 },
    '/x': a('/deep'),
    '/y': a('/z'),
    '/z': '',
    '/deep': a('/deeper'),
  };
  const expected = {
    '/': '0 ',
    '/a': '1 /',
    '/b': '1 /',
    '/r': '1 /',
    '/x': '2 /a',
    '/y': '1 /r',
    '/z': '2 /y',
    '/deep': '3 /x',
  };
  const place = (row: { depth: number; foundOn: string | null }) => `${row.depth} ${pathOf(row.foundOn ?? '')}`;
  expect((await crawled(routes)).each(place)).toEqual({ ...expected, '/deeper': '4 /deep' });
  const limited = await crawled(routes, { maxDepth: 2 });
  expect([limited.each(place), limited.verdicts['/z'], limited.verdicts['/deep']]).toEqual([
    expected,
    'listed',
    'max-depth',
  ]);
});

test('--max-pages takes each level in URL order, and says that it stopped', async () => {
  const { paths, leftOut, codes } = await crawled(
    { ...hub(12), '/': movedTo('/home'), '/home': a(times(12, (i) => `/n/${11 - i}`)) },
    { maxPages: 4 },
  );
  expect([paths, leftOut['max-pages'], codes]).toEqual([['/home', '/n/0', '/n/1', '/n/10'], 9, ['incomplete']]);
});

test('redirects are followed for ten hops from the nearest link', async () => {
  const chain = (name: string, hops: number) => ({
    ...Object.fromEntries(times(hops, (i) => [`/${name}${i}`, movedTo(`/${name}${i + 1}`)])),
    [`/${name}${hops}`]: '',
  });
  const { verdicts } = await crawled({
    '/': a('/a0', '/b0', '/c0', '/late'),
    '/late': { delayMs: 400, main: a('/c5') },
    ...chain('a', 10),
    ...chain('b', 11),
    ...chain('c', 14),
  });
  expect([verdicts['/a10'], verdicts['/b11'], verdicts['/c14']]).toEqual(['listed', 'trap', 'listed']);
});

test('a soft 404 is told even when it repeats the path, and its links are not followed', async () => {
  const { verdicts } = await crawled({
    '/robots.txt': { status: 404 },
    '/': a('/gone', '/real'),
    '/real': '',
    '*': ({ url }) => ({ title: 'Oops', main: `We could not find ${url} today. ${a('more/')}` }),
  });
  expect(verdicts).toEqual({ '/': 'listed', '/gone': 'soft-404', '/real': 'listed' });
});

test('a site that has a real page for any URL loses none', async () => {
  expect((await crawled({ '/': a('/a', '/b'), '*': '' })).paths).toEqual(['/', '/a', '/b']);
});

test('seeds come from files and sitemaps, and lines that are of no use are reported', async () => {
  const site = await serve({ '/': '', '/a': a('/b'), '/b': '', '/c': '', '/old.xml': sitemapOf('/c') });
  const { crawl, folder } = job(site.origin);
  const { each, codes } = await crawl({
    seeds: [
      folder.write('seeds.txt', '/a\nnonsense\nhttps://other.test/'),
      folder.write('empty.txt', ''),
      `${site.origin}/old.xml`,
    ],
  });
  expect([each((row) => row.depth), codes]).toEqual([
    { '/': 0, '/a': 0, '/b': 1, '/c': 0 },
    ['seeds-skipped', 'seeds-skipped', 'seeds-skipped'],
  ]);
});

test('why gives the reason and the way there, for any spelling of the URL', async () => {
  const site = await serve({
    '/robots.txt': file('User-agent: *\n\nDisallow: /b'),
    '/': a('/old'),
    '/old': movedTo('/a'),
    '/a': a('/b'),
  });
  const { crawl, state } = job(site.origin);
  await crawl();
  const { path, ...answer } = await why({ state, url: '/x/../b?utm_source=x#top' });
  expect([answer, path.map(pathOf)]).toMatchObject([
    { listed: false, reason: 'robots', detail: 'robots.txt line 3: Disallow: /b' },
    ['/', '/old', '/a', '/b'],
  ]);
  expect(await why({ state, url: `${site.origin}/never` })).toMatchObject({
    listed: false,
    reason: 'not-found',
    path: [],
  });
});
