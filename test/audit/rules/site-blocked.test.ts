import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, canonical, file, robotsMeta, sitemapOf } from '../../support/server.ts';

test('a blanket noindex is one finding, whatever follows from it', async () => {
  const { brief } = await audited({
    '/': { ...robotsMeta('noindex'), main: a('/a') },
    '/a': canonical('/'),
    '/sitemap.xml': sitemapOf('/', '/a'),
  });
  expect(brief).toEqual(['site-blocked /']);
});

test('so is a robots.txt that bars all', async () => {
  const { brief, findings } = await audited({ '/robots.txt': file('User-agent: *\nDisallow: /'), '/': '' });
  expect(brief).toEqual(['site-blocked /']);
  expect(findings[0]?.message).toContain('Disallow: /');
});
