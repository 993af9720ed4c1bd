import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crawled, failure, job, pathOf } from '../support/jobs.ts';
import { a, hub, movedTo, serve } from '../support/server.ts';
import { html, shop, WALLS } from '../support/shop.ts';

// A challenge is answered by slowing down, so those walls stand for only the last few requests here.
test.each(Object.keys(WALLS))(
  'behind %s at any request, a run is right, warns, or leaves the files alone',
  async (name) => {
    const from = name.includes('challenge')
      ? fc.integer({ min: 118, max: 125 })
      : fc.oneof(fc.integer({ min: 2, max: 125 }), fc.constantFrom(2, 124, name === 'plain text' ? 124 : 125));
    await fc.assert(
      fc.asyncProperty(from, fc.boolean(), async (start, isLater) => {
        const { site, folder, crawl } = shop();
        const before = isLater ? (await crawl()).xml : undefined;
        Object.assign(site, { wall: WALLS[name], from: start });
        const result = await crawl().catch((error) => error);
        if (result instanceof Error)
          expect([result.code, folder.exists('out/sitemap.xml') ? folder.read('out/sitemap.xml') : undefined]).toEqual([
            expect.stringMatching(isLater ? /^outage|^too-few-pages/ : /^outage/),
            before,
          ]);
        else if (isLater) expect(result.xml).toBe(before);
        else expect(result.warnings.map(({ message }) => message).join()).toMatch(/could not be read, such as https/);
        site.wall = undefined;
        expect((await crawl()).listed).toBe(125);
      }),
      { seed: 12, numRuns: 6, endOnFailure: true },
    );
  },
);

test.each(['a sign-in page', 'maintenance', '403'])('%s that came and went is asked for again', async (name) => {
  const { site, crawl } = shop();
  Object.assign(site, { wall: WALLS[name], from: 30, until: 45 });
  expect(await crawl()).toMatchObject({ listed: 125, leftOut: {}, codes: [] });
});

test('a resumed run asks again for what came before the outage, and --force goes on through one', async () => {
  const { site, crawl } = shop();
  Object.assign(site, { wall: (path, n) => WALLS[n < 60 ? 'maintenance' : '503'](path, n), from: 30 });
  expect((await failure(crawl())).message).toMatch(/^\d+ pages in a row failed \(503/);
  site.wall = undefined;
  expect((await crawl()).leftOut).toEqual({});
  Object.assign(site, { wall: WALLS['a sign-in page'], requests: 0, from: 61 });
  expect(await crawl({ force: true })).toMatchObject({ listed: 125, codes: ['pages-replaced'] });
});

test.each([
  ['closed', movedTo('/login', 302)],
  ['forbidden', { status: 403 }],
  ['broken', { status: 500 }],
])('a %s section is no wall, and its pages have their grace if they were listed', async (_, answer) => {
  let isOpen = false;
  const site = await serve({ ...hub(400, (i) => () => (i < 345 || isOpen ? '' : answer)), '/login': '' });
  const { crawl } = job(site.origin);
  expect((await crawl()).paths.filter((path) => path !== '/login')).toHaveLength(346);
  isOpen = true;
  await crawl();
  isOpen = false;
  expect(await crawl()).toMatchObject({ listed: 401, changes: { removed: 0 } });
});

test('a section that is deleted is no outage, and pages that become one are in doubt', async () => {
  const site = await serve(hub(100));
  const { crawl } = job(site.origin);
  await crawl();
  for (let i = 0; i < 75; i++) site.routes[`/n/${i}`] = i < 60 ? { status: 410 } : movedTo('/n/99');
  expect(await crawl({ maxDrop: 100 })).toMatchObject({ listed: 41, codes: ['pages-replaced'] });
});

test.each([
  { status: 403, headers: { 'cf-mitigated': 'challenge' } },
  { status: 200, headers: { 'x-vercel-mitigated': 'challenge' } },
  { status: 202 },
  { status: 430 },
])('%j costs a listed page nothing, and the warning says how to get through', async (answer) => {
  const site = await serve(hub(2));
  const { crawl } = job(site.origin);
  await crawl();
  site.routes['/n/1'] = answer;
  const { listed, warnings } = await crawl();
  expect([listed, warnings.find(({ code }) => code === 'bot-challenge')?.message]).toEqual([
    3,
    expect.stringMatching(/\/n\/1.*--header/),
  ]);
});

test("a guard's mark on the site's own answers is no challenge, and a challenge for robots.txt is reported", async () => {
  const { verdicts, warnings } = await crawled({
    '/robots.txt': { status: 403, title: 'Just a moment...' },
    '/': a('/gone', '/a'),
    '/a': { title: 'Just a moment with our founder', main: a('/') },
    '/gone': { status: 404, headers: { 'x-datadome': 'protected' } },
  });
  expect(verdicts).toEqual({ '/': 'listed', '/a': 'listed', '/gone': 'http-error' });
  expect(warnings).toEqual([{ code: 'bot-challenge', message: expect.stringContaining('robots.txt') }]);
});

test.each(['503', 'maintenance', 'maintenance with a request id of letters', 'a sign-in page'])(
  'a site of three pages that is wholly behind %s is an outage',
  async (name) => {
    let wall = (_path: string, _n: number) => undefined;
    let requests = 0;
    const fetch = ({ url }: Request) => {
      const path = pathOf(url);
      if (path.startsWith('/login')) return html('Sign in');
      if (!['/', '/tea', '/cups'].includes(path)) return html('Not found', '', { status: 404 });
      return wall(path, ++requests) ?? html(`All about ${path.slice(1)}`, a('/tea', '/cups'));
    };
    const { crawl } = job('https://shop.test');
    await crawl({ fetch });
    wall = WALLS[name];
    expect(await failure(crawl({ fetch }))).toMatchObject({
      code: 'outage',
      message: expect.stringMatching(/^No page answers well/),
    });
  },
);
