import { expect, test } from 'vitest';
import { crawled, failure, job } from '../support/jobs.ts';
import { a, canonical, closedPort, file, movedTo, type Routes, robotsMeta, serve } from '../support/server.ts';

const NOTHING: [string, Routes, RegExp][] = [
  ['robots.txt', { '/robots.txt': file('User-agent: *\nDisallow: /') }, /line 2: Disallow: \/.*"ignoreRobots"/],
  ['a failing robots.txt', { '/robots.txt': { status: 429 }, '/': '' }, /robots\.txt.*429/],
  ['a noindex header', { '/': { headers: { 'x-robots-tag': 'noindex' } } }, /"ignoreNoindex" header/],
  [
    'a noindex tag behind a redirect',
    { '/': movedTo('/en'), '/en': robotsMeta('noindex') },
    /\/en is marked.*"ignoreNoindex" meta/,
  ],
  ['a password', { '*': { status: 401 } }, /"auth"/],
  ['a challenge', { '*': { status: 403, title: 'Just a moment...' } }, /bot challenge.*"header"/],
  ['canonicals elsewhere', { '/': canonical('https://shop.test/') }, /"publicUrl" https:\/\/shop\.test/],
  ['a loop', { '/': movedTo('/gate'), '/gate': movedTo('/') }, /"cookies"/],
  [
    'a sign-in host',
    { '/': movedTo('https://login.test/?token=x') },
    /another site, https:\/\/login\.test\/\. .*"auth"/,
  ],
];

test.each(NOTHING)('nothing listed because of %s says so, and leaves the old file', async (_, routes, message) => {
  const { crawl, folder } = job((await serve(routes)).origin);
  folder.write('out/sitemap.xml', 'old');
  expect((await failure(crawl())).message).toMatch(message);
  expect([folder.list('out'), folder.read('out/sitemap.xml')]).toEqual([['sitemap.xml'], 'old']);
});

test('a closed port is named', async () => {
  const port = await closedPort();
  expect((await failure(job(`http://127.0.0.1:${port}`).crawl())).message).toContain(`127.0.0.1:${port} was refused`);
});

const ALONE: [string, Routes, string, RegExp][] = [
  ['scripts', { '/': '<script src="/app.js"></script>' }, 'needs-javascript', /--render/],
  [
    'links to production',
    { '/': a('https://shop.test/a', 'https://shop.test/b') },
    'dead-end',
    /--public-url https:\/\/shop\.test/,
  ],
  ['a nofollow page', { '/': { ...robotsMeta('nofollow'), main: a('/a') } }, 'dead-end', /--follow-nofollow/],
  ['a password on the rest', { '/': a('/a'), '/a': { status: 401 } }, 'dead-end', /--auth/],
];

test.each(ALONE)('only the start page listed because of %s says so', async (_, routes, code, message) => {
  expect((await crawled(routes, { render: 'never' })).warnings).toMatchObject([
    { code, message: expect.stringMatching(message) },
  ]);
});
