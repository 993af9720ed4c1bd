import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readHeaders } from '../../src/extract/headers.ts';
import { pageReader, type ReadOptions } from '../../src/extract/page.ts';
import { pathOf } from '../support/jobs.ts';
import { jsonLd, times } from '../support/server.ts';

const S = 'https://shop.test';
const readerWith = (options: Partial<ReadOptions>) =>
  pageReader({
    site: { crawled: `${S}/`, public: `${S}/`, stripParams: [] },
    facts: ['images', 'videos', 'news', 'leaks', 'insecure', 'scripts'],
    ...options,
  });
const [plain, byId, byParagraph] = await Promise.all(
  [undefined, '#text', 'div p'].map((contentSelector) => readerWith({ contentSelector })),
);

function read(html: string | Buffer, contentType = 'text/html', reader = plain) {
  const { content, links } = reader({ url: `${S}/`, bytes: Buffer.from(html), contentType });
  return { ...content, follow: links.follow.map(pathOf) };
}

test.each([
  ['a header', iconv.encode('<a href="/茶?q=茶">', 'gbk'), 'text/html; charset=GB2312', '/%E8%8C%B6?q=%B2%E8'],
  [
    'a meta tag',
    iconv.encode('<meta http-equiv="content-type" content="text/html; charset=shift_jis"><a href="?q=茶">', 'sjis'),
    'text/html',
    '/?q=%92%83',
  ],
  [
    'a meta tag, though it is all ASCII',
    Buffer.from('<meta charset=gbk><a href="?q=&#33590;">'),
    'text/html',
    '/?q=%B2%E8',
  ],
  ['a meta tag that says UTF-8', Buffer.from('<meta charset="UTF-8"><a href="?q=é">'), 'text/html', '/?q=%C3%A9'],
  [
    'a late meta tag',
    iconv.encode(`<!--${' '.repeat(3000)}--><meta charset=koi8-r><a href="/ч">`, 'koi8-r'),
    'text/html',
    '/%D1%87',
  ],
  [
    'a mark, over the header',
    Buffer.from('\ufeff<a href="?q=é">', 'utf16le'),
    'text/html; charset=utf-8',
    '/?q=%C3%A9',
  ],
  [
    'its tag, not words about one',
    Buffer.from('<meta name=description content="charset=utf-8"><meta charset=latin1><a href="/caf\xe9">', 'latin1'),
    'text/html',
    '/caf%C3%A9',
  ],
  ['nothing, for UTF-8', Buffer.from('<a href="/é">'), 'text/html', '/%C3%A9'],
  [
    'nothing, for Windows-1252',
    iconv.encode('<a href="/€?q=é&#x8336;">', 'cp1252'),
    'text/html',
    '/%E2%82%AC?q=%E9%26%2333590%3B',
  ],
])('the encoding comes from %s', (_, bytes, type, link) => expect(read(bytes, type).follow).toEqual([link]));

test('only name= makes a robots tag', () => {
  expect(
    read('<meta property=robots content=noindex><meta itemprop=robots content=none><meta name=" Robots" content=all>')
      .robots,
  ).toEqual(['all']);
});

test('a Link header with an anchor is about another resource', () => {
  const link = '</a>; rel=canonical; anchor="/other", </b>; rel="canonical"';
  expect(readHeaders({ link }, (href) => href).canonicals).toEqual(['/b']);
});

test.each([
  '</f.woff2>; rel=preload; as=font; crossorigin, </b>; rel=canonical',
  '</b>; nopush; rel=canonical',
  '</a>; rel="preload" , </b>; rel=canonical',
  '</b>; rel=canonical, junk, <never closed',
])('the canonical is found in the Link header %s', (link) => {
  expect(readHeaders({ link }, (href) => href).canonicals).toEqual(['/b']);
});

test('XHTML closes its own elements', () => {
  expect(read('<script src="a.js"/><a href="/a"/>', 'application/xhtml+xml').follow).toEqual(['/a']);
});

test.each([
  ["0; URL='/a b'x", '/a%20b'],
  ['5,/a', '/a'],
  ['0 ;url = a', '/a'],
  ['300', undefined],
  ['10;url=/a', '/a'],
  ['11;url=/a', undefined],
])('the refresh %j leads to %s', (content, path) =>
  expect(read(`<meta http-equiv=Refresh content="${content}">`).refresh).toBe(path && S + path),
);

test('a refresh for visitors without scripts is no redirect', () => {
  expect(read('<noscript><meta http-equiv=refresh content="0;url=/plain"></noscript>').refresh).toBeUndefined();
});

const WITH_MAIN =
  '<title>Tea</title><header>Shop</header><main><nav>Crumbs</nav><header><h1>Green &amp; black</h1></header><p class=a>Café time</p></main><p>Ad</p><footer>2025</footer>';
const WITHOUT =
  '<title>Tea</title><div id="header"><div>Shop</div></div><ul class="x menu"><li>A</ul><p>Green</p><div role=contentinfo>2025</div>';
test.each([
  [WITH_MAIN, /Shop|Crumbs|Ad|2025/g, 'new', false],
  [
    WITH_MAIN,
    '<p class=a>Café time',
    '\n<script nonce=1>x</script><!-- 1 --><p class=b>Caf<b>&eacute;</b>&nbsp; time',
    false,
  ],
  [WITH_MAIN, '&amp;', '&#38;', false],
  [WITH_MAIN, 'Green', 'White', true],
  [WITH_MAIN, 'Tea', 'Teas', true],
  [WITHOUT, /Shop|2025|<li>A/g, '<li>new', false],
  [WITHOUT, 'Green', 'Green 2', true],
])('edit %# changes the fingerprint, or does not', (html, from, to, changes) => {
  expect(read(html.replace(from, to)).fingerprint !== read(html).fingerprint).toBe(changes);
});

test('a long base cannot make a small page cost without bound', () => {
  expect(() => read(`<base href="/${'x'.repeat(2000)}/">${times(40_000, (i) => `<a href=${i}>`).join('')}`)).toThrow(
    /links come to over/,
  );
});

test('a selector names the main content', () => {
  const print = (text: string, ad: string) =>
    read(`<main><div id=text>${text}<script>${ad}</script></div>${ad}</main>`, 'text/html', byId).fingerprint;
  expect(print('a', '1')).toBe(print('a', '2'));
  expect(print('a', '1')).not.toBe(print('b', '1'));
});

test("only the page's own date counts", () => {
  const graph = [
    { '@type': 'WebSite', dateModified: '2020-01-01' },
    { '@type': 'Article', dateModified: '2021-01-01', comment: { dateModified: '2022-01-01' } },
  ];
  expect(read(`${jsonLd({ '@graph': graph })}<meta property="og:updated_time" content="2019-01-01">`).modified).toEqual(
    ['2021-01-01', '2019-01-01'],
  );
});

test('images come from every way of writing one', () => {
  const html = `<img src=/spin.gif data-src=/lazy.jpg><img src=/pixel width=1 height=1><picture><source srcset="/s,1.webp 1x,/s,2.webp 2x"><img src=/p.jpg></picture><video><source src=/v.mp4></video>`;
  expect(read(html).images?.map(pathOf)).toEqual(['/lazy.jpg', '/s,2.webp', '/p.jpg']);
});

test('one video that is described three times is one video', () => {
  const html = `<title>Page</title>${jsonLd({ '@type': 'VideoObject', name: 'Pouring', contentUrl: '/v.mp4', duration: 'PT2M5S' })}
    <meta property=og:video content=/v.mp4><meta property=og:description content=How><video poster=/p.jpg><source src=/v.webm><source src=/v.mp4></video>`;
  expect(read(html).videos).toEqual([
    {
      title: 'Pouring',
      description: 'How',
      contentLoc: `${S}/v.mp4`,
      thumbnailLoc: `${S}/p.jpg`,
      durationSeconds: 125,
    },
  ]);
});

test.each([
  ['P0Y0M0DT1H2M3.5S', 3723.5],
  ['pt90s', 90],
  ['P2M5S', 125],
  ...['', 'P', 'PT', 'PT0S', '2:05', 'PT1H30', 'PT1.5H2M', `PT${'9'.repeat(30)}S`].map((typed) => [typed, undefined]),
])('a video of duration %j lasts %s seconds', (duration, seconds) => {
  const [video] = read(jsonLd({ '@type': 'VideoObject', contentUrl: '/v.mp4', duration })).videos;
  expect(video.durationSeconds).toBe(seconds);
});

// Work that grew with the square of these sizes would not end.
test.each([
  ['links', times(200_000, (i) => `<a href=/${i}>`).join('')],
  ['images', times(200_000, (i) => `<img src=/${i}>`).join('')],
  ['meta tags', '<meta name=robots content=all>'.repeat(200_000)],
  ['nesting', '<div><nav><b>'.repeat(200_000)],
  ['end tags', `${'<div>'.repeat(200_000)}${'</p></ul>'.repeat(200_000)}`],
  ['attributes', `<p ${times(300_000, (i) => `a${i}=1`).join(' ')}>`],
  ['comments', '<!-- --!><![CDATA[>'.repeat(200_000)],
  ['scripts', `<script>${'<!--<script>'.repeat(200_000)}--></script>`],
  ['entities', `<p>${'&eacute;&amp;&'.repeat(200_000)}</p>`],
  [
    'spaces',
    `<meta http-equiv=refresh content="1${' '.repeat(1e6)}"><img srcset="a${' '.repeat(1e6)}"><a href="${'../'.repeat(1e6)}?">`,
  ],
  [
    'one long word',
    `<a href="/${'a'.repeat(2e6)}?" rel="${'a'.repeat(2e6)}">${jsonLd({ '@type': `${'a'.repeat(150)}!` })}<script type=application/ld+json>${'['.repeat(1e6)}</script>`,
  ],
])('a page with a great many %s is read to its end', (_, html) => {
  expect(read(`${html}<a href=/last>`, 'text/html', byParagraph).follow.at(-1)).toBe('/last');
});

test.each([
  ['<a href="/a">Tea</a><footer><a href="/b">Terms</a></footer>', undefined],
  ['<footer><a href="/b">Terms</a></footer><a href="/a">Tea</a>', undefined],
  ['<div class="site-footer"><a href="/b">Terms</a></div>', true],
  ['<noscript><a href="/a">Tea</a></noscript>', true],
  ['<a href="/">Home</a><a href="https://other.test/">Other</a>', true],
])('a short page with a script and %s is a shell: %s', (body, isShell) => {
  expect(read(`<script src="/app.js"></script><body>${body}`).isShell).toBe(isShell);
});
