import { expect, test } from 'vitest';
import { pageReader } from '../../src/extract/page.ts';
import { audited, crawled } from '../support/jobs.ts';
import { a, times } from '../support/server.ts';

const WORDS = times(30, () => 'tea').join(' ');
const SLOT = '<!--$?--><template id="B:1"></template><p>Loading</p><!--/$-->';
const threw = (digest) => `<script>$RX=function(){};$RX("B:1","${digest}")</script>`;
const data = (digest) =>
  `<script>self.__next_f.push([1,${JSON.stringify(`8:E${JSON.stringify({ digest })}\n`)}])</script>`;
const exported = (digest) => `<html id="__next_error__"><body>${data(digest)}`;
const NEXT = '<script>(self.__next_f=self.__next_f||[]).push([0])</script>';
const LATE = '<link rel=canonical href=/a>';

test.each([
  ['an exported redirect', exported('NEXT_REDIRECT;replace;/a;307;'), 'redirect'],
  ['an exported 404', exported('NEXT_HTTP_ERROR_FALLBACK;404'), 'http-error'],
  [
    'a page that quotes those',
    `<main>id="__next_error__" ${WORDS}</main>${data('NEXT_REDIRECT;replace;/a;307;')}`,
    'listed',
  ],
  ['content that threw', `<nav>${WORDS}</nav><main><h1>Teapot</h1>${SLOT}</main>${threw(123)}`, 'unreachable'],
  ['content that threw, without a main', `<nav>${WORDS}</nav>${SLOT}${threw(123)}`, 'unreachable'],
  [
    'content that threw at once',
    '<main><!--$!--><template data-dgst="123"></template>Loading<!--/$--></main>',
    'unreachable',
  ],
  ['a streamed 404', `<main>${SLOT}</main>${threw('NEXT_HTTP_ERROR_FALLBACK;404')}`, 'http-error'],
  ['a widget in the content', `<main>${WORDS}${SLOT}</main>${threw(123)}`, 'listed'],
  ['a widget beside short content', `<main>Teapot</main><div>${SLOT}</div>${threw(123)}`, 'listed'],
  ['a part left to the browser', `<main>${SLOT}</main>${threw('BAILOUT_TO_CLIENT_SIDE_RENDERING')}`, 'listed'],
  [
    'a page that quotes the call',
    `<main>${SLOT}</main><div hidden id="S:1"><code>$RX("B:1","1")</code></div>`,
    'listed',
  ],
  ['a canonical that Next streams', `<main>${WORDS}</main>${NEXT}${LATE}`, 'canonical'],
  ["a canonical in a Next page's text", `<main>${WORDS}${LATE}</main>${NEXT}`, 'listed'],
  ["a canonical in another page's body", `<main>${WORDS} self.__next_f</main>${LATE}`, 'listed'],
])('%s', async (_, body, verdict) => {
  expect((await crawled({ '/': a('/page', '/a'), '/a': '', '/page': { body } })).verdicts['/page']).toBe(verdict);
});

test.each([
  // The site's base path, the start of the address of Next's script, the digest's target, and where it leads.
  ['', '/docs', '/en', '/docs/en'],
  ['/docs', '/docs', '/en?a=1', '/docs/en?a=1'],
  ['/docs', '/docs', '/docs/en', '/docs/docs/en'],
  ['/docs', '/docs', '/docs-old', '/docs/docs-old'],
  ['/docs', '/docs', 'https://shop.test/en', '/en'],
  ['/docs', 'https://cdn.test', '/en', '/docs/en'],
  ['', '/assets', '/en', '/en'],
  ['', '', '/en', '/en'],
])("under %j, with Next's files at %j, a redirect to %s leads to %s", async (base, files, target, expected) => {
  const address = `https://shop.test${base}/`;
  const read = await pageReader({ site: { crawled: address, public: address, stripParams: [] }, facts: [] });
  const html = `${exported(`NEXT_REDIRECT;replace;${target};307;`)}<script src="${files}/_next/static/a.js"></script>`;
  const { content } = read({ url: 'https://shop.test/docs/old', bytes: Buffer.from(html), contentType: 'text/html' });
  expect(content.standsFor?.location).toBe(`https://shop.test${expected}`);
});

test('the audit reports streamed metadata once, with the setting that cures it', async () => {
  const streamed = (path) => ({
    body: `<main>At ${path}</main>${NEXT}<title>${path}</title><link rel=canonical href=${path}>`,
  });
  const { findings } = await audited({ '/': a('/a', '/b'), '/a': streamed('/a'), '/b': streamed('/b') });
  expect(findings.filter(({ rule }) => rule === 'directive-in-body')).toMatchObject([
    { url: '/', foundOn: ['/a', '/b'], message: expect.stringContaining('htmlLimitedBots') },
  ]);
});
