import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { keepFor } from '../../src/extract/keep.ts';
import { htmlParser } from '../../src/extract/parse.ts';
import { query } from '../../src/extract/query.ts';

test.each([
  'nav > a',
  'h1 + p',
  'h1 ~ p',
  'a, nav > a',
  'div > video > source',
  'li:first-child',
  'li:nth-of-type(2)',
  'li:eq(0)',
  'p:empty',
  'p:contains(x)',
  'div:has(a)',
  'a:not(nav *)',
  'a:not(:last-child)',
  'a:is(nav a)',
  ':is(a, b)',
  '*',
  'nav *',
  '[rel!=next]',
  '[lang] a',
  'html a',
  'head',
  'table tbody td',
])('%s is refused, since the pruned tree would give other matches', (selector) => {
  expect(() => query(selector)).toThrow(`cannot answer the selector "${selector}"`);
});

test('text is kept only for a tag name', () => {
  expect(() => query('[itemprop]', { keepsText: true })).toThrow('tag name');
});

const PAGE = `<head><link id=1 rel=next href=/a.b></head><nav><div><a id=2 class="on x" href=/b>b</a></div></nav>
  <a id=3 hreflang=de>c</a><a id=4 rel=next>d</a><my-card id=5></my-card><svg><a id=6 /></svg>
  <picture><source id=7></picture><link id=8 rel=next href=/axb>`;

test.each([
  'nav a',
  'head > link[rel~=next i]',
  'picture > source',
  'a:not(svg *)',
  'a:not([rel=next], .on)',
  'a:is([rel=next], [hreflang])',
  'a[rel!=next]',
  'link[href$="a.b"]',
  '.on',
  'my-card',
  'source, [hreflang]',
])('%s matches what cheerio matches in the whole document', (selector) => {
  const wanted = query(selector);
  const { elements } = htmlParser(keepFor([wanted]))(PAGE, false);
  const expected = load(PAGE)(selector).toArray();
  expect(expected).not.toEqual([]);
  expect(elements.filter(wanted.matches).map(({ attribs }) => attribs.id)).toEqual(
    expected.map(({ attribs }) => attribs.id),
  );
});
