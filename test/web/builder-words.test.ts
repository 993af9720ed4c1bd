import { expect, test } from 'vitest';
import type { MessageCode, UnreadableList } from '../../src/sitemap/message.ts';
import { LANGUAGES } from '../../src/web/builder/language.ts';
import { make, type Settings } from '../../src/web/builder/make.ts';
import { en, type Key } from '../../src/web/builder/words/en.ts';
import { OLD_WORKBOOK, OTHER_ARCHIVE, VAST_WORKBOOK, workbook } from '../support/workbook.ts';

const HOME = 'https://example.com/';
const cell = (column: string, value: string) => `url,${column}\n${HOME},${value}`;
const blanks = (wording: string, form = /\{@?\w+\}/g) => [...new Set(wording.match(form))].sort();

/** A list that draws each message from the real code. Only a program's entries draw the two that are left out. */
const CAUSES: Record<
  Exclude<MessageCode, 'untranslated' | 'badBytes'>,
  [list: BlobPart, settings?: Partial<Settings>]
> = {
  notUrl: ['nonsense'],
  noUrl: ['url,priority\n,1'],
  path: ['/about'],
  noHost: ['https://exa mple.com/'],
  password: ['https://me:secret@example.com/'],
  tooLong: [HOME + 'a'.repeat(3000)],
  tooShort: ['http://a.b'],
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
  bytesInHeading: [Buffer.from(cell('Geändert', '2026-02-03'), 'latin1')],
  bytesInUrl: [Buffer.from(`${HOME}café/`, 'latin1')],
  decomposed: [`${HOME}o\u0308`],
  damagedWorkbook: ['PK\x03\x04'],
  oldWorkbook: [OLD_WORKBOOK],
  otherArchive: [OTHER_ARCHIVE],
  largeWorkbook: [VAST_WORKBOOK],
  otherSheets: [workbook({ New: [[HOME]], Old: [[HOME]] })],
  jsonDocument: [`["${HOME}"]`],
  binary: ['abc\0'],
  longLine: ['a'.repeat(2 << 20)],
  otherXml: ['<html></html>'],
  brokenXml: ['<urlset><url>'],
};

test.each(Object.entries(CAUSES))(
  'the message %s reaches the page as a code, with a value for each blank',
  async (key, [list, settings]) => {
    const { signal } = new AbortController();
    const message = await make(new Blob([list]), { encoding: undefined, ...settings }, signal, () => {}).then(
      ({ skipped, ignoredCells, warnings }) => [...skipped, ...ignoredCells][0]?.problem ?? warnings[0]?.coded,
      (error: UnreadableList) => error.coded,
    );
    expect(message?.code).toBe(key);
    const filled = Object.keys(message?.values ?? {}).map((name) => `{${name}}`);
    expect(filled).toEqual(expect.arrayContaining(blanks(en[key as Key], /\{\w+\}/g)));
  },
);

test("the page's English is the command's, made into sentences", () => {
  expect([en.noUrl, en.notDay, en.titles]).toEqual([
    'The URL is missing.',
    'lastmod {value} is not a day in the calendar.',
    'Read as a title or a header, not as a page:{lines}',
  ]);
});

test.each(LANGUAGES)('$tag has the blanks and links of English, and names no flag', ({ words }) => {
  for (const key of Object.keys(en) as Key[]) {
    expect(blanks(words[key]), key).toEqual(blanks(en[key]));
    expect(words[key]).not.toContain('--');
  }
});
