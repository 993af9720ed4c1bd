import fc from 'fast-check';
import { expect, test } from 'vitest';
import { showUnicode } from '../../src/url/escapes.ts';
import { noisePattern, normalise } from '../../src/url/normalise.ts';
import { isSameSiteMove, Site } from '../../src/url/site.ts';
import { UrlIndex } from '../../src/url/url-index.ts';

const normal = (url: string) => normalise(new URL(url));
const pieces = [
  '/',
  '/',
  '.',
  '..',
  'a',
  'B',
  '%2e',
  '%2F',
  '%7e',
  '%c3%a9',
  'é',
  '%',
  '%4',
  '1',
  '?',
  '&',
  '=',
  'utm_x',
  '#',
  ' ',
  '[',
  '|',
  "'",
  ';jsessionid=1',
  '\\',
  '~',
  '中',
  '-',
];
const tail = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(''));

test.each([
  ['HTTP://Shop.TEST:80/a/./b/../c#top', 'http://shop.test/a/c'],
  ['https://shop.test/%7ejo/caf%c3%a9?', 'https://shop.test/~jo/caf%C3%A9'],
  ['https://shop.test/A/?b=2&a=1', 'https://shop.test/A/?b=2&a=1'],
  ['https://shop.test/?UTM_source=x&id=1&fbclid=y', 'https://shop.test/?id=1'],
  ['https://shop.test/a;jsessionid=9F?PHPSESSID=1', 'https://shop.test/a'],
  ['https://shop.test/?not_gclid=1&gclids=2', 'https://shop.test/?not_gclid=1&gclids=2'],
  ['https://u:p@shop.test/100%/a|b?f[x]=^', 'https://shop.test/100%25/a%7Cb?f%5Bx%5D=%5E'],
  ['https://shop.test/a%2Fb/M%FCnchen', 'https://shop.test/a%2Fb/M%FCnchen'],
])('%s is %s', (typed, expected) => expect(normal(typed)).toBe(expected));

test('more parameters can be stripped, by name or by pattern', () => {
  expect(
    normalise(new URL('https://shop.test/?ref=1&refs=2&x.a=3&xya=4&f[a]=5'), noisePattern(['ref', 'x.*', 'f[*]'])),
  ).toBe('https://shop.test/?refs=2&xya=4');
});

test('a normal URL holds only what RFC 3986 allows, and is its own normal form', () => {
  fc.assert(
    fc.property(tail, (rest) => {
      const url = normal(`https://shop.test/${rest}`);
      expect(url).toMatch(/^(?:[\w\-.~!$&'()*+,;=:@/?]|%[\dA-F]{2})+$/);
      expect(normal(url)).toBe(url);
      expect(normal(showUnicode(url))).toBe(url);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('the short cut for plain links agrees with the URL parser', () => {
  const site = new Site({ crawled: 'https://shop.test/', public: 'https://shop.test/', stripParams: [] });
  const href = fc
    .array(fc.constantFrom('../', '../', '/', './', 'a', 'b.c', '.', '~', '-', '?q', ':'), { maxLength: 7 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(tail, href, (rest, link) => {
      const base = normal(`https://shop.test/${rest}`);
      const parsed = URL.parse(link, base);
      expect(site.resolver(base)(link)).toBe(parsed?.protocol === 'https:' ? normalise(parsed) : undefined);
    }),
    { seed: 2, numRuns: 5000 },
  );
});

test('a link that is plainly away is never on the site', () => {
  const site = new Site({ crawled: 'http://127.0.0.1/', public: 'https://shop.test/', stripParams: [] });
  const hosts = ['shop.test', 'SHOP.test', 'other.test', '127.1', '0x7f.0x1', '%73hop.test', 'shop。test', 'a.b'];
  const href = fc
    .array(fc.constantFrom(...hosts, '/', '\\', '@', ':443', '?', '.', '\t'), { maxLength: 4 })
    .chain((parts) => fc.constantFrom(`http://${parts.join('')}`, `https://${parts.join('')}`));
  fc.assert(
    fc.property(
      href,
      (link) => !(site.isPlainlyAway(link) && site.has(site.resolver('http://127.0.0.1/')(link) ?? '')),
    ),
    { seed: 2, numRuns: 5000 },
  );
  expect(site.isPlainlyAway('https://other.test/a')).toBe(true);
});

test('a staging folder stands for a public one', () => {
  const site = new Site({ crawled: 'http://stage.test/pr-7/', public: 'https://shop.test/docs/', stripParams: [] });
  const resolve = site.resolver('http://stage.test/pr-7/guide/');
  expect(['a', '/pr-7/b', '/docs/c', 'http://shop.test/docs/d', '/e'].map(resolve)).toEqual(
    ['/docs/guide/a', '/docs/b', '/docs/c', '/docs/d', '/e'].map((path) => `https://shop.test${path}`),
  );
  expect(site.toCrawled('https://shop.test/docs/c')).toBe('http://stage.test/pr-7/c');
});

test.each([
  ['http://shop.test/', 'https://www.shop.test/', true],
  ['https://www.shop.test/', 'https://shop.test/', true],
  ['https://shop.test/', 'http://shop.test/', false],
  ['http://shop.test/', 'http://shop.test:81/', false],
  ['https://shop.test/', 'https://login.shop.test/', false],
])('from %s to %s is a move of the site: %s', (from, to, expected) => expect(isSameSiteMove(from, to)).toBe(expected));

test('the index keeps 300,000 similar URLs apart as it grows', () => {
  const index = new UrlIndex();
  const ids = Array.from({ length: 300_000 }, (_, i) => i + 1);
  expect(ids.every((id) => index.intern(`https://shop.test/p/${id}`, id) === id)).toBe(true);
  expect(ids.every((id) => index.intern(`https://shop.test/p/${id}`, -1) === id)).toBe(true);
});
