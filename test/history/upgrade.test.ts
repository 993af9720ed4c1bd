// Release 0.2 wrote the fixtures up to version 2 of the dates file. Release 0.3 wrote version 3, when the site also had a sitemap
// of its own that named /campaign and /blog/page/2/.
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { notify } from '../../src/index.ts';
import { PUBLIC } from '../support/build.ts';
import { failure, job, pathOf } from '../support/jobs.ts';
import { file, serve, times } from '../support/server.ts';
import { UPGRADED } from './upgrade-site.ts';

const fixture = (name) => fs.readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const RIGHT = ['/', '/blog/', ...times(14, (i) => `/post/${i}`)].sort();

async function upgraded(name, more = {}) {
  const site = await serve({ ...UPGRADED, ...more });
  const { crawl, folder, state } = job(site.origin);
  const dates = name.startsWith('dates') ? folder.write('dates', fixture(name)) : undefined;
  if (!dates) folder.write('state.db', gunzipSync(fixture(name)));
  return { site, folder, state, crawl: () => crawl({ publicUrl: PUBLIC, dates }) };
}

test.each(['state-3.db.gz', 'dates-1.jsonl', 'dates-2.jsonl'])(
  'after %s, the pages that new defaults leave out refuse no run, raise no alert and are not announced',
  async (name) => {
    // The run that wrote version 1 was a first one, and had no date for the home page.
    const old = String(fixture('sitemap-unmarked.xml')).replace(
      name === 'dates-1.jsonl' ? /<lastmod>2027.*/ : /^$/,
      '',
    );
    const { crawl, folder, state } = await upgraded(name, { '/sitemap.xml': file(old, 'application/xml') });
    folder.write('out/sitemap.xml', old);
    const first = await crawl();
    expect([first.paths, first.changes, first.alerts]).toEqual([RIGHT, { added: 0, changed: 0, removed: 18 }, []]);
    expect(first.each((row) => row.lastmod)['/post/3']).toBe('2024-05-13T10:00:00Z');
    const { engines } = await notify({ state, indexnowKey: 'abcdefgh', dryRun: true });
    expect(engines[0].urls.map(pathOf).filter((path) => path !== '/old' && path !== '/')).toEqual([]);
    // The site still serves the old file, which has no mark.
    if (name.startsWith('state')) expect((await crawl()).xml).toBe(first.xml);
  },
);

test('an upgrade does not excuse pages that turned into a sign-in form', async () => {
  const form = (i) => ({ title: `Sign in for ${'abcd'[i]}`, main: '<form><input type=password></form>' });
  const lost = times(10, (i) => [`/post/${i + 4}`, i < 4 ? form(i) : { status: 404 }]);
  const { crawl } = await upgraded('state-3.db.gz', Object.fromEntries(lost));
  expect((await failure(crawl())).code).toBe('too-few-pages');
});

test('version 3 of the dates file remembers the sitemap that the site had', async () => {
  const { crawl } = await upgraded('dates-3.jsonl', { '/campaign': '' });
  const { paths, changes } = await crawl();
  expect([paths, changes]).toEqual([
    [...RIGHT, '/blog/page/2/', '/campaign'].sort(),
    { added: 0, changed: 0, removed: 0 },
  ]);
});

test('with only a dates file, the old sitemap is still ours in a second run before the deploy', async () => {
  const { crawl, state } = await upgraded('dates-2.jsonl', { '/sitemap.xml': file(fixture('sitemap-unmarked.xml')) });
  await crawl();
  fs.rmSync(state);
  expect((await crawl()).paths).toEqual(RIGHT);
});
