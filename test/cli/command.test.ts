import { expect, test, vi } from 'vitest';
import { Terminal } from '../../src/cli/terminal.ts';
import { COMMAND_OPTIONS } from '../../src/options/commands.ts';
import { flagOf } from '../../src/options/resolve.ts';
import { scratch } from '../support/scratch.ts';
import { a, hub, robotsMeta, serve } from '../support/server.ts';

const SITE = 'http://127.0.0.1:1';

test.each([
  [[SITE, '--max-dept', '2'], /Unknown flag --max-dept\. Did you mean --max-depth\?/],
  [['biuld', 'urls.txt'], /Did you mean build\?/],
  [['audit', SITE, '--gzip'], /--gzip is not an option of audit/],
  [[SITE, '--timeout', '30'], /--timeout must be a duration such as/],
  [[SITE, '--gzip=maybe'], /--gzip must be true or false/],
  [[SITE, '--out'], /--out needs a value/],
  [[SITE, '--exclude', 'admin'], /starts with \/ or \*/],
  [[SITE, '--content-selector', 'a:nonsense'], /not a CSS selector/],
  [[SITE, '--header', 'Token:', 's3cret'], /Too many arguments/],
  [[SITE, '--auth', 's3cret'], /user:password/],
  [['ftp://me:s3cret@127.0.0.1/'], /http or https URL/],
  [['build', 'none.txt'], /"none\.txt": there is no such file/],
  [['validate', 'a.xml', '--ignore-rule', 'loc-duplicates'], /Did you mean loc-duplicate\?/],
  [['why', '/a'], /Crawl first/],
  [['crawl'], /Name the site/],
])('%j exits with 2 and one message', async (args, message) => {
  const { code, stdout, stderr } = await scratch().run([...args, '--json']);
  expect([code, JSON.parse(stdout)]).toEqual([
    2,
    { error: { code: 'usage', message: expect.stringMatching(message) } },
  ]);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).not.toContain('s3cret');
});

test('help shows every flag of a command, and examples', async () => {
  const folder = scratch();
  expect((await folder.run(['--help'])).stdout).toMatch(/sitemapsmith worker.*Examples:/s);
  for (const [command, options] of Object.entries(COMMAND_OPTIONS)) {
    const { stdout } = await folder.run([command, '--help']);
    expect(
      Object.keys(options).filter(
        (name) => name !== 'site' && options[name].kind.schema && !stdout.includes(`  ${flagOf(name)} `),
      ),
    ).toEqual([]);
  }
  expect((await folder.run(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('a flag beats a variable, which beats the config file, which serves every command', async () => {
  const folder = scratch();
  folder.write(
    'sitemapsmith.config.json',
    Buffer.from(
      `\ufeff${JSON.stringify({ $schema: 'x', site: SITE, name: 'file', out: 'file', priority: 0.1, gzip: true })}`,
      'utf16le',
    ),
  );
  const env = { SITEMAPSMITH_NAME: 'variable', SITEMAPSMITH_OUT: 'variable', SITEMAPSMITH_PRIORTY: '1' };
  const { stderr } = await folder.run(['build', '-', '--name', 'flag', '--no-gzip'], {
    input: 'https://shop.test/',
    env,
  });
  expect(folder.read('variable/flag.xml')).toContain('<priority>0.1<');
  expect(stderr).toContain('Did you mean SITEMAPSMITH_PRIORITY?');
});

test.each([
  ['{"max-urls": 1}', /Unknown key "max-urls".*maxUrls/],
  ['{"every": 3600}', /"every" in \S+ must be a duration such as/],
  ['{"concurrency": 0}', /"concurrency" in sitemapsmith\.config\.json must be/],
  ['{\n"auth": "a:s3cret",\n}', /not valid JSON on line 3/],
])('the config file %j is refused', async (text, message) => {
  const folder = scratch();
  folder.write('sitemapsmith.config.json', text);
  expect(await folder.run(['build'])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('skipped lines go to standard error, and fail only under --strict', async () => {
  const folder = scratch();
  const input = 'https://shop.test/\n\x1b[2Jtea';
  expect(await folder.run(['build', '--quiet'], { input })).toEqual({
    code: 0,
    stdout: '',
    stderr: expect.stringMatching(/^line 2: "\ufffd\[2Jtea"/),
  });
  expect((await folder.run(['build', '--strict'], { input })).code).toBe(3);
});

test('why and diff mean the job that ran last, and notify does not guess', async () => {
  const folder = scratch();
  const [first, second] = [
    await serve(hub(1)),
    await serve({ '/': a('/n/0'), '/n/0': robotsMeta('noindex \x1b]0;x') }),
  ];
  for (const { origin } of [first, second]) await folder.run([origin, '--out', new URL(origin).port]);
  expect((await folder.run(['why', '/n/0'])).stdout).toMatch(/is not listed.*noindex \ufffd\]0;x.*Reached by/s);
  expect((await folder.run(['why', '/n/0', '--site', first.origin])).stdout).toContain('is listed');
  expect((await folder.run(['diff'])).stdout).toContain('the first');
  expect(await folder.run(['notify', '--baidu-token', 't', '--dry-run'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/(--state \S+\.db.*){2}/s),
  });
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const)('%s exits with %i and writes nothing', async (signal, code) => {
  const site = await serve(hub(1, () => () => undefined));
  const folder = scratch();
  const { child, ended } = folder.start([site.origin, '--out', 'out']);
  await vi.waitUntil(() => site.hits('/n/0'), 20_000);
  child.kill(signal);
  expect([await ended, folder.list('out')]).toMatchObject([{ code, stderr: expect.stringContaining('resumes') }, []]);
});

test.each([
  ['a terminal', true, {}, '\r\x1b[K2 done, 7 queued, 0.1/s, 1 error\r\x1b[K\x1b[31merror:\x1b[0m x\n'],
  ['a terminal without colour', true, { NO_COLOR: '1' }, '\r\x1b[K2 done, 7 queued, 0.1/s, 1 error\r\x1b[Kerror: x\n'],
  ['a pipe', false, {}, '2 done, 7 queued, 0.1/s, 1 error\nerror: x\n'],
])('progress on %s', (_, isTTY, env, expected) => {
  let text = '';
  const stream = {
    isTTY,
    write: (more: string) => {
      text += more;
    },
  };
  const terminal = new Terminal(stream, stream, env);
  const clock = vi.spyOn(performance, 'now');
  for (const [done, now] of [
    [1, 0],
    [2, 20_000],
    [3, 20_010],
  ] as const) {
    clock.mockReturnValue(now);
    terminal.progress({ done, queued: 7, errors: 1, url: '', status: 200 });
  }
  clock.mockRestore();
  terminal.error('x');
  expect(text).toBe(expected);
});

test.each(['js', 'mjs'])('sitemapsmith.config.%s gives the command a hook', async (ending) => {
  const folder = scratch();
  folder.write('package.json', '{"type": "module"}');
  folder.write(
    `sitemapsmith.config.${ending}`,
    'export default { transformEntry: (entry) => ({ ...entry, priority: 0.3 }) };',
  );
  await folder.run(['--quiet', 'build'], { input: 'https://shop.test/' });
  expect(folder.read('sitemap.xml')).toContain('<priority>0.3<');
  folder.write('sitemapsmith.config.json', '{}');
  expect(await folder.run(['build'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('several config files'),
  });
});
