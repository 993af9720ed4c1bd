import { expect, test } from 'vitest';
import { auditOf, failure } from '../../support/jobs.ts';
import { scratch } from '../../support/scratch.ts';
import { a, file, movedTo, robotsMeta, serve, sitemapOf } from '../../support/server.ts';

const ROUTES = {
  '/': a('/ok'),
  '/ok': a('/unasked', '/gone'),
  '/old': movedTo('/older'),
  '/older': movedTo('/ok'),
  '/hidden': robotsMeta('noindex'),
  '/loop': movedTo('/loop2'),
  '/loop2': movedTo('/loop'),
  '/guide.pdf': file('%PDF', 'application/pdf'),
  '/away': movedTo('https://other.test/'),
};
const PATHS = ['/gone', '/ok', '/old', '/hidden', '/loop', '/guide.pdf', '/away'];
const at = (...paths) => paths.map((path) => `bad-list-entry ${path}`);

test('--list asks for its URLs alone, and a redirect is an error only in a sitemap', async () => {
  const site = await serve({ ...ROUTES, '/map.xml': sitemapOf(...PATHS) });
  const plain = await auditOf(site.origin, { list: scratch().write('list', PATHS.join('\n')) });
  expect(plain.brief).toEqual([...at('/gone', '/hidden', '/loop'), 'redirect-chain /old']);
  expect([plain.verdict, plain.caveats]).toEqual([
    'Failed: 3 errors, 1 warning in a list of 7 URLs',
    [expect.stringContaining('1 URL of the list')],
  ]);
  expect((await auditOf(site.origin, { list: `${site.origin}/map.xml` })).brief).toEqual(
    at('/away', '/gone', '/hidden', '/loop', '/old'),
  );
  expect([site.hits('/'), site.hits('/unasked')]).toEqual([0, 0]);
});

test("a list of another site's URLs, or of a site that is away, does not pass", async () => {
  const [site, folder] = [await serve(ROUTES), scratch()];
  expect((await failure(auditOf(site.origin, { list: folder.write('a', 'https://other.test/a') }))).message).toContain(
    'publicUrl',
  );
  const list = folder.write('b', '/ok');
  site.close();
  expect((await failure(auditOf(site.origin, { list }))).code).toBe('unreachable');
});

test('a seed that fails is one error, and traffic orders the findings and weighs the verdict', async () => {
  const { origin } = await serve({ ...ROUTES, '/unasked': '' });
  const rows = [
    'Seite;Klickrate;Klicks',
    '/ok;1,5;1.500',
    '/gone;2;100',
    '/a;2;400',
    '/b;2;1.900',
    '/b?utm_source=x;2;100',
    '/hidden;2;0',
  ];
  const { findings, verdict } = await auditOf(origin, { seeds: scratch().write('seeds.csv', rows.join('\n')) });
  expect(
    findings.filter(({ severity }) => severity === 'error').map(({ rule, url, traffic }) => [rule, url, traffic]),
  ).toEqual([
    ['broken-link', '/gone', 100],
    ['bad-list-entry', '/b', 2000],
    ['bad-list-entry', '/a', 400],
  ]);
  expect(verdict).toContain('63% of the traffic');
});

test('a cell of traffic that cannot be read is named, and is not 0', async () => {
  const { origin } = await serve(ROUTES);
  const list = scratch().write('list.csv', 'Page,Clicks\n/ok,5\n/a,0\n/b,plenty');
  const { findings, warnings } = await auditOf(origin, { list });
  const entries = findings.filter(({ rule }) => rule === 'bad-list-entry');
  expect(entries.map(({ url, traffic }) => [url, traffic])).toEqual([
    ['/a', 0],
    ['/b', undefined],
  ]);
  expect(warnings.find(({ code }) => code === 'cells-ignored')?.message).toContain('line 4: "plenty"');
});

test('an accent that is a character of its own is named', async () => {
  const list = scratch().write('list', '/ok\n/cafe\u0301');
  const { warnings } = await auditOf((await serve(ROUTES)).origin, { list });
  expect(warnings).toEqual([{ code: 'decomposed-letters', message: expect.stringContaining('line 2') }]);
});
