import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { build } from '../../src/index.ts';
import { readRedirectMap } from '../../src/redirects/map.ts';
import { fileSource, readSourceLines } from '../../src/sources/sources.ts';
import { scratch } from '../support/scratch.ts';
import { times } from '../support/server.ts';
import { type Cell, day, OLD_WORKBOOK, OTHER_ARCHIVE, VAST_WORKBOOK, workbook } from '../support/workbook.ts';
import { read, S } from './read.ts';

const dated = (cell: Cell, options = {}) =>
  workbook(
    {
      Pages: [
        ['URL', 'Last modified'],
        [`${S}/`, cell],
      ],
    },
    options,
  );

test.each([
  [day(45986), {}, '2025-11-25'],
  [day(45691), { format: 'm/d/yy' }, '2025-02-03'],
  [day(45986), { format: 'yyyymmdd' }, '2025-11-25'],
  [day(45986), { format: '[$-804]yyyy"年"m"月"d"日";@' }, '2025-11-25'],
  [day(45986.75), { format: 'yyyy-mm-ddThh:mm' }, '2025-11-25T18:00:00'],
  [day(45985.99999999999), {}, '2025-11-25'],
  [day(44524), { properties: 'date1904="1"' }, '2025-11-25'],
  [day(44524), { properties: 'date1904="true"' }, '2025-11-25'],
  [day(45986), { properties: 'date1904="false"' }, '2025-11-25'],
  [day(0.5), { format: 'hh:mm' }, '12:00:00'],
  [{ attributes: 't="d"', xml: '<v>2025-11-25T00:30:00</v>' }, {}, '2025-11-25T00:30:00'],
  [{ attributes: 's="1"', xml: '<f>TODAY()</f><v>45986</v>' }, {}, '2025-11-25'],
  [{ attributes: 's="1"', xml: '<f>TODAY()</f><v />' }, {}, '#UNCALCULATED!'],
  [{ attributes: 't="e"', xml: '<v>#REF!</v>' }, {}, '#REF!'],
])('the cell %j with %j is %s', async (cell, options, text) =>
  expect((await read(dated(cell, options), 3)).rows).toEqual([`$/ ${text}`]),
);

test("a cell stays one cell whatever it holds, and a line's number is the row's", async () => {
  const formula = { attributes: 't="str"', xml: `<f>A1</f><v>${S}/b</v>` };
  const Pages = [
    [],
    ['<Title>', 'URL', 'Priority'],
    ['5" pots,\n\ttall', `${S}/a,b?c&d`, 0.1 + 0.2],
    [],
    ['"B', formula, 0.125],
    ['C', 'soon'],
  ];
  const folder = scratch();
  const { skipped } = await build({ input: [workbook({ Pages })], out: folder.dir });
  expect((await read(workbook({ Pages }))).rows).toEqual(['$/a,b?c&d 0.3', '$/b 0.1250', 'soon']);
  expect(skipped.map(({ line }) => line)).toEqual([6]);
});

test('the first sheet with a column of URLs is read, and later ones are named', async () => {
  const Cover = [
    ['Site', `${S}/`],
    ['By', 'Ann'],
    ['For', 'Bo'],
  ];
  const sheets = {
    Empty: [],
    Cover,
    Queries: [['Query'], ['www.shop.test']],
    Pages: [['URL'], [`${S}/a`]],
    Old: [[`${S}/z`]],
  };
  expect(await read(workbook(sheets))).toEqual({
    rows: ['$/a'],
    warnings: [expect.stringMatching(/^sheets-unused: .*"Pages".* in "Old" too/)],
  });
});

test('the command reads a long workbook, also gzipped', async () => {
  const folder = scratch();
  const file = folder.write('list', gzipSync(workbook({ Pages: times(12_000, (i) => [`${S}/${i}`]) })));
  expect(JSON.parse((await folder.run(['build', file, '--out', 'out', '--json'])).stdout).listed).toBe(12_000);
});

test('a workbook is a map of redirects', async () => {
  const file = scratch().write(
    'map',
    workbook({
      Moves: [
        ['New URL', 'Note', 'Old URL'],
        ['/b', 'x, y', '/a,1'],
      ],
    }),
  );
  const rows = await readRedirectMap(readSourceLines(fileSource(file, 'the map'), 'gbk'), 'map', () => {});
  expect([...rows]).toEqual([{ from: '/a,1', to: '/b' }]);
});

function withFalseSize() {
  const file = dated(1);
  file.writeUInt32LE(200 << 20, file.indexOf('PK\x01\x02') + 24);
  return file;
}

test.each([
  ['an .xls file, or one with a password', OLD_WORKBOOK, /\.xls\).*password/],
  ['an .ods file', OTHER_ARCHIVE, /\.ods/],
  ['half a workbook', dated(1).subarray(0, 400), /damaged/],
  [
    'a changed byte',
    Buffer.from(dated(1, { level: 0 }).toString('latin1').replace('shop', 'shoq'), 'latin1'),
    /checksum/,
  ],
  ['a false size', withFalseSize(), /damaged/],
  ['XML that breaks off', workbook({ Pages: '<row r="1"><c r="A1"><v' }), /damaged/],
  ['one distant cell', VAST_WORKBOOK, /20,000,000 cells/],
  ['a row that Excel lacks', workbook({ Pages: '<row r="2000000"/>' }), /too large/],
])('%s is refused with its cause', (_, file, cause) => expect(read(file)).rejects.toThrow(cause));
