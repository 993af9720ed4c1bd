import { expect, test } from 'vitest';
import { crawled } from '../support/jobs.ts';
import { a, prose } from '../support/server.ts';

const verdictOf = async (page) =>
  (await crawled({ '/': a('/page'), '/page': page })).rows.find(({ url }) => url.endsWith('/page'));
const IMPERVA = '<script src="/_Incapsula_Resource?SWJIYLWA=0a"></script>';

test.each([
  ['Imperva', { body: `<meta name=robots content=noindex>${IMPERVA}` }],
  ['Akamai', { body: `<meta http-equiv="refresh" content="5; URL='/page?bm-verify=AAQ'">` }],
  ['Sucuri', { body: "<script>var s={},sucuri_cloudproxy_js='',S='dT0n'</script>" }],
  ['Sucuri, as a redirect to nowhere', { status: 307, body: "<script>var sucuri_cloudproxy_js=''</script>" }],
  ['Anubis', { main: `<script id="anubis_challenge" type="application/json">{}</script>${prose(1)}${a('/')}` }],
])('the challenge of %s says nothing about the page', async (_, page) => {
  expect(await verdictOf(page)).toMatchObject({
    reason: 'unreachable',
    detail: expect.stringContaining('bot challenge'),
  });
});

test.each([
  ['that loads the script of Imperva', { head: IMPERVA, main: a('/') }],
  ['about captchas', { title: 'Are you a robot?', main: `${prose(1)} &lt;p id="anubis_challenge"&gt;` }],
  ['in an encoding that browsers refuse', { headers: { 'content-type': 'text/html; charset=iso-2022-kr' } }],
])('a page %s is a page', async (_, page) => {
  expect((await verdictOf(page)).listed).toBe(true);
});

test("Shopify's limit names its signature", async () => {
  const { warnings } = await crawled({
    '/': { main: a('/a'), headers: { 'powered-by': 'Shopify' } },
    '/a': { status: 429 },
  });
  expect(warnings.find(({ code }) => code === 'bot-challenge').message).toContain('Signature-Input');
});

test.each(['/files§.pdf', '§.pdf', '§/download'])('pages that link to %s are no duplicates', async (link) => {
  const sheet = (path) => ({ title: 'Data sheet', main: a(link.replace('§', path)) });
  expect((await crawled({ '/': a('/a', '/b'), '/a': sheet('/a'), '/b': sheet('/b') })).paths).toEqual([
    '/',
    '/a',
    '/b',
  ]);
});

test('the links of the page that is served for any URL are followed once', async () => {
  const routes = {
    '/': a('/shop/'),
    '/item': '',
    '/robots.txt': { status: 404 },
    '*': { title: 'Shop', main: a('/item', 'more/') },
  };
  const { verdicts, codes } = await crawled(routes);
  expect([verdicts, codes]).toEqual([{ '/': 'listed', '/item': 'listed', '/shop/': 'soft-404' }, ['fallback-page']]);
});

test('links that fill a cart are not requested, and pages about carts are', async () => {
  const actions = [
    '/cart?add=1&id=3',
    '/index.php?controller=cart&add=1',
    '/basket/add/3',
    '/cart.php?action=add&id=3',
    '/cart/add?id=3',
    '/p?action=add_to_cart',
  ];
  const pages = ['/cart', '/docs/cart/add', '/blog/add-to-cart', '/blog?add=comment', '/cart?address=1'];
  const { verdicts } = await crawled({
    '/': a(actions, pages),
    ...Object.fromEntries(pages.map((path) => [path, ''])),
  });
  expect([...actions, ...pages].map((path) => verdicts[path])).toEqual([
    ...actions.map(() => 'excluded'),
    ...pages.map(() => 'listed'),
  ]);
});

test('an app of #/ routes is told why it has one URL', async () => {
  const { warnings } = await crawled({ '/': `${a('#main', '#/about')}<script src=/app.js></script>` });
  expect(warnings).toMatchObject([{ code: 'dead-end', message: expect.stringContaining('#/ routes') }]);
});
