import { expect, test } from 'vitest';
import { pageReader } from '../../src/extract/page.ts';
import { comparePage } from '../../src/history/compare.ts';

const ROOT = 'https://shop.test/';
const reader = await pageReader({ site: { crawled: ROOT, public: ROOT, stripParams: [] }, facts: [] });
const read = (html: string, path = 'post') =>
  reader({ url: ROOT + path, bytes: Buffer.from(html), contentType: 'text/html' });
const fingerprints = (template: string, ...values: string[]) =>
  new Set(
    values.map(
      (value) => read(`<title>Tea</title><p>Green tea.</p>${template.replace('§', value)}`).content.fingerprint,
    ),
  ).size;

test.each([
  ['a price', '<p>Now § EUR</p>', '4.50', '4.90'],
  ['a number in a sentence', '<p>Steep for § minutes.</p>', '2', '3'],
  ['a price before a link', '<p>§</p><a>View details</a>', '$19.99', '$24.99'],
  ['a size before a link', '<p>Size §</p><a>View details</a>', '41', '42'],
  ['a number before a heading', '<p>In stock: §</p><h2>Comments</h2>', '19', '24'],
  ['a section on related work', '<h2>Related <em>work</em></h2><p>§</p>', 'a', 'b'],
  ['the path of an image', '<img src="/§.png">', 'a', 'b'],
  ['a streamed block', '<!--$?--><template id="B:0"></template>Loading<!--/$--><div hidden id="S:0">§</div>', 'a', 'b'],
])('%s is a change', (_, template, ...values) => expect(fingerprints(template, ...values)).toBe(2));

test.each([
  ['a view counter', '<span>§ views</span>', '9', '1,204', '1.2k', '12 345'],
  ['its first view', '<b>§</b>', '1 view', '2 views'],
  ['likes', '<span>Likes: §</span>', '9', '10'],
  ['a relative time', '<span>Posted §</span>', '3 days ago', 'a month ago'],
  ['one in German', '<span>§</span>', 'vor 3 Tagen', 'vor einem Monat'],
  ['one in Chinese', '<span>§</span>', '3天前', '2个月前'],
  ['a block of related items', '<div class="related-posts">§</div>', 'a', 'b'],
  ['items under such a heading', '<section><h2>You may also like</h2><p>§</p></section>', 'a', 'b'],
  ['a footer that is a paragraph', '<p id="footer">§</p>', 'a', 'b'],
  ["an image's version", '<img src="/a.png?v=§">', '1', '2'],
])('%s is no change', (_, template, ...values) => expect(fingerprints(template, ...values)).toBe(1));

const time = (attributes: string, day = '02') => `<time ${attributes} datetime="2024-05-${day}"></time>`;
test.each([
  ['microdata', '<article><h1>A</h1><meta itemprop="dateModified" content="2024-05-02"></article>', '2024-05-02'],
  [
    'an updated time',
    `<article><h1>A</h1>${time('class=published', '01')}${time('class=updated')}</article>`,
    '2024-05-02',
  ],
  ['a date of publication', `<article><h1>A</h1>${time('class=published')}</article>`, undefined],
  [
    "a comment's time",
    `<article><h1>A</h1></article><ol class="comment-list"><li><article>${time('class=updated')}</article></ol>`,
    undefined,
  ],
  [
    "a listing's one item",
    `<h1>Blog</h1><article><h2><a href="/a">A</a></h2>${time('class=updated')}</article>`,
    undefined,
  ],
])("%s as a page's own date", (_, html, date) => expect(read(html).content.modified?.[0]).toBe(date));

test('an unfilled template is no link', () => {
  const hrefs = ['/{{ url }}', '/p_{width}x', '/<%= id %>', '/real'];
  expect(read(hrefs.map((href) => `<a href="${href}">x</a>`).join('')).links.follow).toEqual([`${ROOT}real`]);
});

const differs = (template: string) => {
  const [before, after] = ['pea', 'leek'].map((value) => ({
    reason: null,
    ...read(template.replace('§', value)).content,
  }));
  return comparePage(before, after).hasNewContent;
};

test.each([
  ['<h1>News</h1><h2>Latest news</h2><p>The § plant closes', true],
  ['<h1>Our menu</h1><p>Enjoy!</p><div class="menu">Soup of § with bread and butter</div>', true],
  ['<main><h1>Our menu</h1><div class="menu"><img src="/§.png"></div></main>', true],
  ['<main><img src="/§.png"></main><p>Open daily', true],
  ['<h1>A picture</h1><img src="/a.png"><div class="related">More on § soup</div>', false],
  ['<h1>Empty</h1><nav class="menu">All about § soup</nav><div id="footer">More on § soup</div>', false],
  ['<h1>Empty</h1><div class="site-header"><ul class="menu"><li>All about § soup</ul></div>', false],
  ['<main><h1>Empty</h1></main><div class="sidebar">All about § soup</div>', false],
  ['<main></main><p>All about § soup', false],
])('on a page with next to nothing else, %s changes: %s', (template, expected) =>
  expect(differs(template)).toBe(expected),
);
