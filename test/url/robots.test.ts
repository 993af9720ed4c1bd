import { expect, test } from 'vitest';
import { barringRule, readRobots, robotsText } from '../../src/url/robots.ts';

const read = (text: string | Buffer) => readRobots(robotsText(Buffer.from(text)));
const isAllowed = (text: string | Buffer, path: string) => barringRule(read(text).rules)(path) === undefined;

test.each([
  ['Disallow: /shop\nAllow: /shop/open', '/shop/open/1', true],
  ['Allow: /shop\nDisallow: /shop/cart', '/shop/cart', false],
  ['Disallow: /tea\nAllow: /tea', '/tea', true],
  ['Disallow: /*.php$', '/index.php?x', true],
  ['Disallow: /*.php$', '/index.php', false],
  ['Disallow: /Tea', '/tea', true],
  ['Disallow:', '/', true],
  ['Disallow: /', '/robots.txt', true],
  ['Disallow: /*size[', '/list?size%5B0%5D=m', false],
  ["Disallow: /*by='", "/list?by='a'", false],
  ['Disallow: /x|y^z', '/x%7Cy%5Ez', false],
  ['Disallow: /*?', '/list?', false],
  ['Disallow: /list$', '/list?', true],
  ['Disallow: /%7eteam', '/~team', false],
  ['Disallow: /größe', '/gr%C3%B6%C3%9Fe', false],
  ['Disallow: /price-%24', '/price-$', false],
  ['Disallow: /a$b', '/a$b', false],
  ['Disallow: /tea # not coffee', '/tea', false],
  ['Dissallow /tea', '/tea', false],
])('with %j, %s is allowed: %s', (rules, path, expected) =>
  expect(isAllowed(`User-agent: *\n${rules}`, path)).toBe(expected),
);

test.each([
  ['another record does not end a group', 'User-agent: sitemapsmith\nHost: x\nUser-agent: other\nDisallow: /', false],
  [
    'our own group replaces the general one',
    'User-agent: *\nDisallow: /\n\nUser-agent: SitemapSmith/2\nDisallow: /x',
    true,
  ],
  ['so does an empty last one', 'User-agent: *\nDisallow: /\nUser-agent: sitemapsmith', true],
  ['groups merge', 'User-agent: *\nDisallow: /x\nUser-agent: b\nAllow: /\nUser-agent: *\nDisallow: /tea', false],
  ['a longer name is another crawler', 'User-agent: sitemapsmith-news\nDisallow: /', true],
  ['rules before any group count for nothing', 'Disallow: /\nUser-agent: *\nAllow: /x', true],
  ['a byte order mark and CR', '\ufeffUser-agent: *\rDisallow: /', false],
  ['UTF-16', Buffer.from('\ufeffUser-agent: *\r\nDisallow: /', 'utf16le'), false],
  ['what follows 500 KiB is not read', `User-agent: *\n${'# padding\n'.repeat(52_000)}Disallow: /`, true],
])('%s', (_, text, expected) => expect(isAllowed(text, '/tea')).toBe(expected));

test('the deciding line, the sitemaps and our own delay are reported', () => {
  const robots = read(
    'Sitemap: /a.xml\nUser-agent: *\nUser-agent: b\nCrawl-delay: 2.5\nUser-agent: slow\nCrawl-delay: 60\nDisallow: /tea\nsitemap: /a.xml',
  );
  expect(robots).toMatchObject({ sitemaps: ['/a.xml'], crawlDelaySeconds: 2.5 });
  expect(barringRule(robots.rules)('/tea')).toMatchObject({ line: 7, text: 'Disallow: /tea' });
});
