import { expect, test } from 'vitest';
import { auditOf } from '../../support/jobs.ts';
import { a, file, serve } from '../../support/server.ts';

test('each resource is asked for once, and a failed HEAD is confirmed by GET', async () => {
  const png = file('x', 'image/png');
  const main = `<link rel=stylesheet href=/app.css><link rel=preload as=font href=/f.woff2><script src=/app.js></script>
  <img src=/ok.png srcset="/2x.png 2x"><img data-src=/lazy.png src="{{ url }}"><picture><source srcset=/p.webp><img src=/no-head.png></picture><img src=/private/x.png>`;
  const site = await serve({
    '/robots.txt': file('User-agent: *\nDisallow: /private'),
    '/': main + a('/a'),
    '/a': main,
    '/ok.png': png,
    '/no-head.png': ({ method }) => (method === 'HEAD' ? { status: 405 } : png),
    '/app.js': 'The page that a single-page app sends for any URL',
    '/app.css': { status: 500 },
  });
  const { brief, findings } = await auditOf(site.origin);
  expect(brief).toEqual(
    ['/2x.png', '/app.css', '/app.js', '/f.woff2', '/lazy.png', '/p.webp'].map((url) => `broken-resource ${url}`),
  );
  expect(findings[0]?.foundOn).toEqual(['/', '/a']);
  expect([site.hits('/ok.png'), site.hits('/private/x.png')]).toEqual([1, 0]);
});

test('a resource is asked for as a browser would: with its whole query, and from the site', async () => {
  const png = file('x', 'image/png');
  const site = await serve({
    '/': '<img src="/i?utm_source=x"><img src=/guarded.png>',
    '/i?utm_source=x': png,
    '/guarded.png': ({ headers }) => (headers.referer ? png : { status: 403 }),
  });
  expect((await auditOf(site.origin)).brief).toEqual([]);
});

test('a share image is a resource, and its size is not', async () => {
  const head = '<meta property="og:image" content="{origin}/share.png"><meta property="og:image:width" content="1200">';
  expect((await auditOf((await serve({ '/': { head } })).origin)).brief).toEqual(['broken-resource /share.png']);
});
