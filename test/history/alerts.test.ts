import { describe, expect, test } from 'vitest';
import { harmsFrom } from '../../src/store/alerts.ts';
import { State } from '../../src/store/state.ts';
import { job, pathOf } from '../support/jobs.ts';
import { a, canonical, file, hub, jsonLd, movedTo, robotsMeta, serve, times } from '../support/server.ts';

const words = (i) => times(40, (n) => `word${'abcdefghij'[n % 10]}${'x'.repeat(i)}`).join(' ');
const MARKUP = `<meta name=description content=Tea>${jsonLd({ '@type': 'Product' })}`;
const item = (i, more = {}) => ({ main: words(i), head: MARKUP, ...more });
const ROBOTS = 'User-agent: *\nDisallow: /admin\n';

async function shop(options = {}) {
  const site = await serve({ ...hub(30, item), '/robots.txt': file(ROBOTS) });
  const { crawl, folder } = job(site.origin);
  const alertsAfter = async (routes, more = {}) => {
    Object.assign(site.routes, routes);
    const { alerts } = await crawl({ ...options, ...more });
    return alerts.map(({ rule, urls }) => `${rule} ${urls.map(pathOf).join(' ')}`);
  };
  expect(await alertsAfter({})).toEqual([]);
  return { site, crawl, folder, alertsAfter };
}
const homeWithout = (gone) => a(times(30, (i) => `/n/${i}`).filter((path) => path !== gone));

test.each([
  ['noindex', { '/n/1': robotsMeta('noindex') }, ['lost-page /n/1']],
  ['a 410', { '/n/1': { status: 410 } }, ['lost-page /n/1']],
  ['a canonical', { '/n/1': canonical('/n/2') }, ['lost-page /n/1']],
  ['a redirect home', { '/n/1': movedTo('/') }, ['lost-page /n/1']],
  ['a redirect to a 404', { '/n/1': movedTo('/none') }, ['lost-page /n/1']],
  ['a 451', { '/n/1': { status: 451 } }, ['lost-page /n/1']],
  [
    'a redirect to a sign-in page',
    { '/n/1': movedTo('/in'), '/in': '<form><input type=password></form>' },
    ['lost-page /n/1'],
  ],
  ['a redirect to a 500', { '/n/1': movedTo('/new'), '/new': { status: 500 } }, ['server-error /n/1']],
  ['a 500', { '/n/1': { status: 500 } }, ['server-error /n/1']],
  ['a 403', { '/n/1': { status: 403 } }, ['server-error /n/1']],
  ['no title', { '/n/1': item(1, { title: '' }) }, ['missing-title /n/1']],
  ['few words', { '/n/1': item(1, { main: 'Soon' }) }, ['lost-content /n/1']],
  ['no markup', { '/n/1': item(1, { head: '' }) }, ['lost-markup /n/1']],
  [
    'a rule for all',
    { '/robots.txt': file(`${ROBOTS}Disallow: /n/1$`) },
    ['lost-page /n/1', 'robots-changed /robots.txt'],
  ],
  [
    'a rule for the engine',
    { '/robots.txt': file(`${ROBOTS}User-agent: Googlebot\nDisallow: /n/1$`) },
    ['blocked-for-engine /n/1', 'robots-changed /robots.txt'],
  ],
  ['an edit', { '/n/1': item(2, { title: 'New', main: words(50) }) }, []],
  ['a move', { '/n/1': movedTo('/new'), '/new': item(1) }, []],
  ['a move to another site', { '/n/1': movedTo('https://other.test/') }, []],
  ['a page deleted with its links', { '/': homeWithout('/n/1'), '/n/1': { status: 404 } }, []],
  ['a page unpublished with its links', { '/': homeWithout('/n/1'), '/n/1': { status: 403 } }, []],
  [
    'a comment in robots.txt',
    { '/robots.txt': file(`# Hello\nuser-agent: *\r\ndisallow:/admin\nSitemap: /s.xml`) },
    [],
  ],
])('%s raises its alerts, in one run only', async (_, routes, expected) => {
  const { alertsAfter } = await shop();
  expect(await alertsAfter(routes)).toEqual(expected);
  for (let run = 0; run < 3; run++) expect(await alertsAfter({})).toEqual([]);
});

test('an alert keeps the HTTP status that caused it', async () => {
  const site = await serve(hub(30, item));
  const { crawl, state } = job(site.origin);
  await crawl();
  Object.assign(site.routes, { '/n/1': { status: 404 }, '/n/2': { status: 503 }, '/n/3': movedTo('/') });
  await crawl();
  const stored = () =>
    State.use(state, 'read', ({ db }) => harmsFrom(db, 0).map(({ cause, status }) => [cause, status]));
  const others = [
    ['503 Service Unavailable', 503],
    ['redirected to the home page', null],
  ];
  expect(await stored()).toEqual([['not found (404)', 404], ...others]);
});

test("the user's own flags raise none", async () => {
  const { alertsAfter } = await shop();
  for (const options of [
    { exclude: ['/n/1$'] },
    { ignoreRobots: true },
    {},
    { contentSelector: 'h1' },
    { fresh: true },
  ])
    expect(await alertsAfter({}, options)).toEqual([]);
});

test('many pages sent home are lost when that is first seen, and not again when it is believed', async () => {
  const { crawl, site, alertsAfter } = await shop({ maxDrop: 100 });
  for (let i = 0; i < 25; i++) site.routes[`/n/${i}`] = movedTo('/');
  const { alerts, listed } = await crawl({ maxDrop: 100 });
  expect([listed, alerts[0].urls.length]).toEqual([31, 20]);
  expect(alerts).toMatchObject([{ rule: 'lost-page', count: 25, message: expect.stringContaining('home page') }]);
  for (let run = 0; run < 3; run++) expect(await alertsAfter({})).toEqual([]);
});

test('a barred engine is told on a first run, with the line', async () => {
  const site = await serve({ ...hub(2), '/robots.txt': file('User-agent: Bingbot\nDisallow: /') });
  expect(await job(site.origin).crawl({ engine: 'bing', alertOn: 'error' })).toMatchObject({
    listed: 3,
    passed: false,
    alerts: [{ rule: 'blocked-for-engine', count: 3, message: expect.stringContaining('line 2: Disallow: /') }],
  });
});

describe('a run raises what it can know', () => {
  const HURT = { '/n/1': robotsMeta('noindex'), '/n/2': { status: 500 }, '/n/3': item(3, { head: '' }) };

  test('when every page is a seed', async () => {
    const { site, folder, alertsAfter } = await shop();
    const seeds = folder.write('seeds.txt', times(30, (i) => `${site.origin}/n/${i}`).join('\n'));
    const routes = { '/': homeWithout('/n/4'), '/n/4': { status: 404 }, '/n/1': HURT['/n/1'] };
    expect(await alertsAfter(routes, { seeds })).toEqual(['lost-page /n/1']);
  });

  test.each(['dates', 'previous'])('with only --%s', async (flag) => {
    const { folder, crawl, alertsAfter } = await shop();
    await crawl({ dates: folder.path('dates') });
    const source = flag === 'dates' ? folder.path('dates') : folder.path('out/sitemap.xml');
    const options = { [flag]: source, state: folder.path('other.db'), out: folder.path('other') };
    expect(await alertsAfter(HURT, options)).toEqual(['lost-page /n/1', 'server-error /n/2']);
  });
});
