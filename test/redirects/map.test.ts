import { expect, test } from 'vitest';
import { readRedirectMap } from '../../src/redirects/map.ts';
import { readSourceLines, streamSource } from '../../src/sources/sources.ts';
import { times } from '../support/server.ts';

async function read(text: string, chunkBytes = 1 << 16) {
  const warnings: string[] = [];
  async function* bytes() {
    const all = Buffer.from(text);
    for (let at = 0; at < all.length; at += chunkBytes) yield all.subarray(at, at + chunkBytes);
  }
  const lines = readSourceLines(streamSource('map', bytes()), undefined);
  const rows = await readRedirectMap(lines, 'map', (_, message) => warnings.push(message));
  return { rows: Array.from(rows, ({ from, to }) => `${from} ${to}`), warnings };
}

test.each([
  'source,target,regex,code,title,status\n/a,/b,0,301,draft,active\n/n/x,/y,1,301,,active\n/off,/b,0,301,,disabled',
  'id,source,matching,destination,type,status\n1,a,exact,/b,301,active\n2,n,start,/y,301,active\n3,off,exact,/b,301,inactive',
  'Origin,Target,Type,Format\na,b,301,plain\nnews/(\\d+),blog/$1,301,regex',
  'From;To;Enabled\n^old$;new;TRUE\n/a;/b;TRUE\n/off;/b;FALSE',
  'old,new,is_disabled,Is Regex\n/a,/b,0,no\n/off,/b,1,no\n/n,/y,0,yes',
  '/a,/b\n^/n/(\\d+)$,/y/$1\n/n/[0-9]+,/y\n/(en|de)/x,/y\n/n/{slug},/y\n/n/(.+),/y\n/off,/b,disabled',
  'old,new,regex,active\n(url),(url),(flag),(flag)\n/a,/b,0.0,1.0\n/n,/y,1.0,1.0\n/off,/b,0.0,0.0',
  '/gone 410\n/a /b\n/store id=:id /blog/:id 301\n/off /b disabled',
  '/a /b 301\n/n/* /y/:splat\n/ /de 302 Language=de',
])('patterns and disabled rules are passed over with a warning: %j', async (text) => {
  const { rows, warnings } = await read(text);
  expect([rows, warnings.length > 0]).toEqual([['/a /b'], true]);
});

test('an address with brackets or a price is no pattern', async () => {
  const rows = ['/wiki/Mercury_(planet) /mercury', '/s?tag[]=a /a', '/deals /under-$100', '/c++ /cpp'];
  expect(await read(rows.join('\n'))).toEqual({ rows, warnings: [] });
});

test('vercel.json gives its plain redirects, and the lines of the others', async () => {
  const redirects = [
    { source: '/a\\(1\\)', destination: '/b' },
    { source: '/post-:id', destination: '/y/:id' },
    { source: '/c', destination: '/d', has: [{ type: 'cookie', key: 'x' }] },
  ];
  expect(await read(JSON.stringify({ rewrites: [{ source: '/r', destination: '/s' }], redirects }, null, 1))).toEqual({
    rows: ['/a(1) /b'],
    warnings: [expect.stringMatching(/pattern.*line 14/), expect.stringMatching(/condition.*line 18/)],
  });
  await expect(read('{"redirects":[],}')).rejects.toThrow('not valid JSON');
  await expect(read('{"cleanUrls":true}')).rejects.toThrow('no list of "redirects"');
  await expect(read('{"redirects":[null]}')).rejects.toThrow('redirect 1');
});

test.each([
  '/a /b 301 # archived',
  '/a\t/b\t301\t# archived\n/app\t/\t200',
  '/a,/b # archived',
  'old new\n/a /b # archived',
  '/a, /b',
  '/a,/b,see /c',
  'New\tOld\r/b\t/a',
  'old,new,note\n/a,/b,"two\nlines"\nold,new,note',
  'Redirect 301\t/a /b',
])('%j is the one rule from /a to /b', async (text) => {
  expect(await read(text)).toEqual({ rows: ['/a /b'], warnings: [] });
});

test('a query in _redirects joins its path, a target keeps its fragment, and a cell keeps its space', async () => {
  expect((await read('/ p=1 lang=de /new#top 301')).rows).toEqual(['/?p=1&lang=de /new#top']);
  expect((await read('/a\t/b\n/my file.pdf\t/c')).rows).toEqual(['/a /b', '/my file.pdf /c']);
});

test.each([
  ['/a,/b\n"/c,/d\n/e,/f', 'line 2: a quote opens'],
  ['old,new\n"/c,/d\n/e,/f', 'line 2: a quote opens'],
  ['old,new\n/a,/b\n/c,d,/e', 'line 3: the row has more cells'],
  ['/a /b\n\n# Next\nnonsense', 'line 4: "nonsense" is neither'],
  ['{"redirects":[\n{"source":"a","destination":"/b"}]}', 'line 2: "a" is neither'],
  ['/a\n/b', 'no row with an old and a new address'],
  ['', 'no row with an old and a new address'],
])('%j is refused', (text, message) => expect(read(text)).rejects.toThrow(message));

test.each([
  ['a table', 'old,new,note', (i: number) => `/a${i},/b${i},"two\nlines"`, '/n/*,/y', 1002],
  ['_redirects', '# Moved', (i: number) => `/a${i} /b${i} 301`, '/n/* /y', 502],
])('%s that comes in many pieces keeps its rows and the numbers of its lines', async (_, top, row, pattern, line) => {
  expect(await read([top, ...times(500, row), pattern].join('\n'), 7)).toEqual({
    rows: times(500, (i) => `/a${i} /b${i}`),
    warnings: [expect.stringContaining(`line ${line}.`)],
  });
});

test('a map past a limit is refused', async () => {
  await expect(read('/a,/b\n'.repeat(1_000_001))).rejects.toThrow('over 1,000,000 rows');
  await expect(read(`{${`${' '.repeat(999)}\n`.repeat(5001)}}`)).rejects.toThrow('over 5,000,000 characters');
  await expect(read(`/a,/b${'\n'.repeat(2_000_002)}`)).rejects.toThrow('Cannot read map. Over 2,000,000 lines');
});
