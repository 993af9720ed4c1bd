import { expect, test } from 'vitest';
import { validate } from '../../src/index.ts';
import { crawled, job, pathOf, tagsIn } from '../support/jobs.ts';
import { a, alternates, jsonLd, robotsMeta, serve, times } from '../support/server.ts';

const linksIn = (entry: string) =>
  Array.from(
    entry.matchAll(/hreflang="(.*?)" href="(.*?)"/g),
    ([, language, href]) => `${language} ${pathOf(href ?? '')}`,
  ).sort();

test('alternates are written when they are listed and link back, and a page names itself', async () => {
  const { entry, codes } = await crawled(
    {
      '/': alternates({ de: '/de', fr: '/fr', it: '/it', en_US: '/', ja: 'https://shop.test/ja' }),
      '/de': {
        headers: { link: '<{origin}/>; rel=alternate; hreflang=en, <{origin}/de>; rel=alternate; hreflang=de' },
      },
      '/fr': '',
    },
    { hreflang: true },
  );
  expect([linksIn(entry('/')), linksIn(entry('/fr'))]).toEqual([['de /de', 'en /', 'ja /ja'], []]);
  expect(new Set(codes)).toEqual(new Set(['hreflang-invalid', 'hreflang-dropped']));
});

test('images and videos pass validation whatever the pages hold, and what is incomplete is reported', async () => {
  const video = {
    '@type': 'VideoObject',
    name: `<${'é'.repeat(200)}\u0007`,
    description: 'd',
    thumbnailUrl: '/t[1].png',
    embedUrl: 'https://player.test/1',
    duration: 'PT99H',
    uploadDate: 'soon',
  };
  const site = await serve({
    '/': a('/many', '/shy', '/video'),
    '/many': times(1100, (i) => `<img src="/i/${i} %.png">`).join(''),
    '/shy': { ...robotsMeta('noimageindex'), main: '<img src=/a.png>' },
    '/video': { head: jsonLd([video, { '@type': 'VideoObject', name: 'No file' }]) },
  });
  const { crawl, folder } = job(site.origin);
  const { entry, warnings } = await crawl({ images: true, videos: true });
  expect(['/many', '/shy'].map((path) => tagsIn(entry(path), 'image:loc').length)).toEqual([1000, 0]);
  expect(tagsIn(entry('/video'), 'video:player_loc')).toEqual(['https://player.test/1']);
  expect(warnings).toMatchObject([{ code: 'video-incomplete', message: expect.stringContaining('/video') }]);
  expect((await validate({ sitemap: folder.path('out/sitemap.xml') })).findings).toEqual([]);
});

test('the news sitemap exists only while there is news', async () => {
  const story = (hoursAgo: number) => ({
    head: jsonLd({
      '@graph': [
        {
          '@type': 'NewsArticle',
          headline: 'Harvest',
          inLanguage: 'de-AT',
          publisher: { '@id': '#p' },
          datePublished: new Date(Date.now() - hoursAgo * 3.6e6),
        },
        { '@id': '#p', name: 'Tea Times' },
      ],
    }),
  });
  const site = await serve({ '/': a('/new', '/old'), '/new': story(47), '/old': story(49) });
  const { crawl, folder } = job(site.origin);
  expect((await crawl({ news: true })).sitemaps.map(pathOf)).toEqual(['/sitemap.xml', '/sitemap-news.xml']);
  expect(
    ['loc', 'news:name', 'news:language'].map((name) => tagsIn(folder.read('out/sitemap-news.xml'), name).map(pathOf)),
  ).toEqual([['/new'], ['Tea Times'], ['de']]);
  site.routes['/new'] = story(50);
  await crawl({ news: true });
  expect(folder.list('out')).toEqual(['sitemap.xml']);
});

test('a Baidu crawl reads the mobile type from each page, and writes no images', async () => {
  const viewport = '<meta name="viewport" content="width=device-width">';
  const { xml, codes } = await crawled(
    {
      '/': `${a('/a', '/b', '/c', '/d')}<img src=/i.png>`,
      '/a': { head: `<meta name="applicable-device" content="pc">${viewport}` },
      '/b': { head: '<meta name="applicable-device" content="mobile">', headers: { vary: 'user-agent' } },
      '/c': { head: viewport, headers: { vary: 'User-Agent' } },
      '/d': { head: viewport },
    },
    { engine: 'baidu', images: true },
  );
  expect(tagsIn(xml, 'url').map((entry) => /type="(.*?)"/.exec(entry)?.[1])).toEqual([
    undefined,
    undefined,
    'mobile',
    'htmladapt',
    'pc,mobile',
  ]);
  expect([xml.includes('image'), codes]).toEqual([false, ['extensions-dropped']]);
});

test('--keep-unicode writes letters, and leaves other escapes alone', async () => {
  expect(
    (
      await crawled(
        { '/': a('/茶 1', '/M%FC'), '*': ({ url }) => (url.includes('%') ? '' : { status: 404 }) },
        { keepUnicode: true },
      )
    ).paths,
  ).toEqual(['/', '/茶%201', '/M%FC']);
});
