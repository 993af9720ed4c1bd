import { expect, test } from 'vitest';
import { notCheckedLines } from '../../src/audit/conclusion.ts';
import { audited, auditOf, expectWellFormed, failure } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import {
  a,
  alternates,
  canonical,
  file,
  movedTo,
  robotsMeta,
  serve,
  sitemapOf,
  times,
  urlsetOf,
} from '../support/server.ts';

test('a healthy site has no findings', async () => {
  const languages = { ...alternates({ en: '/en/', de: '/de/', 'x-default': '/' }), title: 'Tea' };
  const { findings } = await audited({
    '/robots.txt': file('User-agent: *\nDisallow: /cart\nSitemap: /map.xml'),
    '/map.xml': sitemapOf('/en/', '/de/', '/a', '/list.pdf'),
    '/': movedTo('/en/', 302),
    '/en/': { ...languages, main: a('/', '/a', '/a?ref=1', '/cart', '/account', '/admin', '/list.pdf', '/partner') },
    '/de/': { ...languages, main: 'Tee' },
    '/a': canonical('/a'),
    '/a?ref=1': canonical('/a'),
    '/account': movedTo('/sign-in', 302),
    '/sign-in': robotsMeta('noindex'),
    '/admin': { status: 401 },
    '/list.pdf': file('%PDF', 'application/pdf'),
    '/partner': movedTo('https://partner.test/'),
  });
  expect(findings).toEqual([]);
});

test('--fail-on, --ignore-rule and --baseline decide what fails, on any host', async () => {
  const routes = { '/': a('/gone?x=1') };
  const baseline = scratch().path('known.json');
  const passes = async (options = {}, more = {}) => (await audited({ ...routes, ...more }, options)).passed;
  expect([
    await passes({ report: baseline }),
    await passes({ failOn: 'none' }),
    await passes({ ignoreRule: 'broken-link' }),
    await passes({ ignoreRule: 'broken-link', failOn: 'warning' }),
  ]).toEqual([false, true, true, false]);
  expect([await passes({ baseline, failOn: 'warning' }), await passes({ baseline }, { '/': a('/gone?x=2') })]).toEqual([
    true,
    false,
  ]);
});

test('a rule that was not checked has a code, and the missing flags share one sentence', async () => {
  const { notChecked, caveats } = await audited({ '/': '' }, { ignoreRule: 'trap' });
  const some = notChecked.filter(({ rule }) => ['lost-page', 'trap', 'mixed-content', 'missing-h1'].includes(rule));
  expect(some.map(({ code, flag }) => flag ?? code)).toEqual(['--compare', 'ignored', 'cannot-fire', '--on-page']);
  expect([...notCheckedLines(some), caveats.at(-1)]).toEqual([
    'Not checked, as --compare and --on-page were not given: lost-page, missing-h1.',
    'Not checked, as the site is not on https: mixed-content.',
    'Ignored by --ignore-rule: trap.',
  ]);
});

test('an audit that sees too little is an error, not a pass', async () => {
  expect((await failure(audited({ '/': '' }, { minPages: 2 }))).code).toBe('too-few-pages');
  expect((await failure(audited({ '*': { status: 401 } }))).message).toMatch(/"auth"/);
});

test("an audit never takes a crawl's state", async () => {
  const [folder, site] = [scratch(), await serve({ '/': '' })];
  await folder.run([site.origin, '--state', 'job.db']);
  expect((await failure(auditOf(site.origin, { state: folder.path('job.db') }))).message).toMatch(/state of a crawl/);
});

describeWith('xmllint', 'reports', () => {
  test("keep a site's text as text, in every format and under GitHub Actions", async () => {
    const title = '=cmd|x\x1b[2J `@all` &lt;/script>&lt;img src=x> ]]> 100%\n::error::x';
    const site = await serve({ '/': a('/a', '/b', '/gone'), '/a': { title }, '/b': { title, main: 'b' } });
    const folder = scratch();
    const reports = ['html', 'csv', 'md', 'xml', 'json'].flatMap((ending) => ['--report', `r.${ending}`]);
    const { code, stdout } = await folder.run(['audit', site.origin, ...reports], { env: { GITHUB_ACTIONS: 'true' } });
    expect([code, folder.exists('sitemap.xml')]).toEqual([3, false]);
    expect(stdout.match(/^::\w+ title=[\w-]+/gm)).toEqual([
      '::error title=broken-link',
      '::warning title=duplicate-title',
      '::warning title=sitemap-missing',
    ]);
    expect(stdout).toMatch(/100%25.*^error broken-link \(1\).*Found on.*^warning duplicate-title/ms);
    expect(stdout + folder.read('r.csv') + folder.read('r.md')).not.toContain('\x1b');
    expect(folder.read('r.html')).not.toContain('<img src=x');
    expect(folder.read('r.csv')).not.toMatch(/(?:^|,)"?=/m);
    expect(folder.read('r.md')).toMatch(/`` Its title [^<\n]*`@all`[^<\n]* ``/);
    expectWellFormed(folder.read('r.xml'));
    expect(folder.read('r.xml')).toMatch(/<testsuites [^>]*failures="1">/);
    expect(JSON.parse(folder.read('r.json')).findings[1].message).toContain('</script><img src=x>');
  });
});

test('a cut list says how long it is, and the job summary gets the verdict', async () => {
  const pages = times(1005, (i) => `/n/${i}`);
  const folder = scratch();
  for (const path of ['/index', ...pages])
    folder.write(
      `site${path}.html`,
      `<title>${path}</title>${a(path === '/index' ? pages.map((page) => `${page}.html`) : '/gone')}`,
    );
  const args = ['audit', './site', '--public-url', 'https://shop.test', '--json', '--pages', 'p.csv'];
  const { findings, complete } = JSON.parse(
    (await folder.run(args, { env: { GITHUB_STEP_SUMMARY: folder.path('summary.md') } })).stdout,
  );
  expect([complete, findings[0].foundOn.length, findings[0].foundOnCount]).toEqual([true, 1000, 1005]);
  expect(folder.read('summary.md')).toMatch(/Failed: 1 error.*1,005 pages/s);
  expect(folder.read('p.csv')).toMatch(
    /^url,.*,lastmod,title,description,h1,words,inlinks,canonical,responseMs,finalUrl,hops\n/,
  );
});

test('a known fault of a sitemap hides no other, and a baseline that does not say which it knows is refused', async () => {
  const withEntry = (inner: string) => ({
    '/': '',
    '/sitemap.xml': file(urlsetOf(`<url><loc>{origin}/</loc>${inner}</url>`)),
  });
  const folder = scratch();
  await audited(withEntry('<lastmod>soon</lastmod>'), { report: folder.path('new.json') });
  const worse = withEntry('<lastmod>soon</lastmod><priority>9</priority>');
  expect(await audited(worse, { baseline: folder.path('new.json') })).toMatchObject({
    passed: false,
    hiddenByBaseline: 1,
  });
  const vague = JSON.stringify({ findings: [{ rule: 'sitemap-invalid', url: 'https://shop.test/sitemap.xml' }] });
  expect(await failure(audited(worse, { baseline: folder.write('vague.json', vague) }))).toMatchObject({
    code: 'usage',
    message: expect.stringMatching(/sitemap-invalid without its "subject".*Write one/),
  });
});
