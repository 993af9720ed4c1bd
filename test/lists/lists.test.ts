import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { type BuildOptions, build } from '../../src/index.ts';
import { failure, pathOf, tagsIn } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { times, urlsetOf } from '../support/server.ts';

const S = 'https://shop.test';

async function built(content: string | Buffer, options: BuildOptions = {}, chunkBytes = 1 << 16) {
  const folder = scratch();
  const bytes = Buffer.from(content);
  async function* input() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const result = await build({ input: input(), out: folder.dir, ...options });
  const entries = tagsIn(folder.read('sitemap.xml'), 'url').map((entry) =>
    pathOf(
      entry
        .replace(/<\/?\w+>/g, '')
        .trim()
        .replace(/\s+/g, ' '),
    ),
  );
  return { ...result, entries, lines: result.skipped.map(({ line }) => line) };
}

const CSV = `url,lastmod,priority\n${S}/thé,2026-03-09,0.8\n"${S}/a,b",,\n`;
const FROM_CSV = ['/th%C3%A9 2026-03-09 0.8', '/a,b'];

test.each([
  ['CSV', CSV],
  ['CR line ends', CSV.replaceAll('\n', '\r')],
  ['UTF-16 with a mark', Buffer.from(`\ufeff${CSV.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16()],
  ['gzip', gzipSync(CSV)],
  [
    'a German spreadsheet',
    `sep=;\nPages;;;\n\nNote;ADDRESS;Last Modified;Priority\n"two\nlines";${S}/thé;2026/03/09;0,8\n;;;\n;${S}/a,b;N/A;-\n`,
  ],
  ['tabs without a header', `${S}/thé\t9 Mar 2026\t0.8\n${S}/a,b\t\t\n`],
  ['JSON Lines', `{"URL":"${S}/thé","lastMod":"2026-03-09","priority":0.8}\n\n{"loc":"${S}/a,b","lastmod":null}`],
  [
    'a sloppy sitemap',
    `\n${urlsetOf(`<url><priority>0.8</priority><loc> ${S}/thé </loc><lastmod>2026-03-09</lastmod></url><!-- & --><url><loc><![CDATA[${S}/a,b]]></loc></url>`)}`,
  ],
])('%s reads like the clean file, however it is cut into chunks', async (_, content) => {
  for (const chunkBytes of [1, 7, 1 << 16])
    expect(await built(content, {}, chunkBytes)).toMatchObject({ entries: FROM_CSV, skipped: [] });
});

test('a long table keeps its line numbers across batches', async () => {
  const rows = times(3000, (i) => (i === 2500 ? `"${S}/open,x` : `"${S}/${i}","a\nb"`));
  const { listed, lines } = await built(`url,note\n${rows.join('\n')}`, {}, 501);
  expect([listed, lines]).toEqual([2999, [5002]]);
});

test('feeds give their links and dates', async () => {
  const rss = `<rss><channel><link>${S}/</link><item><link>${S}/a?x=1&y=2</link><pubDate>Mon, 09 Mar 2026 10:00:00 +0100</pubDate></item></channel></rss>`;
  const atom = `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="${S}/e"/><link href="${S}/b"/><updated>2026-03-09T10:00:00Z</updated></entry></feed>`;
  expect([...(await built(rss)).entries, ...(await built(atom)).entries]).toEqual([
    '/a?x=1&amp;y=2 2026-03-09T09:00:00Z',
    '/b 2026-03-09T10:00:00Z',
  ]);
});

test('bad lines are named, repeats dropped, and the order kept', async () => {
  const lines = [
    `${S}/b`,
    '# a note',
    'tea',
    `https://other.test/`,
    `HTTPS://SHOP.TEST:443/x/../b#top`,
    `${S}/b?utm_source=x`,
    `https://u:secret@shop.test/`,
    `${S}/1 ${S}/2`,
    '/c',
    `${S}/a,b`,
  ];
  const result = await built(lines.join('\n'), { strict: true });
  expect(result).toMatchObject({ entries: ['/b', '/a,b'], lines: [3, 4, 7, 8, 9], repeats: 2, passed: false });
  expect(JSON.stringify(result)).not.toContain('secret');
});

test('a bad cell costs its field, and fails --strict', async () => {
  const list = `url;lastmod;changefreq\n/a;01/02/2026;daily\n/b;2026-03-09;often`;
  expect(await built(list, { publicUrl: S, strict: true })).toMatchObject({
    entries: ['/a daily', '/b 2026-03-09'],
    skipped: [],
    ignoredCells: [{ line: 2 }, { line: 3 }],
    warnings: [{ code: 'cells-ignored', message: expect.stringMatching(/line 2: .*ambiguous.*\nline 3: .*"often"/) }],
    passed: false,
  });
});

test('--verbose shows repeats by line', async () => {
  const input = `${S}/a\n${S}/b\n${S}/a#top`;
  expect((await scratch().run(['build', '--verbose'], { input })).stderr).toContain('line 3: repeats line 1');
  expect((await built(input)).repeatedLines).toEqual([{ line: 3, firstLine: 1 }]);
});

test('the site is that of most of the first rows, however they come', async () => {
  const list = [...times(300, (i) => `https://social.test/${i}`), ...times(900, (i) => `${S}/${i}`)].join('\n');
  for (const chunkBytes of [50, 1 << 16])
    expect(await built(list, {}, chunkBytes)).toMatchObject({ listed: 900, sitemaps: [`${S}/sitemap.xml`] });
  const input = ['https://social.test/us', { loc: `${S}/a` }, `${S}/b`];
  expect((await build({ input, out: scratch().dir })).skipped).toMatchObject([{ line: 1 }]);
});

test("a crawler's export gives its indexable pages and documents", async () => {
  const header = 'Address,Content Type,Status Code,Indexability\n';
  const good = `${S}/,text/html,200,Indexable\n${S}/a.pdf,application/pdf,200,Indexable\n`;
  const bad = `${S}/a.css,text/css,200,Indexable\n${S}/old,,301,Non-Indexable\n${S}/cart,text/html,200,Non-Indexable`;
  expect(await built(header + good + bad, { strict: true })).toMatchObject({
    entries: ['/', '/a.pdf'],
    warnings: [{ code: 'rows-left-out', message: expect.stringMatching(/1 for .* 1 for .* 1 marked/) }],
    passed: true,
  });
  expect((await failure(built(header + bad))).message).toMatch(/none of its rows is an indexable page/);
});

test("Atom's links are relative to xml:base", async () => {
  const entries = '<entry><link href="a"/></entry><entry xml:base="2026/"><link xml:base="03/" href="b"/></entry>';
  for (const [base, options] of [
    [`${S}/blog/`, {}],
    ['/blog/', { publicUrl: S }],
  ] as const)
    expect((await built(`<feed xml:base="${base}">${entries}</feed>`, options)).entries).toEqual([
      '/blog/a',
      '/blog/2026/03/b',
    ]);
});

test('a verified domain admits its subdomains, and Baidu is warned of long URLs', async () => {
  const { listed, lines, warnings } = await built(
    `${S}/${'茶'.repeat(30)}\nhttp://m.shop.test/\nhttps://myshop.test/`,
    { domain: 'shop.test', engine: 'baidu' },
  );
  expect([listed, lines, warnings.map(({ code }) => code)]).toEqual([2, [3], ['baidu-long-url']]);
});

test('an index is followed to the parts beside it, and a missing part is an error', async () => {
  const folder = scratch();
  await build({ input: times(5, (i) => `${S}/${i}`), out: folder.path('old'), maxUrls: 2, gzip: true });
  const again = () => build({ file: folder.path('old/sitemap.xml.gz'), out: folder.path('new'), format: 'txt' });
  await again();
  expect(folder.read('new/sitemap.txt')).toBe(times(5, (i) => `${S}/${i}\n`).join(''));
  (await import('node:fs')).rmSync(folder.path('old/sitemap-2.xml.gz'));
  expect((await failure(again())).message).toMatch(/sitemap-2/);
});

test.each([
  ['a workbook', 'PK\x03\x04rest', /\.xlsx.*CSV/],
  ['a JSON array', `[\n"${S}/"\n]`, /JSON Lines/],
  ['an HTML page', '<html><body></body></html>', /not a sitemap/],
  ['a sitemap that is cut short', urlsetOf(`<url><loc>${S}/</loc></url>`).slice(0, -12), /cut short/],
  [
    'an entity',
    `<!DOCTYPE x [<!ENTITY e SYSTEM "file:///etc/hostname">]><urlset><url><loc>${S}/&e;</loc></url></urlset>`,
    /not expanded/,
  ],
  ['half a gzip file', gzipSync(times(999, (i) => `${S}/${i}`).join('\n')).subarray(0, 900), /incomplete gzip/],
  ['one endless line', gzipSync(Buffer.alloc(5e6, 'a')), /million characters/],
  ['nothing', '\n \n', /empty/],
])('%s is refused with its cause', async (_, content, message) =>
  expect((await failure(built(content))).message).toMatch(message),
);

test.each([
  ['a header in another language', `Häufigste Seiten,Klicks,CTR\n${S}/a,10,10%\n${S}/b,3,1%`, ['/a', '/b']],
  ['quoted cells and no header', `"${S}/a","text/html"\n"${S}/b","text/html"`, ['/a', '/b']],
  [
    'no header and a missing date',
    `${S}/a,2026-03-09\n${S}/b\n${S}/c,2026-03-10`,
    ['/a 2026-03-09', '/b', '/c 2026-03-10'],
  ],
  ['commas that belong to the URLs', `${S}/a,b\n${S}/1,0`, ['/a,b', '/1,0']],
])('a table is told from a list by its content: %s', async (_, content, entries) =>
  expect(await built(content)).toMatchObject({ entries, skipped: [] }),
);

test('an accent that is a character of its own stays, with a warning', async () => {
  const { warnings } = await build({ input: ['https://shop.test/é', 'https://shop.test/o\u0308'], out: scratch().dir });
  expect(warnings).toEqual([{ code: 'decomposed-letters', message: expect.stringContaining('line 2') }]);
});
