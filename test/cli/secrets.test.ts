import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PUBLIC, page } from '../support/build.ts';
import { pathOf, tagsIn } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, hub, movedTo, robotsMeta, serve, sitemapOf } from '../support/server.ts';

const filesIn = (folder, name = '.') =>
  fs
    .readdirSync(folder.path(name), { recursive: true })
    .filter((file) => fs.statSync(folder.path(`${name}/${file}`)).isFile())
    .sort();

test("a config's credentials go to its site alone, and to any where it names none", async () => {
  const [mine, other, folder] = [
    await serve(hub(1)),
    await serve({ ...hub(1), '/sitemap.xml': sitemapOf('/') }),
    scratch(),
  ];
  const signedIn = ({ seen }) => seen.some(({ headers }) => headers.authorization || headers['x-pass']);
  const secrets = { auth: 'ci:word', header: 'X-Pass: word' };
  for (const config of [{ site: mine.origin }, { sites: [mine.origin] }]) {
    folder.write('sitemapsmith.config.json', JSON.stringify({ ...config, ...secrets }));
    for (const args of [
      ['audit', mine.origin],
      ['audit', other.origin],
      ['validate', `${other.origin}/sitemap.xml`],
    ])
      await folder.run(args);
  }
  expect([signedIn(mine), other.seen.length > 0, signedIn(other)]).toEqual([true, true, false]);
  folder.write('sitemapsmith.config.json', JSON.stringify(secrets));
  await folder.run(['audit', other.origin]);
  expect(signedIn(other)).toBe(true);
});

const TOKEN = 'previewToken=s3cret-w0rd';
const PAGES = {
  '/': `${a(`/a?${TOKEN}`, `/in?next=${encodeURIComponent(`/?${TOKEN}`)}`, '/?author=me')} You are s3cret-w0rd`,
  '/a': '',
  '/?author=me': '',
};
test.each([
  [
    'on every page',
    ({ url }) =>
      url.includes(TOKEN) ? (PAGES[url.replace(/.previewToken.*/, '')] ?? { status: 404 }) : { status: 401 },
  ],
  [
    'once, for a cookie',
    ({ url, headers }) => {
      const plain = url.replace(/.previewToken=s3cret-w0rd$/, '');
      if (plain !== url) return { ...movedTo(plain, 302), headers: { location: plain, 'set-cookie': 'in=1' } };
      return headers.cookie ? (PAGES[url] ?? { status: 404 }) : { status: 403 };
    },
  ],
])('a token in the start URL that is wanted %s is sent, and written nowhere', async (_, answer) => {
  const [site, folder] = [await serve({ '*': answer }), scratch()];
  const flags = ['--dates', 'dates', '--pages', 'pages.csv', '--report', 'report.json', '--verbose'];
  const { stdout, stderr } = await folder.run([`${site.origin}/?${TOKEN}`, ...flags]);
  expect(tagsIn(folder.read('sitemap.xml'), 'loc').map(pathOf)).toEqual(['/', '/?author=me', '/a']);
  expect([stdout, stderr, ...filesIn(folder).map(folder.read)].filter((text) => text.includes('s3cret'))).toEqual([]);
});

test('the state folder is private, and leaves a folder that comes to be published', async () => {
  const [site, folder, home] = [await serve(hub(1)), scratch(), scratch()];
  const run = (...args) => folder.run(args, { env: { XDG_STATE_HOME: home.dir } });
  await run(site.origin);
  expect([fs.statSync(folder.path('.sitemapsmith')).mode & 0o077, folder.read('.sitemapsmith/.gitignore')]).toEqual([
    0,
    '*\n',
  ]);
  folder.write('index.html', page('Home'));
  site.routes['/n/0'] = 'Edited';
  const { changes, warnings } = JSON.parse((await run(site.origin, '--json')).stdout);
  expect([changes.changed, warnings, filesIn(folder)]).toEqual([1, [], ['index.html', 'sitemap.xml']]);
  expect((await run('diff')).stdout).toContain('/n/0');
  expect(await run('audit', '.', '--public-url', PUBLIC).then(() => folder.list('.'))).toEqual([
    'index.html',
    'sitemap.xml',
  ]);
});

test('alerts are printed under --quiet, also for a page that only a sitemap names, and fail a schedule', async () => {
  const site = await serve({ ...hub(2), '/one': '', '/two': '', '/sitemap.xml': sitemapOf('/one', '/two') });
  const folder = scratch();
  expect(await folder.run([site.origin, '--quiet'])).toMatchObject({ code: 0, stdout: '' });
  site.routes['/one'] = robotsMeta('noindex');
  expect(await folder.run([site.origin, '--quiet'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Alert: lost-page.*\/one\n$/s),
  });
  site.routes['/two'] = { status: 404 };
  expect(await folder.run(['schedule', site.origin, '--once', '--quiet'])).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('/two'),
  });
});
