import { expect, test } from 'vitest';
import { readRestrictions } from '../../src/crawl/judge/directives.ts';

test.each([
  [['NOINDEX , nofollow'], ['noindex', 'nofollow']],
  [['none'], ['noindex', 'nofollow']],
  [
    ['all', 'noindex noimageindex'],
    ['noindex', 'noimageindex'],
  ],
  [['max-image-preview: none, max-snippet:-1'], []],
  [['max-snippet: 20, noindex'], ['noindex']],
  [['bingbot: noindex, nofollow'], []],
  [['bingbot: noindex', 'nofollow'], ['nofollow']],
  [['bingbot: nofollow, googlebot: noindex'], ['noindex']],
  [['sitemapsmith: none'], ['noindex', 'nofollow']],
  [['googlebot-news: noindex'], []],
  [['googlebot: unavailable_after: Friday, 25-Jun-10 15:00:00 GMT'], ['noindex']],
  [['unavailable_after: 2030-01-01, nofollow'], ['nofollow']],
  [['unavailable_after: soon'], []],
  [['max-foo:3, noindex'], ['noindex']],
  [['tdm-policy: strict, noindex'], ['noindex']],
  [['max-foo: none'], []],
  [['yandex: noarchive, noindex'], []],
  [['otherbot: whatever, noindex'], []],
])('%j restricts %j for Google', (lines, expected) =>
  expect(Object.keys(readRestrictions(lines, 'google', Date.UTC(2026, 0)))).toEqual(expected),
);

test("another engine's own name counts for that engine", () => {
  expect(readRestrictions(['Baiduspider: noindex', 'googlebot: nofollow'], 'baidu', 0)).toEqual({
    noindex: 'Baiduspider: noindex',
  });
});
