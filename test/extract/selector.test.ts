import { expect, test } from 'vitest';
import { pageReader } from '../../src/extract/page.ts';
import { scratch } from '../support/scratch.ts';
import { a, serve, times } from '../support/server.ts';

const S = 'https://shop.test/';

async function read(html: string, contentSelector?: string, contentType = 'text/html') {
  const reader = await pageReader({ site: { crawled: S, public: S, stripParams: [] }, facts: [], contentSelector });
  return reader({ url: S, bytes: Buffer.from(html), contentType }).content;
}

test.each([
  ['h1 + div', '<h1>a</h1><div>wanted</div><div>b</div>'],
  ['table > tbody > tr', '<p>a</p><table><tr><td>wanted</table>'],
  ['li:nth-child(2)', '<ul><li>a<li>wanted<li>b</ul>'],
  ['body', '<title></title>wanted'],
])('%s selects what a browser would', async (selector, html) => {
  const { fingerprint } = await read('wanted');
  expect(await read(html, selector)).toMatchObject({ selected: 'matched', fingerprint });
});

test('with no match, the main text is guessed', async () => {
  const html = '<main>a</main><p>b</p>';
  expect(await read(html, '#none')).toMatchObject({ selected: undefined, fingerprint: (await read(html)).fingerprint });
});

// Extractor version 3 made these fingerprints. Another value would move users' dates when they upgrade.
test.each([
  ['noscript', '<noscript><p>off <img src=n.png></p></noscript>', ['66lSqMoPdnqNfdXX', 'w8Zk4GNbq8gzHKUU.1p7aw8u']],
  [
    'templates',
    '<template><p>inert</p></template><template shadowrootmode=open><p>shown</p></template>',
    ['zLtzHLWDx8wDwHzi', 'zLtzHLWDx8wDwHzi'],
  ],
  ['scripts', '<script>a<b</script><style>p{}</style>', ['66lSqMoPdnqNfdXX', '66lSqMoPdnqNfdXX']],
  ['entities', '<p>&amp;a &nbsp;&copy b &#x1F600; a < b</p>', ['gL/Tqoy2jS+Bt+zp', 'gL/Tqoy2jS+Bt+zp']],
  ['svg', '<svg><title>T</title><text>a<![CDATA[b]]>c</text></svg>', ['Xb9QOyfKCJx44rzC', '66lSqMoPdnqNfdXX']],
  ['a textarea', '<textarea>a &amp; <b></textarea>', ['xReVXzefYpOubyNO', '66lSqMoPdnqNfdXX']],
  ['stray text in a table', '<table><tr><td>a</td></tr><p>b</p></table>', ['Nr9AMJ4gzyur0i/I', 'QjSqBGbXYF4lbc7C']],
  ['XHTML', '<script src="a"/><p>a<a id="x"/>b<br/>c</p>', ['yB2Yv9XA1JD8sT+7', 'yB2Yv9XA1JD8sT+7']],
  ['a very long text', `<p>${'a &lt; b '.repeat(2000)}</p>`, ['wIHQYSDOhCXljLmw', 'wIHQYSDOhCXljLmw']],
])('the fingerprint of a page with %s is the stored one', async (name, inner, fingerprints) => {
  const html = `<main id="a"><p>first</p>${inner}<p>last</p></main>`;
  const type = name === 'XHTML' ? 'application/xhtml+xml' : 'text/html';
  const contents = [await read(html, 'main', type), await read(html, '#a p', type)];
  expect(contents.map(({ fingerprint }) => fingerprint)).toEqual(fingerprints);
});

test.each([
  ['characters', 'a'.repeat(1_500_000)],
  ['elements', '<br>'.repeat(100_000)],
  ['reopened elements', `<p>${times(200, (i) => `<b id=${i}>`).join('')}${'<p>x'.repeat(1000)}`],
  ['stray elements in a table', `<table>${'<br>x'.repeat(20_000)}`],
  ['levels', '<div>'.repeat(600)],
  ['attributes', `<p ${times(600, (i) => `a${i}`).join(' ')}>`],
  ['attributes in an end tag', `</p ${times(2000, (i) => `a${i}`).join(' ')}>`],
])('with too many %s, the main text is guessed', async (_, rest) => {
  const html = `<h1>a</h1>b${rest}`;
  expect(await read(html, 'h1')).toMatchObject({ selected: 'too-large', fingerprint: (await read(html)).fingerprint });
});

test('a page just within the limits fits in a heap of 256 MB', async () => {
  const page = '<p>x'.repeat(99_000) + '茶'.repeat(1_100_000);
  expect((await read(page, 'p')).selected).toBe('matched');
  const site = await serve({ '/': a('/large'), '/large': page });
  const { stdout } = await scratch().run([site.origin, '--json', '--content-selector', 'main'], {
    env: { NODE_OPTIONS: '--max-old-space-size=256' },
  });
  expect(JSON.parse(stdout).listed).toBe(2);
});
