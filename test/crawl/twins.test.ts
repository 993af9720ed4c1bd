import { expect, test } from 'vitest';
import { crawled, job } from '../support/jobs.ts';
import { a, alternates, prose, serve, sitemapOf, times } from '../support/server.ts';

const withTwins = (n, more = () => ({})) => {
  const paths = times(n, (i) => `/about-${i}`);
  const pages = paths.flatMap((path, i) =>
    ['', '/en'].map((prefix) => [
      prefix + path,
      { title: path, main: prose(i), footer: `Under ${prefix}`, ...more(path) },
    ]),
  );
  return { '/': a(pages.map(([path]) => path)), ...Object.fromEntries(pages) };
};

test.each([
  ['three', withTwins(3), {}, ['/about-0']],
  ['two', withTwins(2), {}, ['/about-0', '/en/about-0']],
  [
    'alternates',
    withTwins(3, (path) => alternates({ 'x-default': path, en: `/en${path}` })),
    {},
    ['/about-0', '/en/about-0'],
  ],
  ['one that is its own alternate', withTwins(3, (path) => alternates({ en: `/en${path}` })), {}, ['/en/about-0']],
  ["one in the site's sitemap", { ...withTwins(3), '/sitemap.xml': sitemapOf('/en/about-0') }, {}, ['/en/about-0']],
  [
    "both in the site's sitemap",
    { ...withTwins(3), '/sitemap.xml': sitemapOf('/about-0', '/en/about-0') },
    {},
    ['/about-0', '/en/about-0'],
  ],
  ['--no-lean', withTwins(3), { lean: false }, ['/about-0', '/en/about-0']],
  ['--keep-duplicates', withTwins(3), { keepDuplicates: true }, ['/about-0', '/en/about-0']],
])('twins under a prefix: %s', async (_, routes, options, listed) => {
  expect((await crawled(routes, options)).paths.filter((path) => path.endsWith('-0'))).toEqual(listed);
});

test.each([
  (n) => `Made at 09:00:${10 + n}`,
  (n) => `<time datetime="2026-03-01T09:00:${10 + n}.12${n}Z">today</time>`,
  (n) => `9時0分${n}秒`,
  (n) => `<b>9</b>.<b>0${n}</b>`,
  (n) => `Rendered in 0.0${n}1 seconds`,
  (n) => `<!-- ${1_772_355_600 + n} -->`,
])('a clock in the footer makes no second page: %s', async (clock) => {
  let n = 0;
  const answer = () => ({ title: 'Team', main: prose(1), footer: clock(n++) });
  const site = await serve({ '/': a('/team', '/people'), '/team': answer, '/people': answer });
  expect((await job(site.origin).crawl()).verdicts['/people']).toBe('duplicate');
});

test('a time beside the main text tells two pages apart', async () => {
  const train = (time) => ({ body: `<main>${prose(1)}</main><aside>Leaves at ${time}</aside>` });
  expect((await crawled({ '/': a('/1', '/2'), '/1': train('9:15'), '/2': train('9:45') })).listed).toBe(3);
});
