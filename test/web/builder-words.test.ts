import { expect, test } from 'vitest';
import { messageOf } from '../../src/core/errors.ts';
import { LANGUAGES } from '../../src/web/builder/language.ts';
import { make, type Settings } from '../../src/web/builder/make.ts';
import { type MESSAGE_PATTERNS, recognise } from '../../src/web/builder/recognise.ts';
import { en, type Key } from '../../src/web/builder/words/en.ts';

const HOME = 'https://example.com/';
const cell = (column: string, value: string) => `url,${column}\n${HOME},${value}`;
const blanks = (wording: string, form = /\{@?\w+\}/g) => [...new Set(wording.match(form))].sort();

/** A list that draws each message from the real code, so rewording a message there fails here. */
const CAUSES: Record<keyof typeof MESSAGE_PATTERNS, [list: BlobPart, settings?: Partial<Settings>]> = {
  notUrl: ['nonsense'],
  noUrl: ['url,priority\n,1'],
  path: ['/about'],
  noHost: ['https://exa mple.com/'],
  password: ['https://me:secret@example.com/'],
  tooLong: [HOME + 'a'.repeat(3000)],
  tooShort: ['http://a.b'],
  badBytes: [`${HOME}\ufffd`],
  columns: [JSON.stringify({ url: `${HOME}a\tb` })],
  twoUrls: [`${HOME}\x01`],
  otherOrigin: [`${HOME}\nhttps://example.org/`],
  subdomain: [`${HOME}\nhttps://m.example.com/`],
  runTogether: [HOME + HOME],
  aboveTable: [`Pages of ${HOME}\n${cell('priority', '1')}`],
  otherDomain: [HOME, { domain: 'example.org' }],
  indexPart: [`<sitemapindex><sitemap><loc>${HOME}a.xml</loc></sitemap></sitemapindex>`],
  notDate: [cell('lastmod', 'soon')],
  notDay: [cell('lastmod', '2026-02-30')],
  notTime: [cell('lastmod', '2026-02-03 29:00')],
  dayNumber: [cell('lastmod', '46000')],
  ambiguousDate: [cell('lastmod', '01/02/2026')],
  notChangefreq: [cell('changefreq', 'often')],
  notMobile: [cell('mobile', 'tablet')],
  notPriority: [cell('priority', '2')],
  notJson: ['{"url":'],
  notListed: [`{"url":"${HOME}","listed":false}`],
  openQuote: [cell('priority', '"1')],
  extraCells: [cell('priority', '1,2')],
  lastmodGuessed: [cell('When', '2026-02-03')],
  datesUnused: [cell('Created', '2026-02-03')],
  passedOver: [`${HOME} Our home`],
  noteInUrl: [`${HOME}Our prices.pdf`],
  titles: [`Our pages\n${cell('priority', '1')}`],
  urlColumnGuessed: [`Link en,Link de\n${HOME}en,${HOME}de`],
  keptWhole: [`${HOME}a,1\n${HOME}b,22`],
  cutAtMark: [`${HOME},Our home`],
  rowsLeftOut: [cell('Status', '404')],
  baiduLongUrl: [HOME + 'a'.repeat(300), { engine: 'baidu' }],
  extensionsDropped: [`<urlset xmlns:i="urn:i"><url><loc>${HOME}</loc><i:image/></url></urlset>`],
  encodingGuessed: [Buffer.from(`${HOME}café/`, 'latin1')],
  decomposed: [`${HOME}o\u0308`],
  workbook: ['PK\x03\x04'],
  jsonDocument: [`["${HOME}"]`],
  binary: ['abc\0'],
  longLine: ['a'.repeat(2 << 20)],
  otherXml: ['<html></html>'],
  brokenXml: ['<urlset><url>'],
};

test.each(Object.entries(CAUSES))('the message %s is recognised, with its values', async (key, [list, settings]) => {
  const { signal } = new AbortController();
  const message = await make(new Blob([list]), { encoding: undefined, ...settings }, signal, () => {}).then(
    ({ skipped, ignoredCells, warnings }) => [...skipped, ...ignoredCells, ...warnings][0]?.message ?? '',
    messageOf,
  );
  const known = recognise(message);
  expect(known?.key, message).toBe(key);
  const filled = Object.keys(known?.values ?? {}).map((name) => `{${name}}`);
  expect(filled.sort()).toEqual(blanks(en[key as Key], /\{\w+\}/g));
});

test.each(LANGUAGES)('$tag has the blanks and links of English, and names no flag', ({ words }) => {
  for (const key of Object.keys(en) as Key[]) {
    expect(blanks(words[key]), key).toEqual(blanks(en[key]));
    expect(words[key]).not.toContain('--');
  }
});
