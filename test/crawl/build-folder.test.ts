import { expect, test } from 'vitest';
import { built, canonicalAt, PUBLIC, page, sitemapWith } from '../support/build.ts';
import { failure, tagsIn } from '../support/jobs.ts';
import { a, prose, times } from '../support/server.ts';

test("a page's canonical, and then the folder's sitemap, decides its spelling; links alone do not", async () => {
  const { crawl, audit } = built({
    'index.html': page('Home', a('/a/', '/b/', '/c', '/d.html', '/e')),
    'a/index.html': page('A', '', canonicalAt('/a')),
    'b/index.html': page('B'),
    'c/index.html': page('C'),
    'd.html': page('D'),
    'e.html': page('E'),
    'sitemap.xml': sitemapWith('/', '/a', '/b', '/d', '/e'),
  });
  expect((await crawl()).paths).toEqual(['/', '/a', '/b', '/c/', '/d', '/e']);
  expect((await audit()).brief).toEqual(['not-in-sitemap /c/']);
  expect((await audit({ hosting: 'github' })).brief).toContain('link-to-redirect /c');
});

test("our own sitemap keeps the site's spelling where it replaced the site's, and has no say otherwise", async () => {
  const files = { 'index.html': page('Home', a('/a.html')), 'a.html': page('A') };
  const written = async ({ crawl, dist, folder }) => {
    await crawl({ out: dist, force: true });
    return tagsIn(folder.read('dist/sitemap.xml'), 'loc').at(-1);
  };
  const withOwn = built({ ...files, 'sitemap.xml': sitemapWith('/', '/a') });
  for (let run = 0; run < 3; run++) expect(await written(withOwn)).toBe(`${PUBLIC}/a`);
  const without = built(files);
  expect(await written(without)).toBe(`${PUBLIC}/a.html`);
  without.folder.write('dist/index.html', page('Home', a('/a')));
  expect(await written(without)).toBe(`${PUBLIC}/a`);
});

test('the home page of a site under a base path may have no slash', async () => {
  const files = { 'index.html': page('Home', a('/docs', '/docs/a'), canonicalAt('/docs')), 'a.html': page('A') };
  const { crawl, audit } = built({ ...files, 'sitemap.xml': sitemapWith('/docs', '/docs/a') }, `${PUBLIC}/docs/`);
  expect(await crawl()).toMatchObject({ paths: ['/docs', '/docs/a'], codes: [] });
  expect((await audit()).brief).toEqual([]);
});

test('a missing base path is named', async () => {
  const { crawl } = built({
    'index.html': page('Home', a('/docs/a', '/docs/b/')),
    'a.html': page('A'),
    'b/index.html': page('B'),
  });
  expect(await failure(crawl())).toMatchObject({
    code: 'wrong-address',
    message: expect.stringContaining(`${PUBLIC}/docs/`),
  });
});

test('--all-files and unlinked-files pass over what is no page', async () => {
  const { crawl, folder } = built({
    'index.html': page('Home', a('/a')),
    'a.html': page('A'),
    '404/index.html': page('Lost'),
    '_not-found.html': page('Lost too'),
    'baidu_verify_code-a1.html': 'a1',
    'moved.html': page('Moved', '', '<meta http-equiv=refresh content="0;url=/a">'),
  });
  expect((await crawl()).codes).toEqual([]);
  folder.write('dist/bugs/404/index.html', page('Bug 404'));
  folder.write('dist/landing.html', page('Landing'));
  expect((await crawl({ allFiles: true })).verdicts).toEqual({
    '/': 'listed',
    '/a': 'listed',
    '/bugs/404/': 'listed',
    '/landing': 'listed',
  });
});

test.each([
  ['robots.txt', { 'robots.txt': `Sitemap: ${PUBLIC}/map.xml` }, 'map.xml'],
  ['a link', { 'index.html': page('Home', '', '<link rel=sitemap href=/map.xml>') }, 'map.xml'],
  ['its name', {}, 'sitemap_index.xml'],
])("the folder's sitemap is found by %s, and gives its dates", async (_, files, name) => {
  const { crawl, audit } = built({
    'index.html': page('Home'),
    ...files,
    [name]: sitemapWith(['/', '<lastmod>2024-05-06</lastmod>']),
  });
  expect([(await crawl()).rows[0].lastmod, (await audit()).findings]).toEqual(['2024-05-06', []]);
});

test('a page without its slash keeps the relative links that need one', async () => {
  const files = {
    'index.html': page('Home', a('/a')),
    'a/index.html': page('A', a('b'), canonicalAt('/a')),
    'a/b.html': page('B'),
  };
  expect((await built(files).crawl()).paths).toEqual(['/', '/a', '/a/b']);
});

test('--all-files passes over a page that a rule has moved', async () => {
  const files = {
    'index.html': page('Home', a('/a')),
    'a.html': page('A'),
    'b.html': page('B'),
    _redirects: '/b /a 301!',
  };
  expect((await built(files).crawl({ allFiles: true })).paths).toEqual(['/', '/a']);
});

test("the pages and alternates of the site's sitemap stay when ours replaces it, and follow it when it is built again", async () => {
  const alternate = `<xhtml:link rel="alternate" hreflang="en" href="${PUBLIC}/"/>`;
  const files = { 'index.html': page('Home'), 'a.html': page('A'), 'sitemap.xml': sitemapWith(['/', alternate], '/a') };
  const { crawl, dist, folder } = built(files);
  const next = async () => {
    await crawl({ out: dist });
    return folder.read('dist/sitemap.xml').match(/hreflang="en"|\/a</g);
  };
  expect([await next(), await next()]).toEqual(times(2, () => ['hreflang="en"', '/a<']));
  folder.write('dist/sitemap.xml', sitemapWith('/'));
  expect(await next()).toBeNull();
});

test('--all-files lists a series of numbered pages, and neither an error page nor the shell of an app', async () => {
  const strips = Object.fromEntries(times(8, (i) => [`${498 + i}.html`, page(`Strip ${498 + i}`)]));
  const { crawl } = built({
    ...strips,
    'index.html': page('Home', prose(1)),
    '503.html': page('Service unavailable'),
    '404.html': page('Oops'),
    'index.csr.html': '<title>Home</title><div id=app></div><script src=/app.js></script>',
  });
  expect((await crawl({ allFiles: true })).paths).toEqual([
    '/',
    ...[498, 499, 500, 501, 502, 504, 505].map((n) => `/${n}.html`),
  ]);
});
