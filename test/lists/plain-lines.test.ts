// Lists that were typed or pasted by hand, with more in them than URLs.
import { expect, test } from 'vitest';
import { build } from '../../src/index.ts';
import { crawled } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { times } from '../support/server.ts';
import { read, S } from './read.ts';

test.each([
  '- ',
  '* ',
  '•',
  '  ◦ ',
  '•\t',
  '– ',
  '\uf0b7\t',
  '・',
  '- [x] ',
  '> ',
  '1. ',
  '12) ',
  '(3) ',
  '[4] ',
  '1.2. ',
  '1、',
  '① ',
  '१. ',
  'a) ',
  'iv. ',
  '#1 ',
  '1 - ',
  '1 ',
  '1.\t',
])('the marker %j is dropped, from all lines or from one', async (marker) => {
  const expected = { rows: ['$/', '$/a,b', '$/c'], warnings: [] };
  expect(await read(`${marker}$/\n${marker}$/a,b\n${marker}$/c`)).toEqual(expected);
  expect(await read(`$/\n${marker}$/a,b\n$/c`)).toEqual(expected);
});

test.each([
  ['$/a About us', 'About us'],
  ['$/a (old, remove)', '(old, remove)'],
  ['$/a - Home | Shop', '- Home | Shop'],
  ['$/a\u3000关于', '关于'],
  ['$/a, about', ', about'],
  ['$/a;About us', ';About us'],
  ['$/a (was $/z)', `(was ${S}/z)`],
  ['$/a,', ','],
  ['$/a;;', ';;'],
  ['2. $/a  new', 'new'],
  ['About: $/a', 'About:'],
  ['[About]($/a)', '[About]'],
])('in %j, the URL is kept and the rest named', async (line, rest) => {
  expect(await read(`$/\n${line}\n$/b,c`)).toEqual({
    rows: ['$/', '$/a', '$/b,c'],
    warnings: [expect.stringContaining(`quotes.\nline 2: "${rest}"`)],
  });
  expect((await read(`${line}\n${line}\n${line}`)).rows).toEqual(['$/a', '$/a', '$/a']);
});

test.each(['$/Price list 2025.pdf', '$/Report (1).pdf', '$/our files/a', '$/a（旧）', '$/a.html.', '$/a)'])(
  '%j stays whole, with a warning',
  async (url) => {
    expect(await read(url)).toEqual({ rows: [url], warnings: [expect.stringMatching(/^note-in-url.*\nline 1/)] });
    expect(await read(`"${url}"`)).toEqual({ rows: [url], warnings: [] });
  },
);

test('a last mark that a URL may own gives no warning', async () => {
  const rows = ['$/wiki/Acme_Inc.', '$/wiki/Java_(island)'];
  expect(await read(rows.join('\n'))).toEqual({ rows, warnings: [] });
});

test('a comma in every path stays when each has a note', async () =>
  expect((await read('$/a,b Note one\n$/Paris,Texas (old)')).rows).toEqual(['$/a,b', '$/Paris,Texas']));

test("a note in a table's cell is cut or named", async () =>
  expect(await read('URL;Title\n$/a (old);A\n$/our team;B')).toEqual({
    rows: ['$/a', '$/our team'],
    warnings: [expect.stringMatching(/^text-passed-over.*\nline 2/), expect.stringMatching(/^note-in-url.*\nline 3/)],
  }));

test.each([
  '$/Paris,Texas',
  '$/Paris,Texas\n$/Rome,Georgia\n$/Berlin',
  '$/Paris,Texas\n$/Rome,Georgia\n$/Athens,Ohio',
  '$/东京,日本\n$/北京,中国',
  '$/p/7,1\n$/p/8,1',
  '$/news,2025-01-02,tea.html\n$/news,2025-01-03,pots.html',
  '$/log/2025-01-01,2025-02-01\n$/log/2025-02-01,2025-03-01',
  '$/0,,200,00.html\n$/0,,301,00.html',
])('the commas in %j stay', async (text) => expect((await read(text)).rows).toEqual(text.split('\n')));

test.each(['Pages', 'URL', 'Links', '链接', 'Updated links', 'Links, updated', 'Shoes, boots', 'Blog:'])(
  'the label %j costs no URL, and is left to be named',
  async (label) => {
    const lines = ['$/', '$/a', label, '$/b,c', '$/d', '$/e', '$/f'];
    expect(await read(lines.join('\n'))).toEqual({ rows: lines, warnings: [] });
  },
);

test.each([1, 3, 50, 199, 700])('a table below %i URLs costs none, and is read as a table', async (length) => {
  const urls = times(length, (i) => `$/${i}`);
  for (const table of [
    'URL,Last updated\n$/a,2025-01-02\n$/b,2025-01-03',
    'Titel;Seite;Stand\nA;$/a;2025-01-02\nB;$/b;2025-01-03',
    'A\t$/a\t2025-01-02\nB\t$/b\t2025-01-03',
    '"$/a","2025-01-02"\n"$/b","2025-01-03"',
  ])
    for (const chunkBytes of [40, 1 << 16])
      expect((await read(`${urls.join('\n')}\n\n${table}`, chunkBytes)).rows).toEqual([
        ...urls,
        '$/a 2025-01-02',
        '$/b 2025-01-03',
      ]);
});

async function written(paths: readonly string[]) {
  const folder = scratch();
  const input = paths.map((path) => S + path);
  const { repeatedLines } = await build({ input, out: folder.dir, format: 'txt' });
  const parts = folder.list('.').filter((name) => name.endsWith('.txt'));
  return { repeatedLines, paths: parts.flatMap((name) => folder.read(name).replaceAll(S, '').trim().split('\n')) };
}

test('of a tracked URL and its clean twin, the clean one is written', async () => {
  expect(
    await written(['/a?utm_source=x', '/b', '/c?gclid=1', '/a', '/b?fbclid=1', '/d?x=1&utm_id=2', '/d?x=1']),
  ).toEqual({
    paths: ['/a', '/b', '/c?gclid=1', '/d?x=1'],
    repeatedLines: [
      { line: 1, firstLine: 4 },
      { line: 5, firstLine: 2 },
      { line: 6, firstLine: 7 },
    ],
  });
});

test('a clean twin is found however late it comes', async () => {
  const { paths } = await written(['/a?utm_source=x', ...times(50_010, (i) => `/${i}`), '/a']);
  expect([paths.length, paths.filter((path) => path.startsWith('/a'))]).toEqual([50_011, ['/a']]);
});

test("the rows left out of a crawler's export are named", async () => {
  const { warnings } = await build({ input: ['URL,Status', `${S}/,200`, `${S}/a,301`], out: scratch().dir });
  expect(warnings[0]?.message).toContain(`line 3: "${S}/a"`);
});

test('--seeds reads such a list in the same way', async () => {
  const seeds = scratch().write('seeds.txt', '1. /a (old)\n2. /b,\n- /c,d\n');
  const { listed, warnings } = await crawled({ '/': '', '/a': '', '/b': '', '/c,d': '' }, { seeds });
  expect(listed).toBe(4);
  expect(warnings.map(({ message }) => message).join()).toContain('line 1: "(old)"\nline 2: ","');
});

test.each(['；', '、', '”', '）', '】', '।', '**', '»', '؟', '։', '።', '」！', '…', '`'])(
  'the mark %s is cut from a URL and named, in a line or a cell',
  async (mark) => {
    const expected = { rows: ['$/', '$/a'], warnings: [expect.stringContaining(`line 3: "${mark}"`)] };
    expect(await read(`\n$/\n$/a${mark}`)).toEqual(expected);
    expect(await read(`URL\tTitle\n$/\tHome\n$/a${mark}\tA`)).toEqual(expected);
  },
);

test.each(['$/Yahoo!', '$/about.', '$/a:', '$/a]', '$/你好！', '$/a。更多', '$/a,About', '$/a,关于'])(
  'the end of %s may be its own, so it stays and is named',
  async (url) =>
    expect(await read(`$/\n$/b\n${url}`)).toEqual({
      rows: ['$/', '$/b', url],
      warnings: [expect.stringMatching(/^note-in-url.*\nline 3/)],
    }),
);

test('URLs beyond ASCII, and brackets in pairs, give no warning', async () => {
  const rows = ['$/关于', '$/L’Aquila', '$/?a[]=1&b[0]', '$/?q=', '$/?size=S,M', '$/हिंदी'];
  expect(await read(rows.join('\n'))).toEqual({ rows, warnings: [] });
});
