import { expect, test } from 'vitest';
import { crawled } from '../support/jobs.ts';
import { a, file, times } from '../support/server.ts';

const prose = (seed) => times(30, (i) => `word${'abcdefg'[seed]}${'xyzuvw'[i % 6]}${'pqrst'[i % 5]}`).join(' ');
const cards = (ids) =>
  ids.map((i) => `<div class="card n${i}"><a href=/item/${i}>Item</a><p>${prose(i)}</p>${i}.99 EUR</div>`).join('');
const listing = (label, ids) => ({
  title: 'Shop',
  main: `<p>${prose(6)}</p>${a('/shop?by=x')}<p>${label}</p><div>${cards(ids)}</div>`,
});
const FORM = '<form><label>Name<input name=user></label><label>Password<input type=PASSWORD></label></form>';

test.each([
  ['other items with their teasers', listing('Sorted by price', [3, 4, 5]), 'variant'],
  ['the same words', { ...listing('', [0, 1, 2]), footer: 'Other' }, 'variant'],
  ['an introduction of its own', listing(prose(5), [0, 1, 2]), 'listed'],
  ['another title', { ...listing('', [3, 4, 5]), title: 'Sale' }, 'listed'],
  ['a few words and no items', { title: 'Shop', main: 'Closed on Mondays' }, 'listed'],
  [
    'paragraphs with links',
    { title: 'Shop', main: times(3, (i) => `<p>${prose(i)} ${a(`/item/${i}`)}</p>`).join('') },
    'listed',
  ],
  [
    'the same items in other words',
    { ...listing('', [0, 1, 2]), main: listing('', [0, 1, 2]).main.replaceAll('worda', 'wort') },
    'listed',
  ],
  [
    'posts by their authors',
    { title: 'Shop', main: listing('', [3, 4, 5]).main.replaceAll('/item/', '/user/') },
    'listed',
  ],
  ['a heading of its own', listing('<h2>Roses</h2>', [3, 4, 5]), 'listed'],
  ['a picture', { title: 'Shop', main: '<img src=/a.jpg>' }, 'listed'],
])('a query that gives %s', async (_, page, verdict) => {
  const { verdicts } = await crawled({ '/': a('/shop'), '/shop': listing('', [0, 1, 2]), '/shop?by=x': page });
  expect([verdicts['/shop'], verdicts['/shop?by=x']]).toEqual(['listed', verdict]);
});

test.each([
  ['en', 'variant'],
  ['de', 'listed'],
])('a query that gives the same title and text with lang=%s is %s', async (language, verdict) => {
  const page = (lang) =>
    file(`<html lang=${lang}><title>Shop</title><main>${prose(1)} ${a('/shop?l=2')}</main>`, 'text/html');
  const routes = { '/': a('/shop'), '/shop': page('en'), '/shop?l=2': page(language) };
  routes['/shop?l=2'].body += '<footer>Other</footer>';
  expect((await crawled(routes)).verdicts['/shop?l=2']).toBe(verdict);
});

test.each([
  ['little but the form', { main: FORM }, 'sign-in'],
  ['an article above it', { main: `${prose(1)} ${prose(2)}${FORM}` }, 'listed'],
  ['it beside the content', { body: `<div>${FORM}</div><h1>Contact</h1>Closed on Mondays` }, 'listed'],
  ['it in the footer', { main: 'Closed on Mondays', footer: FORM }, 'listed'],
  ['a locked post', { main: '<form><input type=password name=post_password></form>' }, 'listed'],
])('a page with a password and %s', async (_, page, verdict) => {
  expect((await crawled({ '/': a('/page'), '/page': page })).verdicts['/page']).toBe(verdict);
});

test.each([
  [['About', 'Prices', 'Team'], 'listed'],
  [['Blog', 'Blog, page 2', 'Blog, page 3'], 'paging'],
])('?page= with the titles %j', async (titles, verdict) => {
  const pages = titles.map((title, i) => [`/?page=${i + 1}`, { title, main: a(`/item/${i}`) }]);
  const { verdicts } = await crawled({ '/': a(pages.map(([path]) => path)), ...Object.fromEntries(pages) });
  expect([verdicts['/?page=2'], verdicts['/?page=3']]).toEqual([verdict, verdict]);
});

test.each([
  ['one of its items', listing('', [1]), 'variant'],
  ['one item from a later page', listing('', [4]), 'variant'],
  ['one item and words of its own', listing(`${prose(3)} ${prose(5)}`, [1]), 'listed'],
])('a filter that leaves %s', async (_, page, verdict) => {
  const { verdicts } = await crawled({ '/': a('/shop'), '/shop': listing('', [0, 1, 2]), '/shop?by=x': page });
  expect(verdicts['/shop?by=x']).toBe(verdict);
});

test('a short article with a sign-in box beside it is a page', async () => {
  expect((await crawled({ '/': a('/note'), '/note': `<p>${prose(1)}</p>${FORM}` })).listed).toBe(2);
});

test('month archives, and ids on a site with one title, are no later pages', async () => {
  const months = times(3, (i) => [`/2026/${i + 1}/`, { title: `2026 ${i + 1}`, main: a(`/item/${i}`) }]);
  const ids = times(3, (i) => [`/?page=${i + 1}`, { title: 'Acme', main: prose(i) + a(`/item/${i}`) }]);
  const { leftOut } = await crawled({
    '/': {
      title: 'Acme',
      main: a(
        '/2026/',
        ids.map(([path]) => path),
      ),
    },
    '/2026/': { title: '2026', main: a(months.map(([path]) => path)) },
    ...Object.fromEntries([
      ...months,
      ...ids,
      ...times(3, (i) => [`/item/${i}`, { title: 'Acme', main: prose(i + 3) }]),
    ]),
  });
  expect(leftOut).toEqual({});
});

test("the field of the site's search form makes results, and the form's own address is a page", async () => {
  const footer =
    '<form action=/find><input name=term placeholder=Search></form><form action=/book><input name=id></form>';
  const paths = ['/find', '/find?term=tea', '/find/page/2?term=tea', '/book?id=1', '/wiki?term=tea'];
  const { verdicts } = await crawled({
    '/': { main: a(paths), footer },
    ...Object.fromEntries(paths.map((path) => [path, ''])),
  });
  expect(paths.map((path) => verdicts[path])).toEqual(['listed', 'search', 'search', 'listed', 'listed']);
});

test('a URL with the page numbers of two lists is a variant', async () => {
  const lists = (...ids) => ({
    title: 'Library',
    main: a(
      '/all?page_news=2&page_events=2',
      ids.map((i) => `/item/${i}`),
    ),
  });
  const { verdicts } = await crawled({
    '/': a('/all'),
    '/all': lists(0, 1),
    '/all?page_news=2&page_events=2': lists(2, 3),
  });
  expect(verdicts['/all?page_news=2&page_events=2']).toBe('variant');
});

test.each([
  ['/page/', ['Pages', 'About us', 'Services', 'Contact']],
  ['/issues/', ['Issue 4', 'Issue 1', 'Issue 2', 'Issue 3']],
])('numbered pages under %s with the titles %j are pages', async (folder, titles) => {
  const pages = titles.map((title, i) => [i ? folder + i : folder, { title, main: a(`/item/${i}`) }]);
  const { verdicts } = await crawled({ '/': a(pages.map(([path]) => path)), ...Object.fromEntries(pages) });
  expect(pages.map(([path]) => verdicts[path])).toEqual(times(4, () => 'listed'));
});

test.each([
  ['/accounting', { title: 'Accounting services', main: prose(1) + FORM }],
  ['/login', { title: 'Login', main: `<article>Our new login is here</article>${FORM}` }],
  ['/strength', { main: '<input type=password>' }],
])('%s is no sign-in page', async (path, page) => {
  expect((await crawled({ '/': a(path), [path]: page })).listed).toBe(2);
});
