// Which cells of a list become which fields.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../src/web/builder/language.ts';
import { read } from './read.ts';

const ROWS = '$/;25.11.2025\n$/a;01.02.2025\n';
const DATED = ['$/ 25.11.2025', '$/a 01.02.2025'];

test.each(['Last updated', 'Geändert am', '最后修改日期', 'Modified (GMT)', 'lastmod'])(
  'dates under %s are lastmod',
  async (heading) => expect(await read(`URL;${heading}\n${ROWS}`)).toEqual({ rows: DATED, warnings: [] }),
);

test.each([
  ['URL;Date\n', '"Date"'],
  ['Seite;Stand\n', '"Stand"'],
  ['', '2'],
])('dates under %j are taken by their content, with a warning', async (head, name) =>
  expect(await read(head + ROWS)).toEqual({
    rows: DATED,
    warnings: [expect.stringContaining(`lastmod-guessed: Column ${name} `)],
  }),
);

test.each(['Pages', 'Pages;', 'Pages, autumn 2025', 'Export;25.11.2025', 'shop;13.02.2025'])(
  'the line %j above the rows is named',
  async (title) =>
    expect(await read(`${title}\n\n${ROWS}`)).toEqual({
      rows: DATED,
      warnings: [expect.stringMatching(/^lastmod-guessed/), expect.stringContaining(`\nline 1: "${title}"`)],
    }),
);

test.each([
  ['Date;Last revised', '25.11.2019;25.11.2025', '13.02.2019;13.02.2019'],
  ['Wann;Stand', '01.02.2025;25.11.2025', '13.02.2019;01.03.2019'],
  ['Updated;Last modified', '11/25/2024;01/02/2025', '02/13/2019;'],
])('of the columns %s, the one that is never earlier is lastmod, in either order', async (...lines) => {
  const [earlier] = lines[0].split(';');
  for (const turn of [(line: string) => line, (line: string) => line.split(';').reverse().join(';')]) {
    const { rows, warnings } = await read(lines.map((line, i) => `${i ? `$/${i}` : 'URL'};${turn(line)}`).join('\n'));
    expect(rows[0]).toBe(`$/1 ${lines[1].split(';')[1]}`);
    expect(warnings).toContainEqual(expect.stringMatching(`^dates-unused: .*"${earlier}"`));
  }
});

test.each(['Last crawled', 'Zuletzt gecrawlt', '上次抓取日期', 'Created', 'Date published', 'Expires', 'Erstellt am'])(
  'dates under %s are not lastmod, and are named',
  async (heading) =>
    expect(await read(`URL;${heading}\n${ROWS}`)).toEqual({
      rows: ['$/', '$/a'],
      warnings: [expect.stringContaining(`dates-unused: The dates in column "${heading}"`)],
    }),
);

test.each(LANGUAGES)("the browser page's own labels in $tag are headings", async ({ words }) => {
  const header = ['URL', words.lastmod, words.changefreq, words.priority, words.mobile].join('\t');
  expect(await read(`${header}\n$/\t2025-11-25\tdaily\t0.5\tmobile`)).toEqual({
    rows: ['$/ 2025-11-25 daily 0.5 mobile'],
    warnings: [],
  });
});

test.each<[string, string, string[], string?]>([
  ['names under Page', 'Page;Full URL\nHome;$/\nAbout;$/a', ['$/', '$/a']],
  ['paths under Page', 'Page;Full URL\n/;$/\n/a;$/a', ['$/', '$/a']],
  ['an image first', 'Image URL,Product URL\n$/a.png,$/a', ['$/a']],
  ['a logo last', 'Title,Resource URL,Logo URL\nA,$/a,$/a.png', ['$/a']],
  ['a video page', 'Title,Video page URL,Sitemap\nA,$/a,$/s.xml', ['$/a']],
  ['files under any heading', 'Foto URL,Product URL\n$/a.jpg,$/a', ['$/a'], 'columns-guessed'],
  ['old and new', 'Old URL,New URL\n$/old,$/new', ['$/new']],
  ['a planned date', 'URL,Next update,Last updated\n$/,2027-01-01,2025-01-02', ['$/ 2025-01-02'], 'dates-unused'],
  ['a later expiry', 'URL,Date,Expires\n$/,2025-01-02,2027-01-01', ['$/ 2025-01-02'], 'lastmod-guessed dates-unused'],
  ['months in German', 'URL,Erstellt\n$/,3. März 2025', ['$/'], 'dates-unused'],
  ['who changed it', 'URL,Last modified by,Updated\n$/,Al,2025-01-02', ['$/ 2025-01-02']],
  ['product codes', 'Código,URL\n301,$/a\n302,$/b\n308,$/c', ['$/a', '$/b', '$/c']],
  ['product codes from 200', 'Code,URL\n200,$/a\n201,$/b\n202,$/c\n301,$/d', ['$/a', '$/b', '$/c', '$/d']],
  ['statuses under Code', 'Code,URL\n200,$/a\n301,$/b', ['$/a', '$/b -status']],
  ['rows that start with #', 'Tag,URL\n#1,$/a\n#tea,$/b\n# old,$/c\n#N/A,#N/A', ['$/a', '$/b', '']],
  [
    'two dates of change',
    'URL,Price changed,Page updated\n$/,2024-01-01,2025-01-02',
    ['$/ 2025-01-02'],
    'lastmod-guessed dates-unused',
  ],
  [
    'a space after each comma',
    'Title, URL, Updated\nHome, $/, 2025-01-02\nAbout us, $/a, 2025-01-03',
    ['$/ 2025-01-02', '$/a 2025-01-03'],
  ],
  ['area codes', 'url,area code\n$/a,201\n$/b,200', ['$/a', '$/b']],
  ['paths, and an image', 'url,image\n/a,$/a.png', ['/a']],
  ['two columns of URLs', 'en,de\n$/en,$/de', ['$/en'], 'columns-guessed text-passed-over'],
  ['a click rate', 'Top pages,Clicks,CTR\n$/a,1,10%\n$/b,0,0.5', ['$/a', '$/b']],
  [
    'several dates',
    'url,Created,Updated by,Date,Updated\n$/,2020-01-01,Al,2021-01-01,2022-01-01',
    ['$/ 2022-01-01'],
    'dates-unused',
  ],
  ['day numbers', 'url,Date\n$/,46000', ['$/ 46000'], 'lastmod-guessed'],
  ['day numbers without a header', '$/,46000,0.5', ['$/ 46000 0.5'], 'lastmod-guessed'],
  ['a frequency under any heading', 'url,Wie oft\n$/,Daily', ['$/ Daily']],
  ['a numbered header', '#,URL,Updated\n1,$/,2025-01-02', ['$/ 2025-01-02']],
  ['a header twice', 'url,lastmod\n$/,2025-01-02\nurl,lastmod\n$/a,', ['$/ 2025-01-02', '$/a']],
  ['a URL above the header', '$/x\nurl,lastmod\n$/a,2025-01-02', ['$/x', '$/a 2025-01-02']],
  [
    'URLs above the header',
    'Crawl of $/\n$/x\n$/y\nURL\n$/a\n$/b',
    ['$/', '$/x', '$/y', 'URL', '$/a', '$/b'],
    'text-passed-over',
  ],
  ['an address in another column', 'www.shop.test/x;Home\nHi;$/a\nHo;$/b', ['Home', '$/a', '$/b']],
  ['JSON keys', '{"page":"Home","href":"$/","updatedAt":"2025-01-02"}', ['$/ 2025-01-02']],

  ['titles after', '$/,Home\n$/a,About us', ['$/', '$/a'], 'columns-guessed'],
  ['single words after', '$/a;shoes\n$/b;hats\n$/c;ties', ['$/a', '$/b', '$/c'], 'columns-guessed'],
  ['Chinese titles after', '$/a，关于\n$/b，联系', ['$/a', '$/b'], 'columns-guessed'],
  ['titles after a space', '$/ Home\n$/a About us', ['$/', '$/a'], 'text-passed-over'],
  ['titles before', 'Home,$/\nAbout,$/a', ['$/', '$/a']],
  ['a comma after each', '$/a,\n$/b,\n$/c', ['$/a', '$/b', '$/c'], 'text-passed-over'],
  ['priorities', '$/,1.0\n$/a,0.8', ['$/ 1.0', '$/a 0.8']],
  ['decimal commas', '$/a,b;Hi;2025-01-02;0,8', ['$/a,b 2025-01-02 0,8'], 'lastmod-guessed'],
  ['dates after spaces', '$/   2025-01-02\n$/a  2025-01-03', ['$/ 2025-01-02', '$/a 2025-01-03'], 'lastmod-guessed'],
  [
    'a comma in one URL of a table',
    '$/,2025-01-02\n$/a,b,2025-01-02\n$/c,',
    ['$/ 2025-01-02', '!2', '$/c'],
    'lastmod-guessed dates-unused',
  ],
  [
    'one row among plain lines',
    '$/a\n$/b\n$/c;01.02.2025\n$/d 9 Mar 2026\n$/e',
    ['$/a', '$/b', '$/c', '$/d', '$/e'],
    'text-passed-over',
  ],
  ['commas that could be either', '$/a,1\n$/b,22', ['$/a,1', '$/b,22'], 'columns-guessed'],

  ['statuses', 'URL,Status\n$/,200\n$/a,301\n$/b,0\n$/c,', ['$/', '$/a -status', '$/b -status', '$/c']],
  ['types', 'URL,Inhalt\n$/,text/html\n$/a,image/png\n$/b,application/pdf', ['$/', '$/a -type', '$/b']],
  ['indexability', 'URL,Is Indexable\n$/,true\n$/a,false', ['$/', '$/a -indexable']],
  ['prices', 'URL,Price,Status\n$/,200,0\n$/a,400,1', ['$/', '$/a']],

  ['marks of copying', '\u200b$/a\u200d\n$/b。\n$/?a=1&amp;b=2&#038;c', ['$/a', '$/b', '$/?a=1&b=2&c']],
  ['&amp; between semicolons', 'url;lastmod\n$/?a&amp;b;2025-01-02', ['$/?a&b 2025-01-02']],
  ['URLs run together', '$/a$/b\n$$/b\n$/$/b\n$/a#top$/b\n$/a,$/b', ['!1', '!2', '!3', '!4', '!5']],
  ['URLs in a row', '$/a,$/b,$/c', ['!1']],
])('%s', async (_, text, rows, codes) =>
  expect(await read(text)).toEqual({
    rows,
    warnings: codes?.split(' ').map((code) => expect.stringMatching(`^${code}`)) ?? [],
  }),
);

test.each([
  '$/a,b\n$/c;d',
  '$/wiki/Paris,_Texas\n$/wiki/Rome,_Georgia\n$/',
  '$/a;jsessionid=1\n$/;jsessionid=2\n$/c;jsessionid=3',
  '$/?ids=1,2\n$/?range=2024-01-01,2024-02-01\n$/?f=a|b',
  '$/?range=2024-01-01,2024-02-01',
  '$/map/@52.5,13.4,15z',
  '$/go?to=$/a\n$/web/2020/https://other.test/',
  '$/می\u200cخواهم',
])('%j is a plain list', async (text) => expect(await read(text)).toEqual({ rows: text.split('\n'), warnings: [] }));

test('a table reads the same in any order of columns, with any delimiter, title and header', async () => {
  const columns = [
    ['Wo', '$/', '$/a', '$/b'],
    ['Wann', '2025-11-25', '2025-02-13', ''],
    ['Was', 'Home', 'About us', 'tea'],
    ['Wie viele', '12', '7', '1300'],
  ];
  const table = fc.record({
    order: fc.shuffledSubarray(columns, { minLength: 4 }),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    title: fc.constantFrom('', 'Pages\n', 'Our pages, by date\n\n'),
    first: fc.constantFrom(0, 1),
    mark: fc.constantFrom('', '"'),
  });
  await fc.assert(
    fc.asyncProperty(table, async ({ order, delimiter, title, first, mark }) => {
      const lines = [0, 1, 2, 3].slice(first).map((i) => order.map((cells) => mark + cells[i] + mark).join(delimiter));
      expect((await read(title + lines.join('\n'))).rows).toEqual(['$/ 2025-11-25', '$/a 2025-02-13', '$/b']);
    }),
    { seed: 16, numRuns: 200 },
  );
});

test.each(['Position', 'Clicks', 'Traffic (%)', '排名'])(
  'beside %s, a date must be headed as a change',
  async (measure) => {
    const table = (heading: string) => `URL,${measure},${heading}\n$/,3,2025-09-10\n$/a,1,2025-09-11`;
    expect(await read(table('Date'))).toEqual({
      rows: ['$/', '$/a'],
      warnings: [expect.stringMatching(/^dates-unused/)],
    });
    expect((await read(table('Last updated'))).rows).toEqual(['$/ 2025-09-10', '$/a 2025-09-11']);
  },
);

test.each([1, 2, 150, 300])('a second table below %i rows has its own columns', async (length) => {
  const urls = Array.from({ length }, (_, i) => `$/${i}`);
  const first = `URL;Last modified;Created\n${urls.map((url) => `${url};2025-01-01;2019-01-01\n`).join('')}`;
  for (const second of [
    'URL;Created;Last modified\n$/a;2018-01-01;2025-03-14\n$/b;2018-01-01;2025-03-15\n',
    '\nTitel,Geändert,Seite,Erstellt\n"A\nB",2025-03-14,$/a,2018-01-01\nB,2025-03-15,$/b,2018-01-01\n',
  ])
    for (const chunkBytes of [40, 1 << 16]) {
      const dated = urls.map((url) => `${url} 2025-01-01`);
      const { rows } = await read(first + second + first, chunkBytes);
      expect(rows).toEqual([...dated, '$/a 2025-03-14', '$/b 2025-03-15', ...dated]);
    }
});

test('a row without a URL, and a line within quotes, begin no table', async () => {
  const text =
    'Type,URL,Modified\nPage,$/,2025-01-01\nPage,,never\n"A\nURL,Created,x",$/a,2025-01-02\nPage,$/b,2025-01-03';
  expect((await read(text)).rows).toEqual(['$/ 2025-01-01', 'never', '$/a 2025-01-02', '$/b 2025-01-03']);
});
