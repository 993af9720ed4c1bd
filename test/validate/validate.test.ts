import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { type ValidateOptions, validate } from '../../src/index.ts';
import { NAMESPACES } from '../../src/sitemap/protocol.ts';
import { failure } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { file, serve, sitemapOf, times, urlsetOf } from '../support/server.ts';

const S = 'https://shop.test';
const XMLNS = Object.entries(NAMESPACES)
  .map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`)
  .join('');
const entry = (inner: string) => urlsetOf(`<url><loc>${S}/</loc>${inner}</url>`, XMLNS);
const locs = (...urls: string[]) => urlsetOf(urls.map((url) => `<url><loc>${url}</loc></url>`).join('\n'));
const indexOf = (...urls: string[]) =>
  locs(...urls)
    .replaceAll('urlset', 'sitemapindex')
    .replace(/(<\/?)url>/g, '$1sitemap>');
const video = (inner: string, title = 't') =>
  entry(
    `<video:video><video:thumbnail_loc>${S}/t</video:thumbnail_loc><video:title>${title}</video:title><video:description>d</video:description>${inner}</video:video>`,
  );
const PLAYER = `<video:player_loc>${S}/p</video:player_loc>`;
const check = (content: string | Buffer, options: Partial<ValidateOptions> = {}) =>
  validate({ sitemap: scratch().write('map', content), ...options });

test.each([
  [entry('<lastmod>2024-05-01T10:00:00.5+02:00</lastmod><changefreq>never</changefreq><priority>.5</priority>'), []],
  [gzipSync(`\ufeff${S}/a\r\n\r\n${S}/b`), []],
  [video(PLAYER), []],
  [entry('<x:own xmlns:x="urn:x"><x:any/></x:own>'), []],
  ['', ['empty']],
  [urlsetOf(''), ['empty']],
  ['<!DOCTYPE html><title>Sign in</title>', ['not-xml']],
  ['{"error":1}', ['not-xml']],
  [`Notice: undefined index\n${entry('')}`, ['malformed']],
  [`\n${entry('')}`, ['malformed']],
  [entry('<lastmod>'), ['malformed']],
  [Buffer.from(`\ufeff${entry('')}`, 'utf16le'), ['malformed']],
  [entry('').replace('/0.9"', '/0.9/"'), ['namespace']],
  [
    entry('<image:image/>').replace(
      'http://www.google.com/schemas/sitemap-image',
      'https://www.google.com/schemas/sitemap-image',
    ),
    ['namespace'],
  ],
  ['<pages/>', ['structure']],
  [entry('<title>x</title>'), ['structure']],
  [urlsetOf('<url/>'), ['structure']],
  [locs('shop.test/a'), ['loc-invalid']],
  [locs(`${S}/?a[]=1`), ['loc-invalid']],
  [locs(`${S}/`.padEnd(2048, 'x')), ['loc-invalid']],
  [locs(`${S}/é`), ['loc-unencoded']],
  [locs(`${S}/`, 'http://shop.test/'), ['loc-other-host']],
  [locs(`${S}/`, `${S}/`), ['loc-duplicate']],
  [entry('<lastmod>2024-05-01T10:00:00</lastmod>'), ['lastmod-invalid']],
  [entry('<lastmod>2023-02-29</lastmod>'), ['lastmod-invalid']],
  [entry('<lastmod>2999-01-01</lastmod>'), ['lastmod-future']],
  [entry('<changefreq>Daily</changefreq>'), ['changefreq-invalid']],
  [entry('<priority>0,5</priority>'), ['priority-invalid']],
  [entry('<priority>1</priority><lastmod>2024-01-01</lastmod>'), ['element-order']],
  [video(''), ['extension-invalid']],
  [video(PLAYER, 'x'.repeat(101)), ['schema-only']],
  [video(PLAYER, ''), ['extension-invalid']],
  [entry('<lastmod>2024-03-05T09:15+01:00</lastmod>'), ['schema-only']],
  [entry('<lastmod>2024-03-05T09:15</lastmod>'), ['lastmod-invalid']],
  [video(`${PLAYER}<video:publication_date>2024-03-05T09:15Z</video:publication_date>`), ['schema-only']],
  [entry('<xhtml:link rel="alternate" href="android-app://test.shop/https/shop.test/"/>'), ['schema-only']],
  [`<feed xml:base="${S}/"><entry><link href="a"/></entry></feed>`, []],
  [video(`${PLAYER}<video:duration>0</video:duration>`), ['extension-invalid']],
  [entry(`<xhtml:link rel="alternate" hreflang="es-419" href="${S}/"/>`), ['extension-invalid']],
  [entry(`<image:image><image:loc>${S}/i</image:loc></image:image>`.repeat(1001)), ['extension-invalid']],
  [times(50_001, (i) => `${S}/${i}`).join('\n'), ['too-many-urls']],
])('file %# has the findings it should', async (content, rules) =>
  expect((await check(content)).findings.map(({ rule }) => rule)).toEqual(rules),
);

test("Baidu's own forms pass for Baidu, and its lower limit holds", async () => {
  const own = entry('<mobile:mobile type="htmladapt"/><lastmod>2024-01-01</lastmod>').replace(/ xmlns="[^"]*"/, '');
  expect((await check(own, { engine: 'baidu' })).findings).toEqual([]);
  expect(
    (await check(times(6000, (i) => `${S}/${i}`.padEnd(2000, 'x')).join('\n'), { engine: 'baidu' })).findings,
  ).toMatchObject([{ rule: 'too-large' }]);
});

test('repeats are folded into the first, with its line and the fix', async () => {
  const { findings, urls, passed } = await check(locs(`${S}/`, ...times(40, (i) => `${S}/?a=${i}&b`)));
  expect(findings).toMatchObject([
    {
      rule: 'malformed',
      line: 4,
      count: 40,
      message: expect.stringMatching(/&amp;.*39 more like it, on lines 5, 6, 7 and 36 more/),
    },
  ]);
  expect([urls, passed]).toEqual([41, false]);
});

test('a byte that is not UTF-8 is found by its line', async () => {
  const { findings } = await check(Buffer.from(locs(`${S}/`, `${S}/thé`), 'latin1'), { ignoreRule: 'loc-unencoded' });
  expect(findings).toMatchObject([{ rule: 'malformed', line: 4 }]);
});

test('a live index is followed on its own host alone', async () => {
  const other = await serve({});
  const parts = ['good', 'gone', 'nested'].map((name) => `{origin}/maps/${name}.xml`);
  const site = await serve({
    '/robots.txt': file('User-agent: Googlebot\nDisallow: /maps/'),
    '/maps/index.xml': file(indexOf(...parts, `${other.origin}/x.xml`)),
    '/maps/good.xml': sitemapOf('/maps/a', '/b'),
    '/maps/nested.xml': file(indexOf('{origin}/maps/deeper.xml')),
  });
  const { findings, urls } = await validate({ sitemap: `${site.origin}/maps/index.xml` });
  expect(findings.map(({ rule, line }) => `${rule} ${line}`)).toEqual([
    'blocked-by-robots 1',
    'part-missing 4',
    'nested-index 5',
    'loc-other-host 6',
    'loc-out-of-scope 4',
  ]);
  expect([urls, other.seen]).toEqual([2, []]);
  expect((await failure(validate({ sitemap: `${site.origin}/none.xml` }))).message).toMatch(/404/);
});
