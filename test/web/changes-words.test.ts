import { expect, test } from 'vitest';
import { REASONS } from '../../src/core/model.ts';
import { scalesOf, stepPath } from '../../src/web/changes/plot.ts';
import { statusWords } from '../../src/web/changes/reasons.ts';
import { sectionsOf } from '../../src/web/changes/sections.ts';
import { eventWords } from '../../src/web/changes/wording.ts';
import { day, event, SITE } from './changes-samples.ts';

test.each([
  ['verdict', 'listed', null, 'Left the sitemap: no link that search engines can follow leads to it any more'],
  ['verdict', null, 'duplicate', 'Found, but not put in the sitemap: it is a copy of another page'],
  ['verdict', 'noindex', 'unlinked', 'Still not in the sitemap: no link on the site leads to it'],
  ['title', null, 'Shoes', 'Title added: “Shoes”'],
  ['content', null, null, 'Text changed'],
  ['content', null, 1, 'Text changed: now 1 word'],
  ['content', 1200, 0, 'Text changed: 1,200 to 0 words'],
  ['markup', null, 'FAQPage', 'Extra details for search results changed. Added: FAQ Page'],
] as const)('%s from %s to %s', (field, before, after, words) => {
  expect(eventWords(event(1, '', field, before, after))).toBe(words);
});

test.each(Object.keys(REASONS))('%s has plain words', (reason) => {
  expect(eventWords(event(1, '', 'verdict', 'listed', reason))).not.toMatch(
    /noindex|canonical|robots|URL|--|qualifies/,
  );
});

test.each([
  [410, 'the page was deleted (410)'],
  [403, 'the page refuses visitors (403)'],
  [503, 'the server fails (503)'],
])('the status %i', (status, words) => expect(statusWords(status)).toBe(words));

test("a section is a folder in the site's main folder, or beside it", () => {
  const paths = ['en/blog/a', 'en/blog?page=2', 'en/about/', 'en/?to=a/b', 'de/a', 'robots.txt'];
  expect(
    sectionsOf(
      paths.map((path) => SITE + path),
      '/en/',
    ),
  ).toEqual(['/en/blog/', '/en/blog/', '/en/', '/en/', '/de/', 'Top-level pages']);
});

test('the line of 100,000 runs is short, and keeps a drop that lasted one run', () => {
  const runs = Array.from({ length: 100_000 }, (_, n) => ({ at: day(n), listed: n === 54_321 ? 0 : 80 }));
  const path = stepPath(runs, scalesOf(runs));
  expect(path.length).toBeLessThan(15_000);
  expect(path.match(/V100/g)).toHaveLength(1);
});
