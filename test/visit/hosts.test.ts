import { expect, test } from 'vitest';
import { Site } from '../../src/url/site.ts';
import { openFolder } from '../../src/visit/folder/folder.ts';
import { built, canonicalAt, PUBLIC, page } from '../support/build.ts';
import { pathOf } from '../support/jobs.ts';
import { a, times } from '../support/server.ts';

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
/away https://other.test/ 301`,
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

test('a rule for another host is passed over, and Cloudflare is said to drop it', async () => {
  const files = { ...FILES, _redirects: `https://other.test/* /file 301\n${PUBLIC}/old /file 301` };
  expect(await answers(files, ['/x', '/old'], 'netlify')).toEqual({ each: [404, '301 /file'], skipped: [] });
  expect(await answers(files, ['/x', '/old'], 'cloudflare')).toEqual({
    each: [404, 404],
    skipped: [expect.stringContaining('line 1, line 2, since Cloudflare drops a rule whose address has a host')],
  });
});

test.each([
  [
    'wrangler.jsonc',
    '{ // The site\n"assets": { "html_handling": "drop-trailing-slash", }, }',
    [200, '307 /file', '307 /file', 200, '307 /folder', '307 /folder', '307 /'],
  ],
  [
    'wrangler.toml',
    '[assets]\nhtml_handling = "force-trailing-slash"',
    ['307 /file/', 200, '307 /file/', '307 /folder/', 200, '307 /folder/', '307 /'],
  ],
  ['wrangler.json', '{ "assets": { "html_handling": "none" } }', [404, 404, 200, 404, 404, 200, 200]],
  [
    'wrangler.toml',
    'pages_build_output_dir = "dist"',
    [200, '308 /file', '308 /file', '308 /folder/', 200, '308 /folder/', '308 /'],
  ],
])('Cloudflare spells pages by %s: %s', async (name, text, expected) => {
  expect((await answers(FILES, [...SPELLINGS, '/index.html'], undefined, { [name]: text })).each).toEqual(expected);
});

test('Cloudflare drops loops, long lines, and what follows its hundredth rule from a splat on', async () => {
  const _redirects = [
    '/* /index.html 200',
    '/folder/ /folder/index.html 200',
    `/long /${'a'.repeat(1000)}`,
    ...times(99, (i) => `/old-${i} /file`),
  ].join('\n');
  const paths = ['/folder/', '/gone', '/long', '/old-97', '/old-98'];
  expect(await answers({ ...FILES, _redirects }, paths, 'cloudflare')).toEqual({
    each: [200, 404, 404, '302 /file', 404],
    skipped: [
      expect.stringMatching(/line 1, line 2, since .* loop.*line 3, since .*1,000.*line 102, since .*100 rules/),
    ],
  });
});

test('Cloudflare serves an app where it has no file', async () => {
  const config = { 'wrangler.toml': '[assets]\nnot_found_handling = "single-page-application"' };
  expect((await answers(FILES, ['/route'], undefined, config)).each).toEqual([200]);
  const shell = '<title>App</title><div id="root"></div><script type="module" src="/app.js"></script>';
  const statusWith = async (files) => {
    const { folder } = built({ 'index.html': shell, ...files });
    const site = new Site({ crawled: `${PUBLIC}/`, public: `${PUBLIC}/`, stripParams: [] });
    const options = { hosting: 'cloudflare', maxPageBytes: 1000 } as const;
    const { fetch } = await openFolder(folder.path('dist'), site, options, undefined, () => {});
    return (await fetch(`${PUBLIC}/route`, {})).status;
  };
  expect([await statusWith({}), await statusWith({ '404.html': page('Lost') })]).toEqual([200, 404]);
});

test('Netlify finds a file in any case, and redirects a page to lower case', async () => {
  const files = { ...FILES, 'API/Café.html': page('API'), 'Logo.png': 'png', _redirects: '/Old /file' };
  const paths = [
    '/API/Caf%C3%A9',
    '/api/caf%C3%A9',
    '/Folder',
    '/Logo.png',
    '/logo.png',
    '/Old',
    '/old',
    '/_Redirects',
  ];
  const expected = ['301 /api/caf%C3%A9', 200, '301 /folder/', 200, 200, '301 /file', 404, 404];
  expect((await answers(files, paths, 'netlify')).each).toEqual(expected);
});

test('on Netlify, a page is listed in lower case although its canonical has capitals, or no link reaches it', async () => {
  const { verdicts } = await built({
    'index.html': page('Home', a('/Model/')),
    'Model/index.html': page('Model', '', canonicalAt('/Model/')),
    'Draft.html': page('Draft'),
  }).crawl({ hosting: 'netlify', allFiles: true });
  expect(verdicts).toEqual({ '/': 'listed', '/Model/': 'redirect', '/model/': 'listed', '/draft.html': 'listed' });
});

test('Vercel takes .html off an export of Next.js, unless the project is not built as one', async () => {
  const files = { ...FILES, '_next/static/main.js': '' };
  const of = async (json) => (await answers(files, ['/file', '/file.html'], 'vercel', { 'vercel.json': json })).each;
  expect(await of('{ "cleanUrls": false }')).toEqual([200, 404]);
  expect(await of('{ "framework": null }')).toEqual([404, 200]);
});

const vercelJson = (config) => ({ 'vercel.json': JSON.stringify(config) });

test.each([
  ['a function of Netlify', 'netlify', { 'dist/_redirects': '/shop/* /.netlify/functions/shop 200\n/* /404.html 404' }],
  ['a proxy', 'netlify', { 'dist/_redirects': '/shop/* https://other.test/:splat 200' }],
  ['conditions', 'netlify', { 'dist/_redirects': '/shop/* /file 302 Country=de\n/* /de/:splat 302 Language=de' }],
  ['a function of Vercel', 'vercel', vercelJson({ rewrites: [{ source: '/shop/:id', destination: '/api/shop' }] })],
  [
    'routes',
    'vercel',
    vercelJson({
      routes: [
        { src: '/(.*)', headers: { a: 'b' }, continue: true },
        { handle: 'filesystem' },
        { src: '/shop/(?<id>.*)', dest: '/file.html' },
        { src: '/(.*)', status: 404, dest: '/404.html' },
      ],
    }),
  ],
  [
    'bulk redirects',
    'vercel',
    {
      ...vercelJson({ bulkRedirectsPath: 'moves' }),
      'moves/a.csv': 'source,destination\n/shop/pots,/file.html\n',
      'moves/b.jsonl': '{ "source": "/shop/pot.png", "destination": "/" }\n',
    },
  ],
  [
    'vercel.ts',
    'vercel',
    { 'vercel.ts': "// '/gone'\nexport const config = { rewrites: [rewrite('/shop/:id*', to)] };" },
  ],
])('%s: the rule is named, and only the links beside it are broken', async (_, hosting, config) => {
  const { folder } = built({
    ...FILES,
    'index.html': page('Home', `${a('/shop/pots', '/gone')}<img src=/shop/pot.png>`),
  });
  for (const [name, text] of Object.entries(config)) folder.write(name, text);
  const { stdout } = await folder.run(['audit', './dist', '--public-url', PUBLIC, '--hosting', hosting, '--json']);
  const { findings, warnings } = JSON.parse(stdout);
  expect(findings.filter(({ rule }) => rule.startsWith('broken-')).map(({ url }) => pathOf(url))).toEqual(['/gone']);
  expect(warnings.map(({ code }) => code)).toContain('rule-skipped');
});

test.each([
  ['vercel.json', 'null', /vercel.json: it must be a set/],
  ['vercel.json', '{ "redirects": {} }', /vercel.json: "redirects" must be a list/],
  ['vercel.json', '{ "cleanUrls": "yes" }', /vercel.json: "cleanUrls" must be true or false/],
  [
    'vercel.json',
    `{ "routes": [null, { "src": 1 }], "redirects": [7, { "source": { "toString": 1 }, "destination": "/" },
    { "source": "/", "destination": "/a", "statusCode": "301" }], "rewrites": [{ "source": "/a" }],
    "headers": [{ "source": "/(.*)", "headers": [{ "key": "a", "value": {} }] }] }`,
    /vercel.json are not followed: (line \d, ){7}since Vercel would refuse it/,
  ],
  ['netlify.toml', 'redirects = 1', /netlify.toml: "redirects" must be a list/],
  [
    'netlify.toml',
    '[[redirects]]\nfrom = { a = 1 }\nto = "/"\n[[headers]]\nfor = "/*"\nvalues = { a = { b = 1 } }',
    /netlify.toml are not followed: line 1.*netlify.toml are not followed: line 4/s,
  ],
  ['wrangler.jsonc', '{\n"assets": }', /wrangler.jsonc is not valid JSON.* line 2/],
  ['wrangler.toml', 'assets = { html_handling = 1 }', /wrangler.toml: "html_handling" must be one of auto-/],
])('a malformed %s is named: %s', async (name, text, message) => {
  const { folder } = built({ 'index.html': page('Home') });
  folder.write(name, text);
  const { stderr } = await folder.run(['./dist', '--public-url', PUBLIC]);
  expect(stderr.replace(/\s+/g, ' ')).toMatch(message);
});
