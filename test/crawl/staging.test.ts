import fs from 'node:fs';
import { expect, test } from 'vitest';
import { crawled, failure, job } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, canonical, certificateIn, file, movedTo, robotsMeta, type Seen, serve } from '../support/server.ts';

test('a preview folder is crawled, and the public path is written', async () => {
  const live = await serve({});
  const blanket = { 'x-robots-tag': 'none' };
  const site = await serve({
    '/robots.txt': file('User-agent: *\nDisallow: /'),
    '/pr-7/': {
      headers: blanket,
      ...canonical(`${live.origin}/docs/`),
      main: a('a', `${live.origin}/docs/b`, '/docs/private', 'hidden'),
    },
    '/pr-7/a': movedTo('{origin}/pr-7/b'),
    '/pr-7/b': { headers: blanket },
    '/pr-7/hidden': robotsMeta('noindex'),
  });
  const { crawl, folder } = job(`${site.origin}/pr-7/`);
  const { verdicts, sitemaps } = await crawl({
    publicUrl: `${live.origin}/docs`,
    ignoreNoindex: 'header',
    robotsFile: folder.write('robots.txt', 'User-agent: *\nDisallow: /docs/private'),
  });
  expect(verdicts).toEqual({
    '/docs/': 'listed',
    '/docs/a': 'redirect',
    '/docs/b': 'listed',
    '/docs/hidden': 'noindex',
    '/docs/private': 'robots',
  });
  expect([sitemaps, live.seen, folder.read('pages.jsonl').includes(site.origin)]).toEqual([
    [`${live.origin}/docs/sitemap.xml`],
    [],
    false,
  ]);
});

test('credentials go to the site alone and into no file, and then no link logs out', async () => {
  const other = await serve({ '/rules': file('') });
  const site = await serve({
    '/robots.txt': movedTo(`${other.origin}/rules`),
    '/': { main: a('/a', '/account/log-out'), headers: { 'set-cookie': 'id=s3cret' } },
    '/a': '',
  });
  const { crawl, folder } = job(site.origin.replace('//', '//ci:s3cret%40@'));
  const result = await crawl({ header: 'X-Pass: s3cret', cookies: true, report: folder.path('report.html') });
  expect(result.verdicts['/account/log-out']).toBe('excluded');
  expect(site.seen.at(-1)?.headers).toMatchObject({
    authorization: `Basic ${btoa('ci:s3cret@')}`,
    'x-pass': 's3cret',
    cookie: 'id=s3cret',
  });
  const written = ['state.db', 'pages.jsonl', 'report.html', 'out/sitemap.xml'].map(folder.read);
  expect(other.seen).toHaveLength(1);
  expect(JSON.stringify([other.seen, result, written])).not.toMatch(/s3cret|Basic /);
});

test('a cookie goes back only to the redirect that asked for it', async () => {
  const gate = { status: 302, headers: { location: '/?PHPSESSID=1', 'set-cookie': 'ok=1' } };
  const { paths, site } = await crawled({
    '/': gate,
    '/?PHPSESSID=1': ({ headers }) => (headers.cookie ? a('/a') : gate),
    '/a': '',
  });
  expect([paths, site.seen.at(-1)?.headers.cookie]).toEqual([['/', '/a'], undefined]);
});

test('a start URL that moves to https moves the crawl, whose http links are then read as https', async () => {
  const folder = scratch();
  const secure = await serve({ '/a': '' }, certificateIn(folder.dir));
  secure.routes['/'] = a(`http://shop.test:${secure.port}/a`);
  const plain = await serve({ '*': ({ url }) => movedTo(`https://shop.test:${secure.port}${url}`) });
  const { crawl } = job(`http://shop.test:${plain.port}`, folder);
  expect((await failure(crawl({ resolve: 'shop.test:127.0.0.1' }))).message).toMatch(/certificate.*"ca"/);
  const { rows, codes } = await crawl({ resolve: 'shop.test:127.0.0.1', ca: folder.path('cert.pem') });
  expect([rows.map(({ url }) => url), codes]).toEqual([
    ['/', '/a'].map((path) => `https://shop.test:${secure.port}${path}`),
    ['site-moved'],
  ]);
});

test('a build folder is read as a static host serves it, and nothing outside it', async () => {
  const folder = scratch();
  folder.write('dist/index.html', a('/docs/a', 'b', 'thé.html', '..%2Fsecret.html', 'link.html', '%00'));
  for (const name of [
    'dist/a/index.html',
    'dist/b.html',
    'dist/thé.html',
    'dist/lonely/index.html',
    'dist/404.html',
    'secret.html',
  ])
    folder.write(name, `<p>${name}`);
  fs.symlinkSync(folder.path('secret.html'), folder.path('dist/link.html'));
  const { crawl } = job(folder.path('dist'), folder);
  const { paths, warnings, xml } = await crawl({ publicUrl: 'https://shop.test/docs/' });
  expect(paths).toEqual(['/docs/', '/docs/a/', '/docs/b', '/docs/th%C3%A9.html']);
  expect([warnings, xml.includes('lastmod')]).toEqual([
    [
      {
        code: 'unlinked-files',
        message: expect.stringContaining('1 HTML file: /docs/lonely/.'),
        options: { allFiles: true },
      },
    ],
    false,
  ]);
  expect(await crawl({ publicUrl: 'https://shop.test/docs/', allFiles: true, out: undefined })).toMatchObject({
    listed: 5,
    warnings: [],
  });
  expect(folder.exists('dist/sitemap.xml')).toBe(true);
  expect((await failure(crawl())).message).toMatch(/needs "publicUrl"/);
});

test('a gate that sets a cookie and sends the visitor back is passed', async () => {
  const guarded =
    (main: string) =>
    ({ headers }: Seen) =>
      headers.cookie ? main : movedTo('/gate', 302);
  const routes = {
    '/': guarded(a('/a')),
    '/a': guarded(''),
    '/gate': { status: 302, headers: { location: '/', 'set-cookie': 'ok=1' } },
  };
  expect((await crawled(routes, { cookies: true })).paths).toEqual(['/', '/a']);
});

test('the public path is not doubled by a base, a redirect or a missing final slash', async () => {
  const root = await serve({
    '/': { head: '<base href="/docs/">', main: a('old') },
    '/old': movedTo('/docs/a'),
    '/a': '',
  });
  const below = await serve({ '/docs': movedTo('/docs/'), '/docs/': a('a'), '/docs/a': '' });
  for (const site of [root.origin, `${below.origin}/docs`])
    expect((await job(site).crawl({ publicUrl: 'https://shop.test/docs' })).paths).toEqual(['/docs/', '/docs/a']);
});

test("a token in a seed's URL is not shown, and another site's sitemap is replaced only by force", async () => {
  const { origin } = await serve({ '/': '', '/empty?token=s3cret': file('') });
  const { crawl } = job(origin);
  const refusal = await failure(crawl({ seeds: `${origin}/gone?token=s3cret` }));
  const { warnings } = await crawl({ seeds: `${origin}/empty?token=s3cret` });
  expect([refusal.message, warnings[0]?.message]).toEqual([
    `${origin}/gone?… answers 404 Not Found.`,
    `${origin}/empty?… holds no URL.`,
  ]);
  expect((await failure(crawl({ publicUrl: 'https://shop.test' }))).code).toBe('other-site');
  expect((await crawl({ publicUrl: 'https://shop.test', force: true })).listed).toBe(1);
});

test('--ca adds to NODE_EXTRA_CA_CERTS', async () => {
  const [folder, other] = [scratch(), scratch()];
  const { origin } = await serve({ '/': '' }, certificateIn(folder.dir));
  certificateIn(other.dir);
  expect(
    (
      await folder.run([origin, '--ca', other.path('cert.pem')], {
        env: { NODE_EXTRA_CA_CERTS: folder.path('cert.pem') },
      })
    ).code,
  ).toBe(0);
});
