import { expect, test } from 'vitest';
import { init } from '../../src/index.ts';
import { built, PUBLIC, page } from '../support/build.ts';
import { failure, job } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, file, hub, robotsMeta, serve, sitemapOf, times } from '../support/server.ts';
import { html } from '../support/shop.ts';

const CONFIG = 'sitemapsmith.config.json';
const ITEMS = times(9, (i) => `/item/${i}`);
const list = (paths) => ({
  title: 'Shop',
  main: `${a(times(4, (i) => `/shop?sort=${'abcd'[i]}`))}<ul>${paths.map((path) => `<li>${a(`${path}?ref=shop`)} ${path}`).join('')}</ul>`,
});
const SHOP = {
  '/': a('/shop', '/broken/1', '/broken/2', '/broken/3'),
  '/shop': list(ITEMS),
  ...Object.fromEntries(times(4, (i) => [`/shop?sort=${'abcd'[i]}`, list(ITEMS.slice(i + 1))])),
  ...Object.fromEntries(ITEMS.flatMap((path) => [path, `${path}?ref=shop`].map((url) => [url, { title: path }]))),
  '/campaign': '',
  '/sitemap.xml': sitemapOf('/', '/campaign', '/gone'),
};
const initIn = (site, options = {}, folder = scratch()) =>
  init({ site, config: folder.path(CONFIG), out: folder.path('out'), retries: 0, ...options });

test('init finds the settings, says why, leaves only the config, and the command alone then writes the sitemap', async () => {
  const [{ origin }, folder] = [await serve(SHOP), scratch()];
  const flags = [
    '--out',
    'out',
    '--max-urls',
    '1,000',
    '--timeout',
    '9s',
    '--force',
    '--auth',
    'me:s3cret',
    '--exclude',
    '/admin',
  ];
  const { stdout } = await folder.run(['init', origin.replace('//', '//me:s3cret@'), ...flags]);
  expect([folder.list('.'), JSON.parse(folder.read(CONFIG))]).toEqual([
    [CONFIG],
    {
      $schema: expect.any(String),
      site: `${origin}/`,
      out: 'out',
      maxUrls: 1000,
      timeout: '9s',
      lean: true,
      seeds: [`${origin}/sitemap.xml`],
      stripParam: ['ref'],
      exclude: ['/admin', '/*?sort='],
    },
  ]);
  expect(stdout).toMatch(
    /lean: leaves out 4 variants.*will list 12 URLs.*adds 10.*1 as http-error.*SITEMAPSMITH_AUTH/s,
  );
  expect((await folder.run([])).stdout).toContain('Listed 12 URLs');
});

test('a config that is there is left alone', async () => {
  const [{ origin }, folder] = [await serve(SHOP), scratch()];
  folder.write(CONFIG, '{ "lean": false }');
  const { stdout } = await folder.run(['init', origin]);
  const added = JSON.parse(stdout.slice(stdout.indexOf('{')));
  expect([folder.read(CONFIG), added.lean, added.stripParam]).toEqual(['{ "lean": false }', undefined, ['ref']]);
});

test('later crawls take the answers of the first', async () => {
  const site = await serve({ ...hub(5), '/sitemap.xml': sitemapOf('/n/1') });
  expect((await initIn(site.origin)).options.seeds).toHaveLength(1);
  expect(site.hits('/n/1')).toBe(1);
});

test('a sitemap that this job wrote is no seed, and one at its address that it did not write is advised', async () => {
  const site = await serve({
    ...hub(2),
    '/robots.txt': file('Sitemap: {origin}/sitemap.xml'),
    '/sitemap.xml': sitemapOf('/'),
  });
  const { crawl, folder } = job(site.origin);
  const { xml, warnings } = await crawl();
  expect(warnings).toMatchObject([{ code: 'existing-sitemap', options: { seeds: [`${site.origin}/sitemap.xml`] } }]);
  site.routes['/sitemap.xml'] = file(xml, 'application/xml');
  expect((await initIn(site.origin, {}, folder)).options.seeds).toBeUndefined();
  for (const main of ['Edited', 'Edited again']) {
    site.routes['/n/1'] = main;
    expect((await crawl()).codes).toEqual([]);
  }
});

test('a large site is judged from a sample, which proves no exclusion', async () => {
  let requests = 0;
  const fetch = ({ url }) => {
    requests++;
    const n = Number(/\/n\/(\d+)/.exec(url)?.[1] ?? (url === `${PUBLIC}/` ? 0 : Number.NaN));
    const links = a(
      times(10, (i) => `/n/${n * 10 + i + 1}`),
      n < 20 ? [`/n/${n}?print=1`] : [],
    );
    return Number.isNaN(n) ? html('None', '', { status: 404 }) : html(`Page ${n}`, links);
  };
  const { isSample, options } = await initIn(PUBLIC, { fetch });
  expect([isSample, options.exclude, options.stripParam, requests < 2100]).toEqual([true, undefined, undefined, true]);
});

test('a rate limit gives a rate', async () => {
  let requests = 0;
  const site = await serve(hub(8, () => () => (++requests === 3 ? { status: 429 } : '')));
  expect(await initIn(site.origin, { retries: 1 })).toMatchObject({ listed: 9, options: { rate: expect.any(Number) } });
});

test('a staging host is told its flags, and no config is written', async () => {
  const [{ origin }, folder] = [await serve({ '/': robotsMeta('noindex') }), scratch()];
  expect([(await failure(initIn(origin, {}, folder))).message, folder.list('.')]).toEqual([
    expect.stringContaining('ignoreNoindex'),
    [],
  ]);
});

test("a folder gets its dates, its unlinked files and the project's host", async () => {
  const { folder } = built({ 'index.html': page('Home', a('/a.html')), 'a.html': page('A'), 'b.html': page('B') });
  folder.write('wrangler.toml', '');
  const { stdout } = await folder.run(['init', './dist', '--public-url', PUBLIC, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    listed: 3,
    options: { hosting: 'cloudflare', allFiles: true, dates: 'sitemap-dates.jsonl' },
  });
  expect(folder.list('dist')).toEqual(['a.html', 'b.html', 'index.html']);
});

test('a parameter that gives further links is not stripped, one 503 is no rate limit, and a token is not written', async () => {
  let requests = 0;
  const withMenu = times(3, (i) => [`/n/${i}?menu=all`, { title: `At /n/${i}`, footer: a(`/more/${i}`) }]);
  const home = a(withMenu.map(([path]) => path));
  const site = await serve({
    ...hub(3),
    ...Object.fromEntries(withMenu),
    '/?token=s3cret': home,
    '/more/0': () => (requests++ ? '' : { status: 503 }),
  });
  const { options, secrets } = await initIn(`${site.origin}/?token=s3cret`, { retries: 1 });
  expect([Object.keys(options), secrets]).toEqual([['retries', 'out'], ['site']]);
});
