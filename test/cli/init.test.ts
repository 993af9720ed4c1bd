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

test("init writes what it was given, compares with the site's sitemap, leaves only the config, and the command alone then writes the sitemap", async () => {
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
      exclude: ['/admin'],
    },
  ]);
  expect(stdout).toMatch(/will list 12 URLs.*adds 10.*1 as http-error.*SITEMAPSMITH_AUTH/s);
  expect((await folder.run([])).stdout).toContain('Listed 12 URLs');
});

test('a config that is there is left alone', async () => {
  const [{ origin }, folder] = [await serve(SHOP), scratch()];
  folder.write(CONFIG, '{ "lean": false }');
  const { stdout } = await folder.run(['init', origin]);
  const added = JSON.parse(stdout.slice(stdout.indexOf('{')));
  expect([folder.read(CONFIG), added]).toEqual(['{ "lean": false }', { site: origin }]);
});

test.each(['shop.json', 'shop.mjs'])(
  'init makes one crawl, and writes the file %s that --config names',
  async (name) => {
    const [site, folder] = [await serve(hub(2)), scratch()];
    await folder.run(['init', site.origin, '--config', name, '--user-agent', 'ops@shop.test']);
    expect([site.hits('/n/1'), folder.list('.')]).toEqual([1, [name]]);
    await folder.run(['--config', name]);
    expect(site.seen.at(-1).headers['user-agent']).toBe('ops@shop.test');
  },
);

test("a sitemap that this job wrote is not the site's own", async () => {
  const site = await serve(hub(2));
  const { crawl, folder, state } = job(site.origin);
  await crawl({ format: 'txt' });
  site.routes['/sitemap.xml'] = file(folder.read('out/sitemap.txt'));
  expect((await initIn(site.origin, { state }, folder)).ownSitemap).toBeNull();
  expect((await initIn(site.origin)).ownSitemap).toMatchObject({ urls: 3, added: 0 });
});

test('a large site is judged from a sample', async () => {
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
  const { isSample } = await initIn(PUBLIC, { fetch });
  expect([isSample, requests < 2100]).toEqual([true, true]);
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

test('a folder gets its dates, and nothing that would publish a draft', async () => {
  const { folder } = built({ 'index.html': page('Home', a('/a.html')), 'a.html': page('A'), 'b.html': page('B') });
  folder.write('wrangler.toml', '');
  const { stdout } = await folder.run(['init', './dist', '--public-url', PUBLIC, '--json']);
  const { listed, options } = JSON.parse(stdout);
  expect([listed, options]).toEqual([2, { site: './dist', publicUrl: PUBLIC, dates: 'sitemap-dates.jsonl' }]);
  expect(folder.list('dist')).toEqual(['a.html', 'b.html', 'index.html']);
});

test('one 503 is no rate limit, and a token is not written', async () => {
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
