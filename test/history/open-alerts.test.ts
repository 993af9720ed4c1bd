import { expect, onTestFinished, test, vi } from 'vitest';
import { diff } from '../../src/index.ts';
import { job, pathOf } from '../support/jobs.ts';
import { a, file, hub, movedTo, robotsMeta, serve, times } from '../support/server.ts';

const ALL = times(30, (i) => `/n/${i}`);
const UNLINKED = { '/': a(ALL.filter((path) => path !== '/n/1')) };
const robots = (lines) => ({ '/robots.txt': file(`User-agent: *\nDisallow: /admin\n${lines}`) });
const one = (route) => ({ '/n/1': route });

async function watched(routes = {}, options = {}) {
  const site = await serve({ ...hub(30), ...robots(''), ...routes });
  const { crawl, state, folder } = job(site.origin);
  await crawl(options);
  const openAfter = async (changes, more = {}) => {
    Object.assign(site.routes, changes);
    await crawl({ ...options, ...more });
    return (await diff({ state })).openAlerts.map(({ rule, count }) => `${rule} ${count}`);
  };
  return { site, crawl, state, folder, openAfter };
}

test.each([
  ['a line leaves robots.txt, and another comes', robots('Disallow: /n/1$'), robots('Disallow: /cart')],
  ['a barred page loses its link', robots('Disallow: /n/1$'), UNLINKED],
  ['a dead link is removed', one({ status: 404 }), UNLINKED],
  ['a failing page is deleted', one({ status: 500 }), { ...UNLINKED, ...one({ status: 404 }) }],
  ['a lost page is redirected', one({ status: 404 }), one(movedTo('/n/2'))],
  ['a lost page is redirected to another site', one(robotsMeta('noindex')), one(movedTo('https://other.test/'))],
  ['a page without a title is redirected', one({ title: '' }), one(movedTo('/n/2'))],
  ['a page without a title is deleted', one({ title: '' }), { ...UNLINKED, ...one({ status: 410 }) }],
  [
    'a page that is barred to the engine is deleted',
    robots('User-agent: Googlebot\nDisallow: /n/1$'),
    { ...UNLINKED, ...one({ status: 404 }) },
  ],
  ['another engine is let in again', robots('User-agent: Bingbot\nDisallow: /'), robots('')],
])('an alert stays open until %s', async (_, harm, cure) => {
  const { openAfter } = await watched();
  const open = await openAfter(harm);
  expect(open).not.toEqual([]);
  for (let run = 0; run < 3; run++) expect(await openAfter({})).toEqual(open);
  expect(await openAfter(cure)).toEqual([]);
});

test('an edit of robots.txt that bars no listed page is told once, and is not open', async () => {
  const { site, crawl, state } = await watched();
  Object.assign(site.routes, robots('Disallow: /tmp/\nUser-agent: GPTBot\nDisallow: /'));
  expect((await crawl()).alerts).toMatchObject([{ rule: 'robots-changed' }]);
  expect((await diff({ state })).openAlerts).toEqual([]);
});

test('an open alert has its present cause, and outlives the history', async () => {
  const { state, openAfter } = await watched();
  await openAfter(one(robotsMeta('noindex')));
  const [{ at }] = (await diff({ state })).openAlerts;
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 500 * 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
  await openAfter(one({ status: 404 }));
  const { openAlerts } = await diff({ state, since: '1d' });
  expect(openAlerts).toMatchObject([{ at, message: expect.stringContaining('(404)') }]);
  expect(openAlerts[0].urls.map(pathOf)).toEqual(['/n/1']);
});

test('a failing page that turns noindex has one alert', async () => {
  const { openAfter } = await watched();
  expect(await openAfter(one({ status: 500 }))).toEqual(['server-error 1']);
  expect(await openAfter(one(robotsMeta('noindex')))).toEqual(['lost-page 1']);
});

test.each([{ revisit: 20 }, { maxPages: 1, force: true }])(
  'a run with %o closes nothing that it has not seen',
  async (options) => {
    const { openAfter } = await watched({ '/n/1': a('/deep'), '/deep': '' });
    await openAfter({ '/deep': { status: 404 } });
    for (let run = 0; run < 3; run++) expect(await openAfter({}, options)).toEqual(['lost-page 1']);
  },
);

const GERMAN = { '/': a(ALL, '/de/'), '/de/': a('/de/a', '/x'), '/de/a': a('/de/b'), '/de/b': '', '/x': '' };

test.each([
  ['barred', {}, robots('Disallow: /de/')],
  ['not found', {}, { '/de/': { status: 404 } }],
  ['sent home', {}, { '/de/': movedTo('/') }],
  ['noindex and nofollow', {}, { '/de/': { main: GERMAN['/de/'], ...robotsMeta('noindex, nofollow') } }],
  ['barred at the redirect that leads to it', { '/': a(ALL, '/de'), '/de': movedTo('/de/') }, robots('Disallow: /de')],
])('an alert counts the pages behind one that is %s, for as long as it is', async (_, routes, harm) => {
  const { openAfter } = await watched({ ...GERMAN, ...routes });
  expect(await openAfter(harm)).toContain('lost-page 4');
  for (let run = 0; run < 2; run++) expect(await openAfter({})).toContain('lost-page 4');
  expect(await openAfter({ ...GERMAN, ...routes, ...robots('') })).toEqual([]);
});

test('with only --dates, the pages in a barred folder count', async () => {
  const { site, crawl, folder } = await watched(GERMAN);
  const dates = folder.path('dates');
  await crawl({ dates });
  Object.assign(site.routes, robots('Disallow: /de/'));
  const { alerts } = await crawl({ dates, state: folder.path('other.db'), out: folder.path('other') });
  expect(alerts[0].urls.map(pathOf)).toEqual(expect.arrayContaining(['/de/', '/de/a', '/de/b']));
});

test('an alert does not close because its page is cut off by another loss', async () => {
  const { openAfter } = await watched(GERMAN);
  await openAfter({ '/de/b': robotsMeta('noindex') });
  await openAfter({ '/de/': { status: 404 } });
  await openAfter({});
  expect(await openAfter({ '/de/': GERMAN['/de/'] })).toEqual(['lost-page 1']);
});
