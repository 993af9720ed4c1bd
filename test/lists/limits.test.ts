import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lineNotes } from '../../src/cli/summaries.ts';
import { build } from '../../src/index.ts';
import { PackedList } from '../../src/lists/packed-list.ts';
import { streamSource } from '../../src/sources/sources.ts';
import { scratch } from '../support/scratch.ts';
import { times } from '../support/server.ts';
import { read, S } from './read.ts';

test('a packed list gives back what it was given, across its blocks', () => {
  const items = [...times(5000, (i) => ({ text: `中\ud800😀${'x'.repeat(i % 900)}` })), { text: '中'.repeat(1 << 20) }];
  const list = new PackedList<{ text: string }>();
  for (const item of items) list.push(item);
  list.set(7, { text: 'new' });
  expect([...list]).toEqual(items.with(7, { text: 'new' }));
});

test('past 100,000, skipped lines, ignored cells and repeats are counted', async () => {
  const input = [
    'url,lastmod',
    ...times(100_003, (i) => `${S}/${i},${i === 0 ? '2024-01-01' : 'soon'}`),
    ...times(100_001, () => 'nonsense,'),
    ...times(100_004, () => `${S}/0,`),
  ];
  const result = await build({ input, out: scratch().dir });
  const { skipped, ignoredCells, repeatedLines } = result;
  expect(result).toMatchObject({ listed: 100_003, skippedCount: 100_001, ignoredCellCount: 100_002, repeats: 100_004 });
  expect([skipped.length, ignoredCells.length, repeatedLines.length]).toEqual([100_000, 100_000, 100_000]);
  expect(lineNotes(result, false)).toContain('99,981 more. --verbose or --json shows the first 100,000 of each kind.');
  expect(lineNotes(result, true).slice(-100)).toContain('and 7 more.');
});

test('a tracked URL that moved to the end keeps its notes, and gives way to its twin once', async () => {
  const tracked = times(50_000, (i) => `${S}/${i}?utm_source=a,${i === 1 ? 'soon' : '2024-01-01'}`);
  const result = await build({ input: ['url,lastmod', ...tracked, `${S}/0,`, `${S}/0,`], out: scratch().dir });
  expect(result).toMatchObject({
    listed: 50_000,
    ignoredCells: [{ line: 3, message: expect.stringContaining('"soon" is not a date') }],
    repeatedLines: [2, 50_003].map((line) => ({ line, firstLine: 50_002 })),
  });
});

test.each(['\n', '\r\n', ' \t\n', ',,\n'])('two million lines of %j are refused', async (line) => {
  await expect(read(`url,lastmod\n$/a,\n${line.repeat(2_100_000)}`)).rejects.toThrow(
    'Over 2,000,000 lines hold no URL',
  );
});

test('a spreadsheet that was saved with all its empty rows is read', async () => {
  expect((await read(`url,lastmod\n$/a,\n${',\n'.repeat(1_048_573)}$/b,`)).rows).toEqual(['$/a', '$/b']);
});

test('a gzip file of one short line over and over is refused', async () => {
  async function* packed() {
    yield gzipSync(Buffer.alloc(30e6, '/\n'));
  }
  const readAll = async () => {
    for await (const _ of streamSource('list', packed()).bytes());
  };
  await expect(readAll()).rejects.toThrow('inflates to over 5 million lines');
});
