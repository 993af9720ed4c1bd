import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Entry, type GeneratorOptions, generateSitemaps } from '../../src/generator.ts';
import { expectWellFormed, failure, tagsIn } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { times } from '../support/server.ts';

const SITE = 'https://shop.test';
const urls = (n: number) => times(n, (i) => `${SITE}/${i}`);

async function generate(entries: Iterable<Entry | string>, options?: GeneratorOptions) {
  const files = [];
  for await (const file of generateSitemaps(entries, options))
    files.push({ ...file, text: Buffer.from(file.content).toString() });
  return files;
}

test('one entry, to the byte', async () => {
  const [file] = await generate([
    { loc: `${SITE}/tea's?a=1&b="é"`, lastmod: '2026-03-01T12:00:00+01:00', changefreq: 'weekly', priority: 1 },
  ]);
  expect(file?.text).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://shop.test/tea&apos;s?a=1&amp;b=%22%C3%A9%22</loc>
    <lastmod>2026-03-01T11:00:00Z</lastmod>
    <changefreq>weekly</changefreq>
    <priority>1.0</priority>
  </url>
</urlset>
`);
});

test('the 50,001st entry makes two parts and an index', async () => {
  expect((await generate(urls(50_000))).map(({ name }) => name)).toEqual(['sitemap.xml']);
  expect((await generate(urls(50_001))).map(({ name, urls }) => [name, urls])).toEqual([
    ['sitemap-1.xml', 50_000],
    ['sitemap-2.xml', 1],
    ['sitemap.xml', 2],
  ]);
  expect(await generate([])).toEqual([]);
});

test('every part keeps both limits and has no room for the next entry', async () => {
  const entry = fc.record({
    loc: fc
      .string({ unit: fc.constantFrom('a', '&', 'é', '茶', '😀', "'"), maxLength: 30 })
      .map((path) => `${SITE}/${path}`),
    lastmod: fc.constantFrom(undefined, '2026-01-02'),
    mobile: fc.constantFrom(undefined, undefined, 'plain' as const),
    images: fc.constantFrom(undefined, undefined, [`${SITE}/i.png`]),
  });
  const limits = fc.record({
    maxUrls: fc.integer({ min: 1, max: 9 }),
    maxBytes: fc.integer({ min: 900, max: 2000 }),
    keepUnicode: fc.boolean(),
    format: fc.constantFrom('xml' as const, 'txt' as const),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(entry, { minLength: 1, maxLength: 40, size: 'max' }),
      limits,
      async (entries, options) => {
        const files = await generate(entries, options);
        const whole = (from: number, to: number) =>
          generate(entries.slice(from, to), { ...options, maxUrls: undefined, maxBytes: undefined });
        const mark = files.length > 1 && options.format === 'xml' ? '<!-- Written by sitemapsmith -->\n' : '';
        let at = 0;
        for (const { urls, content, text } of files.length > 1 ? files.slice(0, -1) : files) {
          expect(urls).toBeLessThanOrEqual(options.maxUrls);
          expect(content.length).toBeLessThanOrEqual(options.maxBytes);
          expect(text.replace(mark, '')).toBe((await whole(at, at + urls))[0]?.text);
          expect(text).toContain(mark);
          if (at + urls < entries.length && urls < options.maxUrls)
            expect((await whole(at, at + urls + 1))[0]?.content.length).toBeGreaterThan(options.maxBytes - mark.length);
          at += urls;
        }
        expect(at).toBe(entries.length);
      },
    ),
    { seed: 3, numRuns: 150 },
  );
});

test('an index dates a part only when all its entries have a date', async () => {
  const dates = ['2026-01-05', '2026-02-01T08:00:00Z', '2026-03-01', undefined];
  const files = await generate(
    dates.map((lastmod, i) => ({ loc: `${SITE}/${i}`, lastmod })),
    { maxUrls: 2, name: 'all', baseUrl: 'https://cdn.test/maps', stylesheet: '/a.xsl?x&y' },
  );
  const index = files.at(-1)?.text ?? '';
  expect(tagsIn(index, 'sitemap').map((part) => [...tagsIn(part, 'loc'), ...tagsIn(part, 'lastmod')])).toEqual([
    ['https://cdn.test/maps/all-1.xml', '2026-02-01T08:00:00Z'],
    ['https://cdn.test/maps/all-2.xml'],
  ]);
  expect(index.split('\n')[2]).toBe('<?xml-stylesheet type="text/xsl" href="/a.xsl?x&amp;y"?>');
});

test('Baidu gets files of at most 10,000,000 bytes, its own tag, and nothing of Google', async () => {
  const entries = urls(6000).map((loc) => ({
    loc: loc.padEnd(1800, 'x'),
    mobile: 'pc,mobile' as const,
    images: [`${SITE}/i.png`],
  }));
  const [first] = await generate(entries, { engine: 'baidu' });
  expect(10_000_000 - (first?.content.length ?? 0)).toSatisfy((room: number) => room >= 0 && room < 1900);
  expect(first?.text.slice(0, 2200)).toMatch(
    /xmlns:mobile="http:\/\/www.baidu.com\/schemas\/sitemap-mobile\/1\/">.*<mobile:mobile type="pc,mobile"\/>\n {2}<\/url>/s,
  );
  expect(first?.text).not.toContain('image');
});

test.each([
  [[{ loc: '/a' }], {}, 'invalid-entry'],
  [[{ loc: `${SITE}/`, priority: 2 }], {}, 'invalid-entry'],
  [[{ loc: `${SITE}/`, alternates: [{ hreflang: '"><x', href: `${SITE}/` }] }], {}, 'invalid-entry'],
  [urls(1), { maxBytes: 120 }, 'entry-too-large'],
  [urls(1), { maxUrls: 50_001 }, 'usage'],
  [urls(50_001), { maxUrls: 1 }, 'too-many-parts'],
])('refusal %#', async (entries, options, code) => expect((await failure(generate(entries, options))).code).toBe(code));

describeWith('xmllint', 'any text in an extension', () => {
  test('gives well-formed XML', async () => {
    const text = fc.string({ unit: 'binary', maxLength: 150, size: 'max' }).map((words) => `x${words}\b]]><\ud800`);
    const entries = fc.sample(text, { seed: 4, numRuns: 200 }).map((title, i) => ({
      loc: `${SITE}/${i}`,
      videos: [{ title, description: title, thumbnailLoc: `${SITE}/t.png`, contentLoc: `${SITE}/v.mp4` }],
      news: { title, publication: title, language: 'zh-Hant', publicationDate: '2026-01-02' },
    }));
    const xml = (await generate(entries))[0]?.text ?? '';
    expectWellFormed(xml);
    expect(new Set(tagsIn(xml, 'news:language'))).toEqual(new Set(['zh-tw']));
  });
});

test('a single file may fill its limit to the byte, though a part with the mark could not', async () => {
  const entries = ['a', 'b', 'c', 'd'].map((name) => `${SITE}/${name}`);
  const maxBytes = (await generate(entries.slice(0, 3), {}))[0].content.length;
  const sizes = async (n) =>
    (await generate(entries.slice(0, n), { maxBytes: maxBytes, baseUrl: SITE })).map(({ urls }) => urls);
  expect([await sizes(3), await sizes(4)]).toEqual([[3], [2, 2, 2]]);
});
