import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { crawlPages } from '../../src/index.ts';
import { crawled, job, pathOf, tagsIn } from '../support/jobs.ts';
import { a, canonical, file, hub, prose, robotsMeta, serve, sitemapOf, times, urlsetOf } from '../support/server.ts';

const SPACES =
  ' xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:xhtml="http://www.w3.org/1999/xhtml"';
const entries = (more) =>
  file(
    urlsetOf(
      Object.entries(more)
        .map(([path, xml]) => `<url><loc>{origin}${path}</loc>${xml}</url>`)
        .join(''),
      SPACES,
    ),
    'application/xml',
  );
const indexOf = (...paths) =>
  file(
    `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<sitemap><loc>{origin}${path}</loc></sitemap>`).join('')}</sitemapindex>`,
    'application/xml',
  );
const image = (path) => `<image:image><image:loc>{origin}${path}</image:loc></image:image>`;
const ROBOTS = { '/robots.txt': file('Sitemap: {origin}/cms.xml') };
const BLOG = {
  '/blog/': { title: 'Blog', main: a('/blog/page/2/') },
  '/blog/page/2/': { title: 'Blog', main: a('/old') },
  '/old': '',
};

test.each([
  ['robots.txt', ROBOTS, '/cms.xml'],
  ['a link', { '/': { head: '<link rel=sitemap href=/cms.xml>' } }, '/cms.xml'],
  ['a usual name', {}, '/sitemap_index.xml'],
  ['a usual name, where every URL gives a page', { '*': { title: 'Not found' } }, '/sitemap-index.xml'],
])('it is found through %s, and read once', async (_, routes, address) => {
  const { paths, site, siteSitemap } = await crawled({
    '/': '',
    '/campaign': '',
    ...routes,
    [address]: sitemapOf('/campaign'),
  });
  expect([paths, site.hits(address), site.hits('/')]).toEqual([['/', '/campaign'], 1, 1]);
  expect(siteSitemap).toEqual({ unlinkedPages: 1, dates: 0, extensions: [], isRemembered: false });
});

test('crawlPages reads it too, and no usual name that robots.txt bars is asked for', async () => {
  const site = await serve({
    '/': '',
    '/campaign': '',
    '/robots.txt': file('User-agent: *\nDisallow: /sitemap.xml'),
    '/sitemap_index.xml': sitemapOf('/campaign'),
  });
  const paths = [];
  for await (const { url } of crawlPages({ site: site.origin })) paths.push(pathOf(url));
  expect([paths, site.hits('/sitemap.xml')]).toEqual([['/', '/campaign'], 0]);
});

test('links decide the depths, and --max-depth still holds', async () => {
  const routes = { '/': a('/1'), '/1': a('/2'), '/2': a('/3'), '/3': '', '/sitemap.xml': sitemapOf('/3') };
  expect((await crawled(routes)).each((row) => row.depth)['/3']).toBe(3);
  expect((await crawled(routes, { maxDepth: 1 })).paths).toEqual(['/', '/1']);
});

test('its minor pages, documents and spellings are listed, and what pages say of themselves wins', async () => {
  const same = { title: 'Team', main: prose(1) };
  const routes = {
    ...BLOG,
    '/': a('/blog/', '/team', '/team/index.html', '/other.pdf'),
    '/team': same,
    '/team/index.html': same,
    '/guide.pdf': file('%PDF-', 'application/pdf'),
    '/other.pdf': file('%PDF-1', 'application/pdf'),
    '/hidden': robotsMeta('noindex'),
    '/copy': canonical('/old'),
    '/sitemap.xml': sitemapOf('/blog/page/2/', '/team/index.html', '/guide.pdf', '/hidden', '/copy', '/gone'),
  };
  expect((await crawled(routes)).paths).toEqual([
    '/',
    '/blog/',
    '/blog/page/2/',
    '/guide.pdf',
    '/old',
    '/team/index.html',
  ]);
  expect((await crawled(routes, { documents: false })).paths).not.toContain('/guide.pdf');
  const unread = await crawled(routes, { siteSitemap: false });
  expect([unread.paths, unread.site.hits('/sitemap.xml')]).toEqual([['/', '/blog/', '/old', '/team'], 0]);
});

test('a later date counts, unless it is the day of a build or most dates move', async () => {
  const dated = (...days) =>
    entries(Object.fromEntries(days.map((day, i) => [`/n/${i}`, `<lastmod>${day}</lastmod>`])));
  const site = await serve(hub(4));
  const { crawl } = job(site.origin);
  const datesWith = async (...days) => {
    site.routes['/sitemap.xml'] = dated(...days);
    return tagsIn((await crawl()).xml, 'lastmod');
  };
  const first = times(4, (i) => `2024-01-0${i + 1}`);
  expect(await datesWith(...first)).toEqual(first);
  expect(await datesWith(new Date().toISOString().slice(0, 10), ...first.slice(1))).toEqual(first);
  expect(await datesWith(...times(4, () => '2024-06-06'))).toEqual(first);
  expect(await datesWith('2024-06-06', ...first.slice(1))).toEqual(['2024-06-06', ...first.slice(1)]);
});

test('a part that fails costs no page, and a page that it drops leaves', async () => {
  const site = await serve({
    ...hub(2),
    ...ROBOTS,
    '/campaign': '',
    '/cms.xml': indexOf('/a.xml', '/b.xml'),
    '/a.xml': sitemapOf('/'),
    '/b.xml': sitemapOf('/campaign', '/n/1'),
  });
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(site.routes, { '/': a('/n/0'), '/b.xml': { status: 503 } });
  expect(await crawl()).toMatchObject({ paths: ['/', '/campaign', '/n/0', '/n/1'], codes: ['sitemap-not-read'] });
  site.routes['/b.xml'] = sitemapOf('/n/1');
  expect((await crawl()).paths).toEqual(['/', '/n/0', '/n/1']);
});

test.each([
  ['the state', {}, 'sitemap.xml', false],
  ['the state, as packed text that is served unpacked', { format: 'txt', gzip: true }, 'sitemap.txt.gz', false],
  ['a dates file', {}, 'sitemap.xml', true],
  ['a dates file, as text', { format: 'txt' }, 'sitemap.txt', true],
])(
  "what was taken over is remembered by %s, and our file is not the site's word",
  async (_, options, name, hasOnlyDates) => {
    const theirs = sitemapOf('/', '/n/1', '/campaign', '/moved', '/blog/page/2/');
    const site = await serve({
      ...hub(2),
      ...BLOG,
      ...ROBOTS,
      '/': a('/n/0', '/n/1', '/blog/'),
      '/campaign': '',
      '/moved': { status: 301, headers: { location: '/there' } },
      '/there': '',
      '/cms.xml': theirs,
    });
    const { crawl, folder, state } = job(site.origin);
    const run = async () => {
      if (hasOnlyDates) fs.rmSync(state, { force: true });
      const { each } = await crawl({ ...options, dates: hasOnlyDates ? folder.path('dates') : undefined });
      const ours = fs.readFileSync(folder.path(`out/${name}`));
      site.routes['/cms.xml'] = file(name.endsWith('.gz') ? gunzipSync(ours) : ours);
      return Object.entries(each((row) => row.listed)).flatMap(([path, isListed]) => (isListed ? path : []));
    };
    const all = ['/', '/blog/', '/blog/page/2/', '/campaign', '/n/0', '/n/1', '/old', '/there'];
    expect([await run(), await run(), await run()]).toEqual([all, all, all]);
    site.routes['/'] = a('/n/0', '/blog/');
    delete site.routes['/campaign'];
    expect(await run()).toEqual(all.filter((path) => path !== '/n/1' && path !== '/campaign'));
  },
);

test("a sitemap that only agrees with the dates file is still the site's", async () => {
  const site = await serve({ ...hub(2), '/sitemap.xml': sitemapOf('/', '/n/0', '/n/1') });
  const { crawl, folder, state } = job(site.origin);
  await crawl({ dates: folder.path('dates') });
  fs.rmSync(state);
  site.routes['/'] = a('/n/0');
  expect((await crawl({ dates: folder.path('dates') })).paths).toContain('/n/1');
});

test('its extensions are written, with what only it has, also once it is gone', async () => {
  const versions = ['en', 'de']
    .map((code) => `<xhtml:link rel="alternate" hreflang="${code}" href="{origin}/${code}"/>`)
    .join('');
  const site = await serve({
    '/': a('/en', '/de'),
    '/en': '<img src=/shown.jpg>',
    '/de': '',
    '/sitemap.xml': entries({ '/en': versions + image('/shown.jpg') + image('/large.jpg'), '/de': versions }),
  });
  const { crawl } = job(site.origin);
  const imagesOf = ({ entry }) => tagsIn(entry('/en'), 'image:loc').map(pathOf);
  expect(imagesOf(await crawl())).toEqual(['/shown.jpg', '/large.jpg']);
  Object.assign(site.routes, { '/en': '<img src=/new.jpg>', '/sitemap.xml': { status: 404 } });
  const later = await crawl();
  expect([imagesOf(later), later.entry('/de')]).toEqual([
    ['/new.jpg', '/large.jpg'],
    expect.stringContaining('hreflang="en"'),
  ]);
  expect((await crawl({ images: false, hreflang: false })).xml).not.toMatch(/image|hreflang/);
});

test('the line for robots.txt is given only where it is lacking', async () => {
  const robots = { '/robots.txt': file('Sitemap: {origin}/sitemap.xml') };
  expect([
    (await crawled(hub(1))).notInRobots.map(pathOf),
    (await crawled({ ...hub(1), ...robots })).notInRobots,
  ]).toEqual([['/sitemap.xml'], []]);
});

test.each([
  ['403', { status: 403 }],
  ['no bytes', file('', 'application/xml')],
  ['an error message', file('Error establishing a database connection')],
  ['404', { status: 404 }],
])('a part that answers with %s costs no page, and keeps none of another part', async (_, answer) => {
  const parts = {
    '/cms.xml': indexOf('/a.xml', '/b.xml'),
    '/a.xml': sitemapOf('/n/1'),
    '/b.xml': sitemapOf('/campaign'),
  };
  const site = await serve({ ...hub(2), ...ROBOTS, ...parts, '/campaign': '' });
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(site.routes, { '/': a('/n/0'), '/a.xml': sitemapOf('/'), '/b.xml': answer });
  expect(await crawl()).toMatchObject({
    paths: ['/', '/campaign', '/n/0'],
    codes: expect.arrayContaining(['sitemap-not-read']),
  });
});

test.each(['xml', 'txt'])("a part of the site's index that our %s file replaces is taken over", async (format) => {
  const part = `/sitemap.${format}`;
  const parts = {
    '/cms.xml': indexOf('/blog.xml', part),
    '/blog.xml': sitemapOf('/n/0', '/campaign'),
    [part]: sitemapOf('/campaign'),
  };
  const site = await serve({ ...hub(2), ...ROBOTS, ...parts, '/campaign': '' });
  const { crawl, folder } = job(site.origin);
  await crawl({ format });
  Object.assign(site.routes, {
    '/': a('/n/0'),
    '/blog.xml': sitemapOf('/n/0'),
    [part]: file(folder.read(`out${part}`)),
  });
  const { verdicts } = await crawl({ format });
  expect([verdicts['/campaign'], verdicts['/n/1']]).toEqual(['listed', 'unlinked']);
});

test('a URL that two parts name has the extensions of both, at its public address', async () => {
  const parts = {
    '/cms.xml': indexOf('/a.xml', '/b.xml'),
    '/a.xml': sitemapOf('/'),
    '/b.xml': entries({ '/': image('/a.jpg') }),
  };
  const { xml } = await crawled({ '/': '', ...ROBOTS, ...parts }, { publicUrl: 'https://shop.test' });
  expect(tagsIn(xml, 'image:loc')).toEqual(['https://shop.test/a.jpg']);
});

test('what was taken over survives a move of the site, and a day on which it is not found', async () => {
  const site = await serve({ ...hub(1), '/campaign': '', '/sitemap.xml': sitemapOf('/campaign') });
  const { crawl } = job(site.origin);
  await crawl({ publicUrl: 'https://shop.test' });
  const moved = async () => (await crawl({ publicUrl: 'https://www.shop.test' })).paths.includes('/campaign');
  delete site.routes['/sitemap.xml'];
  const afterTheMove = await moved();
  site.routes['/campaign'] = { status: 404 };
  const whileAway = [await moved(), await moved()];
  site.routes['/campaign'] = '';
  expect([afterTheMove, whileAway, await moved()]).toEqual([true, [false, false], true]);
});
