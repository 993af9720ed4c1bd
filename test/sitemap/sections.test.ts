import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generateSitemaps } from '../../src/generator.ts';
import { tagsIn } from '../support/jobs.ts';
import { times } from '../support/server.ts';

const S = 'https://shop.test';
const section = (segment: string, n: number) => times(n, (i) => `${S}/${segment}/${i}`);
async function filesOf(urls: string[], maxUrls = 40) {
  const files = new Map<string, string>();
  for await (const { name, content } of generateSitemaps(urls, { split: 'section', maxUrls, baseUrl: `${S}/` }))
    files.set(name, Buffer.from(content).toString());
  return files;
}

test('a section of ten URLs gets its own file, and the rest share one', async () => {
  expect([...(await filesOf([`${S}/`, ...section('blog', 10), ...section('few', 9)])).keys()]).toEqual([
    'sitemap-blog.xml',
    'sitemap-other.xml',
    'sitemap.xml',
  ]);
});

test('any segment gives a short, safe name of its own, whatever the case', async () => {
  const segments = ['News', 'news', '1', '..%2F', '新闻', '商店', 'other', 'a.0', 'x'.repeat(300)];
  const names = [...(await filesOf([`${S}/`, ...segments.flatMap((segment) => section(segment, 10))])).keys()];
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(segments.length + 2);
  for (const name of names) expect(name).toMatch(/^sitemap[\w-]{0,50}\.xml$/);
});

test('one more URL rewrites at most two parts, and parts are half full on average', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 200, max: 900 }), async (n) => {
      const [before, after] = [await filesOf(section('p', n)), await filesOf(section('p', n + 1).reverse())];
      const parts = [...after].filter(([name]) => name !== 'sitemap.xml');
      expect(parts.filter(([name, xml]) => before.get(name) !== xml).length).toBeLessThanOrEqual(2);
      expect(parts.flatMap(([, xml]) => tagsIn(xml, 'loc')).sort()).toEqual(section('p', n + 1).sort());
      expect(n / parts.length).toBeGreaterThanOrEqual(20);
    }),
    { seed: 15, numRuns: 20 },
  ));

test('the hashes that name and divide the files stay as released, since engines know those names', async () => {
  const files = await filesOf([...section('News', 10), ...section('新闻', 10), ...section('p', 100)]);
  expect(Object.fromEntries([...files].map(([name, xml]) => [name, tagsIn(xml, 'loc').length]))).toEqual({
    'sitemap-news--3kro15v1tq.xml': 10,
    'sitemap-p.00.xml': 30,
    'sitemap-p.01.xml': 20,
    'sitemap-p.10.xml': 25,
    'sitemap-p.11.xml': 25,
    'sitemap-section--bmq5bzdvr5.xml': 10,
    'sitemap.xml': 6,
  });
});
