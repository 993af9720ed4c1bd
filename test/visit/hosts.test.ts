import { expect, test } from 'vitest';
import { built, PUBLIC, page } from '../support/build.ts';
import { pathOf } from '../support/jobs.ts';
import { a } from '../support/server.ts';

/** What each path answers, by the command, since the host's config file is in the current folder. */
async function answers(files, paths, hosting, config = {}) {
  const { folder } = built({ 'index.html': page('Home', a(paths)), ...files });
  for (const [name, text] of Object.entries(config)) folder.write(name, text);
  const flags = ['--public-url', PUBLIC, '--pages', 'p.jsonl', '--keep-duplicates', '--json'];
  const { stdout } = await folder.run(['./dist', ...flags, ...(hosting ? ['--hosting', hosting] : [])]);
  const rows = folder
    .read('p.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const brief = ({ status, reason, detail }) =>
    reason === 'redirect' ? `${status} ${detail.replace(PUBLIC, '')}` : reason === 'noindex' ? reason : status;
  return {
    each: paths.map((path) => brief(rows.find(({ url }) => pathOf(url) === path))),
    skipped: JSON.parse(stdout)
      .warnings.filter(({ code }) => code === 'rule-skipped')
      .map(({ message }) => message),
  };
}

const FILES = { 'file.html': page('File'), 'folder/index.html': page('Folder') };
const SPELLINGS = ['/file', '/file/', '/file.html', '/folder', '/folder/', '/folder/index.html'];

test.each([
  [undefined, {}, [200, 404, 200, '301 /folder/', 200, 200]],
  ['github', {}, [200, 404, 200, '301 /folder/', 200, 200]],
  ['netlify', {}, [200, '301 /file', 200, '301 /folder/', 200, 200]],
  ['cloudflare', {}, [200, '307 /file', '307 /file', '307 /folder/', 200, '307 /folder/']],
  ['vercel', {}, [404, 404, 200, 200, 200, 200]],
  [
    'vercel',
    { cleanUrls: true, trailingSlash: false },
    [200, '308 /file', '308 /file', 200, '308 /folder', '308 /folder'],
  ],
  [
    'vercel',
    { cleanUrls: true, trailingSlash: true },
    ['308 /file/', 200, '308 /file/', '308 /folder/', 200, '308 /folder/'],
  ],
])('--hosting %s %j serves each spelling as that host does', async (hosting, vercel, expected) => {
  expect(
    (await answers(FILES, SPELLINGS, hosting, hosting === undefined ? {} : { 'vercel.json': JSON.stringify(vercel) }))
      .each,
  ).toEqual(expected);
});

test('Cloudflare mends the wrong ending', async () => {
  expect((await answers(FILES, ['/folder.html', '/file/index.html'], 'cloudflare')).each).toEqual([
    '307 /folder/',
    '307 /file',
  ]);
});

const RULES = {
  ...FILES,
  _redirects: `# Moved
/file /folder/
/old /file # archived
/news/:year/* /archive/:splat/:year 308
/app/* /file.html 200
/away https://other.test/ 301
https://other.test/* /file 301`,
  _headers: '/folder/*\n  X-Robots-Tag: noindex\nhttps://preview.test/*\n  X-Robots-Tag: noindex',
};
const RULED = ['/file', '/old/', '/old?a=1', '/news/2020/a/b', '/app/x', '/away', '/folder/', '/_redirects'];

test.each([
  [
    undefined,
    [200, '301 /file', '301 /file?a=1', '308 /archive/a/b/2020', 200, '301 https://other.test/', 'noindex', 404],
  ],
  [
    'cloudflare',
    ['302 /folder/', 404, '302 /file?a=1', '308 /archive/a/b/2020', 200, '301 https://other.test/', 'noindex', 404],
  ],
  ['github', [200, 404, 404, 404, 404, 404, 200, 200]],
])('_redirects and _headers under --hosting %s', async (hosting, each) => {
  expect(await answers(RULES, RULED, hosting)).toEqual({ each, skipped: [] });
});

test('a rule that cannot be followed is named by its line, and none leads out', async () => {
  const _redirects = [
    '/file /folder/ 301!',
    '/a /file 302 Country=de',
    '/b http://127.0.0.1:1/ 200',
    '/c/* /../:splat 200',
    'nonsense',
  ];
  const files = { ...FILES, _redirects: Buffer.from(`\ufeff${_redirects.join('\r\n')}`, 'utf16le') };
  const { each, skipped } = await answers(files, ['/file', '/a', '/b', '/c/secret.html'], 'netlify', {
    'secret.html': page('Secret'),
  });
  expect(each).toEqual(['301 /folder/', 404, 404, 404]);
  expect(skipped).toEqual([
    expect.stringMatching(/_redirects .*line 2, since it depends.*line 3, since it passes.*line 5/),
  ]);
});

test('netlify.toml and vercel.json give redirects and headers', async () => {
  const toml = `[[redirects]]\nfrom = "/old/*"\nto = "/:splat"\n\n[[redirects]]\nfrom = "/x"\nto = "/file"\nconditions = { Role = ["admin"] }
[[headers]]\nfor = "/folder/*"\nvalues = { X-Robots-Tag = "noindex" }`;
  const vercel = `{ "redirects": [\n{ "source": "/old/:rest*", "destination": "/:rest*", "statusCode": 301 },\n\n
{ "source": "/x", "destination": "/file", "has": [{ "type": "cookie", "key": "a" }] }],
"headers": [{ "source": "/folder/(.*)", "headers": [{ "key": "X-Robots-Tag", "value": "noindex" }] }] }`;
  for (const hosting of ['netlify', 'vercel'])
    expect(
      await answers(FILES, ['/old/file', '/x', '/folder/'], hosting, { 'netlify.toml': toml, 'vercel.json': vercel }),
    ).toEqual({
      each: ['301 /file', 404, 'noindex'],
      skipped: [expect.stringContaining('line 5')],
    });
});

test('a target in vercel.json may have letters outside ASCII', async () => {
  const vercel = '{ "redirects": [{ "source": "/old", "destination": "https://other.example/café" }] }';
  const { each } = await answers(FILES, ['/old'], 'vercel', { 'vercel.json': vercel });
  expect(each).toEqual(['308 https://other.example/caf%C3%A9']);
});

test('letters outside ASCII in a target or a header are UTF-8', async () => {
  const { verdicts } = await built({
    'index.html': page('Home', a('/old', '/tea', '/copy')),
    'café.html': page('Coffee'),
    '茶.html': page('Tea'),
    'copy.html': page('Copy'),
    _redirects: '/old /café\n/tea /茶',
    _headers: `/copy\n  Link: <${PUBLIC}/café>; rel=canonical`,
  }).crawl();
  expect(verdicts).toEqual({
    '/': 'listed',
    '/caf%C3%A9': 'listed',
    '/%E8%8C%B6': 'listed',
    '/copy': 'canonical',
    '/old': 'redirect',
    '/tea': 'redirect',
  });
});

test("the host is the one that the project's files name, unless they name two", async () => {
  const of = async (config) => (await answers(FILES, ['/file.html'], undefined, config)).each;
  expect([await of({ 'wrangler.toml': '' }), await of({ 'wrangler.toml': '', 'netlify.toml': '' })]).toEqual([
    ['307 /file'],
    [200],
  ]);
});
