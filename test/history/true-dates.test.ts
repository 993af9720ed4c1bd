// A date moves only when its page does.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { notify, why } from '../../src/index.ts';
import { job, pathOf, tagsIn } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, hub, prose, serve, times } from '../support/server.ts';

const dateOf = (run, path) => tagsIn(run.entry(path), 'lastmod')[0];
const datedIn = (run) => run.paths.filter((path) => dateOf(run, path));
const modified = (day) => `<meta property="article:modified_time" content="${day}">`;
const servedAt = (time) => ({ 'last-modified': new Date(time).toUTCString() });

const RESTLESS = {
  'a quotation': (n) => `<blockquote>${prose(n + 100)}</blockquote>`,
  'a sentence in the same paragraph': (n) => ` Today: ${prose(n + 100)}`,
  'one to three sentences': (n) => `<p>${times((n % 3) + 1, (k) => `${prose(n * 3 + k + 100)}.`).join(' ')}</p>`,
  'a turning list': (n) => `<ul>${times(3, (k) => `<li>Item ${'abcdefghijk'[(n * 3 + k) % 11]}`).join('')}</ul>`,
  'a shuffled list': (n) => `<ul>${times(5, (k) => `<li>Item ${'abcde'[(n + k) % 5]}`).join('')}</ul>`,
  'a tested button': (n) => `<button>${n % 2 ? 'Buy now' : 'Order today'}</button>`,
  'a banner': (n) => `<img src="/banner-${n}.png">`,
};

test.each(Object.keys(RESTLESS))(
  '%s that differs in each request is no change, and an edit beside it is one',
  async (kind) => {
    const texts = times(9, (i) => `<p>${prose(i + 20)}</p>${prose(i)}.`);
    const site = await serve(hub(9, (i) => () => texts[i] + RESTLESS[kind](site.hits(`/n/${i}`) + i)));
    const { crawl } = job(site.origin);
    await crawl();
    expect([datedIn(await crawl()), datedIn(await crawl())]).toEqual([[], []]);
    texts[3] = `<p>${prose(23)}</p>${prose(50)}.`;
    texts[5] = `${prose(5)}.`;
    expect(datedIn(await crawl())).toEqual(['/n/3', '/n/5']);
    expect((await crawl()).changes.changed).toBe(0);
  },
);

test('with only a dates file, a new title counts in the run that first finds the page to be restless', async () => {
  const titles = ['Tea', 'Coffee', 'Cocoa'];
  const site = await serve(
    hub(3, (i) => () => ({ title: titles[i], main: prose(i) + RESTLESS['a quotation'](site.seen.length) })),
  );
  const { crawl, state, folder } = job(site.origin);
  await crawl({ dates: folder.path('dates.jsonl') });
  fs.rmSync(state);
  titles[1] = 'Roasted coffee';
  expect(datedIn(await crawl({ dates: folder.path('dates.jsonl') }))).toEqual(['/n/1']);
});

test('a steady site pays at most ten requests for thirty edits', async () => {
  const site = await serve(hub(70, prose));
  const { crawl } = job(site.origin);
  await crawl();
  const usual = site.seen.splice(0).length;
  Object.assign(
    site.routes,
    hub(70, (i) => prose(i < 30 ? i + 100 : i)),
  );
  expect(datedIn(await crawl())).toHaveLength(30);
  expect(site.seen.length - usual).toBeGreaterThan(0);
  expect(site.seen.length - usual).toBeLessThanOrEqual(10);
});

test("a deploy's time dates no page, and why says so", async () => {
  const page = (i) => ({
    main: prose(i),
    headers: servedAt(i === 0 ? '2023-03-04' : Date.UTC(2024, 4, 1) + i * 2000),
    head: i === 1 ? modified('2023-02-03') : '',
  });
  const site = await serve(hub(30, page));
  const { crawl, state } = job(site.origin);
  expect(datedIn(await crawl())).toEqual(['/n/0', '/n/1']);
  site.routes['/n/3'] = { ...page(3), main: prose(77) };
  await crawl();
  await crawl();
  const sources = [];
  for (const url of ['/', '/n/0', '/n/1', '/n/2', '/n/3', '/none'])
    sources.push((await why({ state, url })).lastmodSource);
  expect(sources).toEqual(['none', 'header', 'page', 'deploy-time', 'change', null]);
});

test.each(['state', 'dates file'])(
  'with a %s, a stale copy is believed in its third run, and its noindex at once',
  async (memory) => {
    const site = await serve({ '/': a('/a', '/b'), '/a': { head: modified('2025-02-01'), main: prose(2) } });
    site.routes['/b'] = { head: modified('2025-02-01'), main: prose(3) };
    const { crawl, state, folder } = job(site.origin);
    const run = () => {
      if (memory !== 'state') fs.rmSync(state, { force: true });
      return crawl({ dates: folder.path('dates.jsonl') });
    };
    await run();
    site.routes['/a'] = { head: modified('2025-01-01'), main: prose(1) };
    site.routes['/b'] = { head: `${modified('2025-01-01')}<meta name=robots content=noindex>`, main: prose(3) };
    const runs = [await run(), await run(), await run()];
    expect(
      runs.map((result) => [result.changes.changed, dateOf(result, '/a') === '2025-02-01', result.listed]),
    ).toEqual([
      [0, true, 2],
      [0, true, 2],
      [1, false, 2],
    ]);
  },
);

test('--force that gets past a refusal does not date an earlier redesign, and the next one does', async () => {
  const site = await serve(hub(120, prose));
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(
    site.routes,
    hub(120, (i) => `${prose(i)} Share this`),
  );
  expect((await crawl()).codes).toContain('mass-change');
  for (let i = 80; i < 120; i++) site.routes[`/n/${i}`] = { status: 404 };
  expect([datedIn(await crawl({ force: true })).length, datedIn(await crawl({ force: true })).length]).toEqual([0, 80]);
});

test('a job keeps its default state when it is given the address that the site moved to', async () => {
  const folder = scratch();
  const site = await serve({ '/': { main: prose(1), headers: servedAt('2024-03-01') } });
  const run = (host) => folder.run([`http://${host}:${site.port}`, '--resolve', `${host}:127.0.0.1`, '--out', 'out']);
  await run('shop.test');
  site.routes['/'] = { main: prose(1), headers: servedAt('2025-06-01') };
  await run('www.shop.test');
  expect(folder.read('out/sitemap.xml')).toMatch(/www\.shop\.test.*\s*.*2024-03-01/);
});

test('engines hear of the new addresses after a move, and not of the old ones', async () => {
  const { origin } = await serve(hub(1));
  const { crawl, state } = job(origin);
  for (const publicUrl of ['http://shop.test', 'https://shop.test']) await crawl({ publicUrl });
  const { engines } = await notify({ state, indexnowKey: 'abcdefgh', dryRun: true });
  expect(engines[0].urls).toEqual(['https://shop.test/', 'https://shop.test/n/0']);
});

test.each([
  ['its own', (i) => `2024-05-0${i + 1}`, 4],
  ["the site's", () => '2024-05-06', 0],
])('a modified time in the footer that is %s', async (_, day, dated) => {
  const site = await serve(
    hub(4, (i) => ({ main: prose(i), footer: `<time class="modified" datetime="${day(i)}">May</time>` })),
  );
  expect(datedIn(await job(site.origin).crawl())).toHaveLength(dated);
});

test('words in noscript count only on a page that has no others', async () => {
  const routes = (n) => ({
    '/topic': { body: `<title>Mulch</title><noscript><p>${prose(n)}</p></noscript><main id=app>Loading</main>` },
    '/article': `${prose(9)}<noscript>${prose(n)}</noscript>`,
  });
  const site = await serve({ '/': a('/topic', '/article'), ...routes(1) });
  const { crawl } = job(site.origin);
  await crawl();
  Object.assign(site.routes, routes(2));
  expect(datedIn(await crawl())).toEqual(['/topic']);
});

test("a bucket's 403 means gone, and another 403 is still a fault", async () => {
  let n = 0;
  const denied = () => ({
    status: 403,
    body: `<Error><Code>AccessDenied</Code><RequestId>${'XY'.repeat(++n)}</RequestId></Error>`,
  });
  const site = await serve({ ...hub(4, prose), '*': denied });
  const { crawl, state } = job(site.origin);
  await crawl({ publicUrl: 'https://shop.test' });
  Object.assign(site.routes, { '/n/1': denied, '/n/2': { status: 403, main: 'Members only' } });
  const { paths } = await crawl({ publicUrl: 'https://shop.test' });
  const { engines } = await notify({ state, indexnowKey: 'abcdefgh', dryRun: true });
  expect([paths, engines[0].urls.map(pathOf)]).toEqual([['/', '/n/0', '/n/2', '/n/3'], ['/n/1']]);
});
