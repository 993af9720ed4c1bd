import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { type BuildOptions, build } from '../../src/index.ts';
import { failure, job, pathOf, tagsIn } from '../support/jobs.ts';
import { BIN, scratch } from '../support/scratch.ts';
import { a, hub, serve, times } from '../support/server.ts';

const urls = (n: number, name = 'a') => times(n, (i) => `https://shop.test/${name}/${i}`);
function output() {
  const folder = scratch();
  const snapshot = () => Object.fromEntries(folder.list('out').map((name) => [name, folder.read(`out/${name}`)]));
  return {
    ...folder,
    snapshot,
    build: (input: BuildOptions['input'], options: BuildOptions = {}) =>
      build({ input, out: folder.path('out'), maxUrls: 10, ...options }),
  };
}

test('an unchanged file is left alone, a changed one keeps its mode, and only our old parts go', async () => {
  const { build, path, list, write } = output();
  await build(urls(35));
  for (const name of ['sitemap-blog.xml', 'sitemap-01.xml', 'other-3.xml']) write(`out/${name}`, 'not ours');
  fs.chmodSync(path('out/sitemap-2.xml'), 0o640);
  const { ino } = fs.statSync(path('out/sitemap-1.xml'));
  await build(urls(15), { force: true });
  expect(list('out')).toEqual([
    'other-3.xml',
    'sitemap-01.xml',
    'sitemap-1.xml',
    'sitemap-2.xml',
    'sitemap-blog.xml',
    'sitemap.xml',
  ]);
  expect([fs.statSync(path('out/sitemap-1.xml')).ino, fs.statSync(path('out/sitemap-2.xml')).mode & 0o777]).toEqual([
    ino,
    0o640,
  ]);
});

test('a sitemap in another format is reported, and keeps the parts that it names', async () => {
  const { build, list } = output();
  await build(urls(15));
  expect((await build(urls(9), { gzip: true })).warnings).toMatchObject([{ code: 'stale-sitemap' }]);
  expect(list('out')).toEqual(['sitemap-1.xml', 'sitemap-2.xml', 'sitemap.xml', 'sitemap.xml.gz']);
});

test('an input that fails halfway changes nothing', async () => {
  const { build, snapshot } = output();
  await build(urls(25));
  const before = snapshot();
  async function* breaking() {
    yield `${urls(900, 'b').join('\n')}\n`;
    throw new Error('the pipe broke');
  }
  expect([(await failure(build(breaking()))).message, snapshot()]).toEqual(['the pipe broke', before]);
});

test('a disk with no room leaves the old files whole', async () => {
  const { build, snapshot, dir } = output();
  await build(urls(25));
  const before = snapshot();
  const input = [...urls(10, 'b'), ...urls(10, 'b'.repeat(1900))].join('\n');
  const run = spawnSync(
    'sh',
    ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, BIN, 'build', '--out', 'out', '--max-urls', '10'],
    { cwd: dir, input, encoding: 'utf8' },
  );
  expect([run.status, run.stderr, snapshot()]).toEqual([
    1,
    expect.stringMatching(/^error: Cannot write out.sitemap-2\.xml/),
    before,
  ]);
});

test("a killed run's files are cleared by the next, and a live run's are not", async () => {
  const { build, write, list } = output();
  const dead = spawnSync(process.execPath, ['-e', '0']).pid;
  const names = [dead, process.ppid].map((pid) => `.sitemap-1.xml.0.sitemapsmith-${pid}-ab.tmp`);
  for (const name of names) write(`out/${name}`, 'half');
  await build(urls(1));
  expect(list('out')).toEqual([names[1], 'sitemap.xml']);
});

test('an output that cannot be written is found before any request', async () => {
  const site = await serve(hub(1));
  const { crawl, folder } = job(site.origin);
  expect([(await failure(crawl({ out: `${folder.write('file', '')}/out` }))).code, site.seen]).toEqual([
    'unwritable',
    [],
  ]);
});

test('a drop is refused when it is over the percentage and at least ten URLs, also without the state', async () => {
  const site = await serve(hub(59));
  const { crawl, folder } = job(site.origin);
  const keep = (n: number, options = {}) => {
    site.routes['/'] = a(times(n - 1, (i) => `/n/${i}`));
    return crawl({ gzip: true, maxUrls: 25, ...options }).then(
      ({ listed }) => listed,
      ({ code }) => code,
    );
  };
  expect([
    await keep(60),
    await keep(47),
    await keep(47, { state: folder.path('new.db') }),
    await keep(48),
    await keep(20, { maxDrop: 60 }),
    await keep(11),
    await keep(1, { force: true }),
  ]).toEqual([60, 'too-few-pages', 'too-few-pages', 48, 20, 11, 1]);
});

test("another job's numbered file stays, a symlinked sitemap is written through, and another site's needs force", async () => {
  const { build, path, list, write, read } = output();
  await build(['https://other.test/']);
  write('out/sitemap-2025.xml', 'not ours');
  fs.renameSync(path('out/sitemap.xml'), path('served.xml'));
  fs.symlinkSync(path('served.xml'), path('out/sitemap.xml'));
  expect((await failure(build(urls(2)))).code).toBe('other-site');
  await build(urls(2), { force: true });
  expect([list('out'), read('served.xml')]).toEqual([
    ['sitemap-2025.xml', 'sitemap.xml'],
    expect.stringContaining('shop.test/a/1'),
  ]);
});

test('builds that run at once leave an index whose parts are all there', async () => {
  const { run, list, read } = output();
  await Promise.all(
    [400, 15, 250].map((n) =>
      run(['build', '--out', 'out', '--max-urls', 10, '--force'], { input: urls(n).join('\n') }),
    ),
  );
  const named = tagsIn(read('out/sitemap.xml'), 'loc').map((url) => url.split('/').at(-1));
  expect(list('out')).toEqual([...named, 'sitemap.xml'].sort());
});

test("--add-sitemap names another program's file after our parts, and no later run removes it", async () => {
  const { build, write, list, read } = output();
  write('out/sitemap-blog.xml', 'theirs');
  await build(urls(2), { addSitemap: 'https://shop.test/sitemap-blog.xml' });
  expect(tagsIn(read('out/sitemap.xml'), 'loc').map(pathOf)).toEqual(['/sitemap-1.xml', '/sitemap-blog.xml']);
  await build(urls(2));
  expect(list('out')).toEqual(['sitemap-blog.xml', 'sitemap.xml']);
});

const handWritten = (...names) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${names.map((name) => `  <sitemap>\n    <loc>https://shop.test/${name}</loc>\n  </sitemap>\n`).join('')}</sitemapindex>\n`;

test("another's index loses no part, and only the parts that it names are overwritten", async () => {
  const { build, write, list, snapshot } = output();
  for (const name of ['sitemap-1.xml', 'sitemap-2.xml', 'sitemap-forum.xml', 'sitemap-news.xml'])
    write(`out/${name}`, 'theirs');
  write('out/sitemap.xml', handWritten('sitemap-1.xml', 'forum/sitemap-2.xml', 'sitemap-forum.xml'));
  const before = snapshot();
  expect(await failure(build(urls(15), { force: true }))).toMatchObject({
    code: 'other-file',
    message: expect.stringMatching(/sitemap-2.xml.*"name"/),
  });
  expect(snapshot()).toEqual(before);
  await build(urls(5), { addSitemap: 'https://shop.test/more.xml' });
  expect([list('out'), snapshot()['sitemap-1.xml']]).toEqual([Object.keys(before), expect.stringContaining('/a/1')]);
});

test('the text parts of our index are removed, and a folder in the way names --name', async () => {
  const { build, list, write } = output();
  await build(urls(21), { format: 'txt' });
  await build(urls(20), { format: 'txt' });
  expect(list('out')).toEqual(['sitemap-1.txt', 'sitemap-2.txt', 'sitemap.xml']);
  write('out/pages.xml/index.html', '');
  expect((await failure(build(urls(1), { name: 'pages' }))).message).toMatch(/is a folder.*"name"/);
});

test('build refuses a list that shrinks, or of which most lines are unusable, unless it is told', async () => {
  const { build } = output();
  const junk = times(6, (i) => `ftp://shop.test/${i}`);
  expect((await failure(build([...urls(4), ...junk]))).code).toBe('unreadable-list');
  expect((await build([...urls(6), ...urls(6), ...junk])).listed).toBe(6);
  expect((await failure(build(urls(2)))).code).toBe('too-few-pages');
  expect((await build(urls(2), { maxDrop: 70 })).listed).toBe(2);
});

test('build writes over no file that it has read, under whichever name', async () => {
  const { build, path, snapshot } = output();
  await build(urls(15));
  fs.symlinkSync(path('out/sitemap.xml'), path('out/link.xml'));
  fs.copyFileSync(path('out/sitemap.xml'), path('out/copy.xml'));
  const before = snapshot();
  for (const name of ['sitemap.xml', 'link.xml', 'copy.xml'])
    expect((await failure(build(undefined, { file: path(`out/${name}`), force: true }))).code).toBe('other-file');
  expect(snapshot()).toEqual(before);
});
