import fs from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diff, why } from '../../src/index.ts';
import { harmsFrom } from '../../src/store/alerts.ts';
import { State } from '../../src/store/state.ts';
import { auditOf, job, pathOf } from '../support/jobs.ts';
import { a, canonical, file, hub, jsonLd, movedTo, robotsMeta, serve, times } from '../support/server.ts';

const brief = (events) => events.map(({ url, field, before, after }) => [pathOf(url), field, before, after]);
function setDay(day) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2026, 0, day, 12) });
  onTestFinished(() => vi.useRealTimers());
}

test('each field has its event, and a first run has none', async () => {
  const site = await serve({ ...hub(20, () => 'One two'), '/n/1': { title: 'Old', body: '<title>Old</title>Text' } });
  const { crawl, state } = job(site.origin);
  await crawl();
  expect((await diff({ state })).events).toEqual([]);
  Object.assign(site.routes, {
    '/n/0': `One two ${a('/new')}`,
    '/n/1': { body: '<title>New</title>Text' },
    '/n/2': { main: 'One two', head: `<meta name=description content=Tea>${jsonLd({ '@type': 'Product' })}` },
    '/n/3': { main: 'One two', ...canonical('/n/4') },
    '/new': '',
    '/robots.txt': file('User-agent: *\nDisallow: /admin'),
  });
  await crawl();
  const { events, changed } = await diff({ state });
  expect(brief(events)).toEqual([
    ['/n/0', 'content', 4, 5],
    ['/n/1', 'title', 'Old', 'New'],
    ['/n/2', 'description', null, 'Tea'],
    ['/n/2', 'markup', null, 'Product'],
    ['/n/3', 'verdict', 'listed', 'canonical'],
    ['/n/3', 'canonical', null, `${site.origin}/n/4`],
    ['/new', 'verdict', null, 'listed'],
    ['/robots.txt', 'rules', null, 'Disallow: /admin (for all crawlers)'],
  ]);
  expect((await diff({ state, since: '1h' })).changed).toEqual(changed);
});

test('--since gives the net change of its period, outlasts --fresh, and reaches back 400 days', async () => {
  const site = await serve(hub(20));
  const { crawl, state } = job(site.origin);
  const runOn = (day, routes) => {
    setDay(day);
    Object.assign(site.routes, routes);
    return crawl({ fresh: true });
  };
  const since = async (time) => {
    const { added, changed, removed } = await diff({ state, since: time });
    return [added, changed, removed].map((urls) => urls.map(pathOf).join());
  };
  await runOn(1, {});
  await runOn(3, { '/n/0': robotsMeta('noindex'), '/n/1': 'Edited', '/n/2': { status: 404 }, '/n/3': 'Edited' });
  await runOn(5, { '/n/1': '', '/n/2': '' });
  await runOn(7, {});
  expect(await since('2026-01-02')).toEqual(['', '/n/3', '/n/0']);
  expect(await since('3d')).toEqual(['/n/2', '/n/1', '']);
  expect(await since(new Date())).toEqual(['', '', '']);
  expect(await why({ state, url: '/n/2' })).toMatchObject({ since: '2026-01-05T12:00:00.000Z', events: { length: 2 } });
  expect((await why({ state, url: '/n/3' })).since).toBeNull();
  const harms = await State.use(state, 'read', ({ db }) => harmsFrom(db, 0));
  expect(harms.map(({ url, curedAt }) => [pathOf(url), curedAt])).toEqual([
    ['/n/0', null],
    ['/n/2', '2026-01-05T12:00:00.000Z'],
  ]);
  await runOn(404, {});
  expect(await since('2026-01-01')).toEqual(['/n/2', '/n/1', '']);
});

test('links that are new in every run leave no trace', async () => {
  let token = 0;
  const site = await serve({ '/': () => a(`/logout?token=${token}`) });
  const { crawl, state } = job(site.origin);
  for (; token < 6; token++) await crawl();
  expect((await diff({ state, since: '1d' })).events).toEqual([]);
});

test.each([
  ['a query', (n) => `/account?t=${n}`],
  ['a path', (n) => `/account/${n}`],
  ['a link that redirects with it', (n) => `/go?t=${n}`],
])('under --revisit, a token in %s leaves no trace, and a new broken link does', async (_, href) => {
  let token = 0;
  const site = await serve({
    ...hub(40, () => () => `<footer>${a(href(token++))}</footer>`),
    ...Object.fromEntries(times(300, (n) => [`/go?t=${n}`, movedTo(`/account?t=${n}`)])),
    '/robots.txt': file('User-agent: *\nDisallow: /account'),
  });
  const { crawl, state } = job(site.origin);
  for (let run = 0; run < 5; run++) await crawl({ revisit: 50 });
  site.routes['/'] = a(
    times(40, (i) => `/n/${i}`),
    '/typo',
  );
  await crawl({ revisit: 50 });
  const verdicts = (await diff({ state, since: '1d' })).events.filter(({ field }) => field === 'verdict');
  expect(brief(verdicts)).toEqual([['/typo', 'verdict', null, 'http-error']]);
});

test("the command prints fields and history, and diff passes over the audit's report key", async () => {
  const site = await serve(hub(20));
  const { crawl, state, folder } = job(site.origin);
  await crawl();
  site.routes['/n/1'] = { title: '=Tea' };
  site.routes['/n/2'] = robotsMeta('noindex');
  folder.write('sitemapsmith.config.json', JSON.stringify({ state, report: ['audit.json', 'audit.html'] }));
  const crawled = await folder.run([
    site.origin,
    '--out',
    'out',
    '--report',
    'a.json',
    '--alert-on',
    'error',
    '--quiet',
  ]);
  expect(crawled).toMatchObject({ code: 3, stdout: expect.stringMatching(/lost-page \(error\).*noindex.*\/n\/2/s) });
  const { stdout } = await folder.run(['diff'], { env: { SITEMAPSMITH_REPORT: 'other.xml' } });
  expect([stdout, folder.exists('audit.html')]).toEqual([expect.stringContaining('/n/1  (title, content)'), false]);
  expect((await folder.run(['why', '/n/2'])).stdout).toMatch(/Since: +20.*History:.*verdict: listed → noindex/s);
  await folder.run(['diff', '--report', 'changes.csv', '--report', 'changes.html']);
  expect(folder.read('changes.csv')).toMatch(/^at,url,field,before,after\n.*,title,At \/n\/1,'=Tea\n/);
  expect(folder.read('changes.html')).toContain('noindex');
});

test('an audit compares with a saved crawl, and leaves the file as it was', async () => {
  const text = times(30, () => 'tea').join(' ');
  const old = await serve(hub(3, () => text));
  const { crawl, state } = job(old.origin);
  await crawl();
  old.close();
  const { origin } = await serve({ '/': a('/n/0', '/n/1'), '/n/0': text, '/n/1': '' });
  expect((await auditOf(origin, { compare: state })).brief).toEqual(['lost-page /n/2', 'lost-content /n/1']);
  new Database(state).exec("UPDATE visits_0 SET facts = json_remove(facts, '$.outcome.content.words')").close();
  const bytes = fs.readFileSync(state);
  const { notChecked } = await auditOf(origin, { compare: state });
  expect(notChecked.filter(({ why }) => why.includes(state)).map(({ rule }) => rule)).toEqual([
    'lost-content',
    'lost-markup',
  ]);
  expect(fs.readFileSync(state).equals(bytes)).toBe(true);
});
