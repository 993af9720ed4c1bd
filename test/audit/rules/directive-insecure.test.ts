import { expect, test } from 'vitest';
import { auditOf } from '../../support/jobs.ts';
import { a, alternates, canonical, serve } from '../../support/server.ts';

test('a canonical or an alternate that says http, in the head or in a header', async () => {
  const site = await serve({
    '/': { ...canonical('https://shop.test/'), main: a('/a', '/b', '/c', 'http://shop.test/a') },
    '/a': canonical('http://shop.test/a'),
    '/b': alternates({ en: 'http://shop.test/b' }),
    '/c': { headers: { link: '<http://shop.test/c>; rel=canonical' } },
  });
  const { findings } = await auditOf(site.origin, { publicUrl: 'https://shop.test' });
  expect(findings.filter(({ rule }) => rule === 'directive-insecure').map(({ message }) => message)).toEqual([
    'It names the canonical http://shop.test/a',
    'It names the alternate http://shop.test/b',
    'It names the canonical http://shop.test/c',
  ]);
});
