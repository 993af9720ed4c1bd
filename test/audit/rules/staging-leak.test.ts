import { expect, test } from 'vitest';
import { audited, auditOf } from '../../support/jobs.ts';
import { scratch } from '../../support/scratch.ts';
import { a, hub, serve } from '../../support/server.ts';

test('an absolute URL of the crawled origin leaks, wherever it stands', async () => {
  const { brief } = await audited(
    hub(
      4,
      (i) =>
        [
          a('{origin}/'),
          '<img srcset="/a 1x, {origin}/b 2x">',
          '<script type="application/ld+json">{"url":"{origin}/"}</script>',
          a('/', 'https://shop.test/'),
        ][i] ?? '',
    ),
    { publicUrl: 'https://shop.test', ignoreRule: ['staging-indexable', 'broken-resource'] },
  );
  expect(brief).toEqual(['staging-leak /n/0', 'staging-leak /n/1', 'staging-leak /n/2']);
});

test('one leak on every page is one finding, and a baseline that knows it hides no other', async () => {
  const feed = '<link rel=alternate href="{origin}/feed">';
  const site = await serve({ '/': { head: feed, main: a('/a') }, '/a': { head: feed } });
  const baseline = scratch().path('known.json');
  const options = { publicUrl: 'https://shop.test', ignoreRule: ['staging-indexable', 'sitemap-missing'] };
  expect((await auditOf(site.origin, { ...options, report: baseline })).findings).toMatchObject([
    { url: '/', foundOn: ['/a'] },
  ]);
  site.routes['/'] = { head: feed, main: `${a('/a')}<p style="background:url({origin}/b.png)">` };
  const { findings, hiddenByBaseline } = await auditOf(site.origin, { ...options, baseline });
  expect([findings.map(({ subject }) => subject), hiddenByBaseline]).toEqual([[`${site.origin}/b.png`], 1]);
});

test('a link or share image on localhost leaks, unless the public address is local', async () => {
  const head = '<meta property="og:image" content="http://[::1]:3000/og.png">';
  const main = `${a('http://localhost:4321/a', 'https://localhost.example.com/')}<input placeholder="http://localhost:1">http://localhost:2`;
  const site = await serve({ '/': { head, main } });
  const leaked = async (publicUrl?: string) =>
    (await auditOf(site.origin, { publicUrl })).findings.flatMap(({ subject }) => subject ?? []).sort();
  expect(await leaked('https://shop.test')).toEqual(['http://[::1]:3000/og.png', 'http://localhost:4321/a']);
  expect(await leaked()).toEqual([]);
});

test('a site that prints its own host everywhere is told how to change it, and how to audit until then', async () => {
  const paths = ['/a', '/b', '/c', '/d', '/e'];
  const head = '<link rel="https://api.w.org/" href="{origin}/wp-json/">';
  const home = { head, main: a(...paths.map((path) => `{origin}${path}`), 'http://localhost:1/') };
  const { findings } = await audited(
    { '/': home, ...Object.fromEntries(paths.map((path) => [path, ''])) },
    { publicUrl: 'https://shop.test' },
  );
  const messages = findings.map(({ message }) => message);
  expect(messages).toContainEqual(expect.stringMatching(/wp search-replace/));
  expect(messages).toContain('A link or form names http://localhost:1/');
});
