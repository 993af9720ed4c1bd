// Pages in doubt: a passing fault costs no page, and an honest change is published without a person.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failure, job, pathOf } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, hub, movedTo, serve, times } from '../support/server.ts';
import { html, shop, to, WALLS } from '../support/shop.ts';

const ALL = ['/', ...times(6, (s) => [`/${s}/`, ...times(30, (i) => `/${s}/${i}`)]).flat()].sort();
const isItem = (path: string) => /^\/\d\/\d+$/.test(path);
const moved = (location: string) => new Response(null, { status: 301, headers: { location } });

/** Each gives the site's answers for a section, and the paths that are listed in the end. */
const HONEST = {
  retitling: () => [(path, links) => (ALL.includes(path) ? html(`At ${path} | NewCo`, links) : undefined), ALL],
  'selling out': () => [(path) => (isItem(path) ? html(`At ${path}`, 'Sold out') : undefined), ALL],
  'retiring a section': (s) => [
    (path) => (path.startsWith(`/${s}/`) ? moved('/') : undefined),
    ALL.filter((path) => !path.startsWith(`/${s}/`)),
  ],
  'closing a section': (s) => [
    (path) => (path.startsWith(`/${s}/`) && isItem(path) ? html('No', '', { status: 403 }) : undefined),
    ALL.filter((path) => !(path.startsWith(`/${s}/`) && isItem(path))),
  ],
  'moving URLs': (s) => [
    (path) =>
      path.startsWith('/item?')
        ? html(`Item ${path.slice(9)}`)
        : path.startsWith(`/${s}/`) && isItem(path)
          ? to(`/item?id=${path.slice(3)}`)
          : undefined,
    ALL.map((path) => (path.startsWith(`/${s}/`) && isItem(path) ? `/item?id=${path.slice(3)}` : path)).sort(),
  ],
};

test.each(Object.keys(HONEST))('%s is published by the third run that asks for its pages', async (name) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(5), fc.boolean(), async (section, isSampled) => {
      const revisit = isSampled ? 70 : undefined;
      const { site, crawl } = shop(6);
      await crawl({ revisit });
      const [edit, expected] = HONEST[name](section);
      site.edit = edit;
      // Under --revisit 70, every page is asked for within two runs.
      for (let run = 1; run < (revisit ? 4 : 3); run++) await crawl({ revisit });
      expect((await crawl({ revisit })).paths.sort()).toEqual(expected);
    }),
    {
      seed: 20,
      numRuns: 3,
      examples: [
        [0, false],
        [3, true],
      ],
      endOnFailure: true,
    },
  );
});

test('a fault that passes within a run or two costs no page, with and without --revisit', async () => {
  const wall = fc.constantFrom(...Object.keys(WALLS).filter((name) => !name.includes('challenge')));
  const section = fc.option(fc.nat(5), { freq: 2 });
  await fc.assert(
    fc.asyncProperty(
      wall,
      section,
      fc.integer({ min: 1, max: 60 }),
      fc.integer({ min: 12, max: 200 }),
      fc.constantFrom(undefined, 40),
      async (name, s, from, length, revisit) => {
        const { site, folder, crawl } = shop(6);
        const { xml } = await crawl({ revisit });
        let n = 0;
        if (s === null) Object.assign(site, { wall: WALLS[name], from, until: from + length });
        else site.edit = (path) => (path.startsWith(`/${s}/`) ? WALLS[name](path, ++n) : undefined);
        await crawl({ revisit }).catch(({ code }) => expect(code).toMatch(/^outage|^too-few-pages|^redirected-away/));
        expect(folder.read('out/sitemap.xml')).toBe(xml);
        Object.assign(site, { wall: undefined, edit: undefined });
        expect((await crawl({ revisit }).catch(() => crawl({ revisit }))).xml).toBe(xml);
      },
    ),
    { seed: 20, numRuns: 14, endOnFailure: true },
  );
});

test('pages with a request id and words of their own are not one thing', async () => {
  let [stock, requests] = ['In stock', 0];
  const site = await serve(
    hub(15, (i) => () => ({
      title: `Bearing SKF-${6000 + i}`,
      main: `${stock} since Monday. Reference r${++requests}`,
    })),
  );
  const { crawl } = job(site.origin);
  await crawl();
  stock = 'Sold out';
  expect(await crawl()).toMatchObject({ codes: [], changes: { changed: 15 } });
});

test('too many pages in doubt stop the run at once and are named, and one --force settles them', async () => {
  const { site, crawl } = shop(8);
  await crawl();
  let asked = 0;
  site.edit = (path) =>
    isItem(path) && path >= '/2' && ++asked ? to(`/login?next=${encodeURIComponent(path)}`) : undefined;
  expect((await failure(crawl())).message).toMatch(/newly in doubt.*30 under \/2\/ redirect to \/login/);
  expect(asked).toBeLessThan(100);
  const runs = [await crawl({ force: true }), await crawl(), await crawl()];
  expect(runs.map(({ listed }) => listed)).toEqual([249, 249, 69]);
});

test('--dates alone keeps the grace, and what --force has accepted', async () => {
  const site = await serve(hub(70));
  const dates = scratch().path('dates.jsonl');
  const inCleanCheckout = (force = false) => job(site.origin).crawl({ dates, force });
  await inCleanCheckout();
  for (let i = 0; i < 55; i++) site.routes[`/n/${i}`] = { status: 403 };
  expect((await failure(inCleanCheckout())).code).toBe('too-few-pages');
  const runs = [await inCleanCheckout(true), await inCleanCheckout(), await inCleanCheckout()];
  expect(runs.map(({ listed }) => listed)).toEqual([71, 71, 16]);
});

test('a refusal names the lost pages by section and cause', async () => {
  const { site, crawl } = shop();
  await crawl();
  site.edit = (path) => {
    if (path === '/') return html('At /', a('/0/', '/1/', '/2/'));
    return /^\/2\/\d$/.test(path) ? html('Gone', '', { status: 404 }) : undefined;
  };
  expect((await failure(crawl())).message).toContain(
    '31 under /3/ lost their links, 10 under /2/ answer 404 Not Found.',
  );
});

test('a sample that shows a site-wide noindex, or a new template, makes the run ask for every page', async () => {
  const { site, crawl } = shop(6);
  await crawl({ revisit: 15 });
  site.edit = (path) => (isItem(path) ? html(`At ${path}`, '', {}, '<meta name=robots content=noindex>') : undefined);
  expect((await failure(crawl({ revisit: 15 }))).message).toMatch(/from 187 to 7 URLs/);
  site.edit = (path) => (isItem(path) ? html(`At ${path}`, 'Share this') : undefined);
  expect(await crawl({ revisit: 15 })).toMatchObject({
    codes: ['mass-change'],
    carriedOver: { urls: 0 },
    changes: { changed: 0 },
  });
});

test.each([{ keepUnlinked: true }, { revisit: 50 }])(
  'a trap does not grow from run to run under %j',
  async (options) => {
    let today = 5000;
    const fetch = ({ url }: Request) => {
      const month = Number(/^\/cal\?m=(\d+)$/.exec(pathOf(url))?.[1]);
      if (pathOf(url) === '/') return html('Home', a(`/cal?m=${today}`));
      return month
        ? html('Calendar', `No events in ${month} ${a(`/cal?m=${month - 1}`)}`)
        : html('No', '', { status: 404 });
    };
    const { crawl } = job('https://shop.test');
    const sizes = [];
    for (; today < 5009; today += 3) sizes.push((await crawl({ fetch, ...options })).listed);
    expect(sizes).toEqual([sizes[0], sizes[0], sizes[0]]);
  },
);

test('pages that each move to a query that holds their old path are not one thing', async () => {
  const part = (i: number) => ({ title: `Bearing SKF-${6000 + i}` });
  const site = await serve(hub(12, part));
  const { crawl } = job(site.origin);
  await crawl();
  for (let i = 0; i < 12; i++)
    Object.assign(site.routes, { [`/n/${i}`]: movedTo(`/view?at=/n/${i}`), [`/view?at=/n/${i}`]: part(i) });
  expect(await crawl()).toMatchObject({ codes: [], changes: { added: 12, removed: 12 } });
});

test('a page that joins a retired group in the run that drops it goes with it', async () => {
  const site = await serve({ ...hub(60), '/n/0': a('/behind'), '/behind': '' });
  const { crawl } = job(site.origin);
  await crawl();
  for (let i = 0; i < 10; i++) site.routes[`/n/${i}`] = movedTo('/');
  await crawl();
  await crawl();
  site.routes['/behind'] = movedTo('/');
  expect((await crawl()).listed).toBe(51);
});

test.each([
  ['a new title', (path, links) => (ALL.includes(path) ? html(`New: ${path}`, links) : undefined), 187],
  ['a section deleted', (path) => (/^\/5\/\d/.test(path) ? html('Gone', '', { status: 404 }) : undefined), 157],
  ['its noindex taken off', () => undefined, 187],
])('a run that resumes after a repair with %s is right at the first try', async (_, repair, listed) => {
  const { site, crawl } = shop(6);
  await crawl();
  site.edit = (path) =>
    /^\/0\/\d$/.test(path) ? html(`At ${path}`, '', {}, '<meta name=robots content=noindex>') : undefined;
  Object.assign(site, { wall: WALLS[503], from: 120 });
  await failure(crawl());
  Object.assign(site, { wall: undefined, edit: repair });
  expect((await crawl()).listed).toBe(listed);
});
