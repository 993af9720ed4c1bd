import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { file, hub, sitemapOf } from '../../support/server.ts';

test('all the sitemaps that robots.txt names count together', async () => {
  const { brief } = await audited({
    ...hub(2),
    '/robots.txt': file('Sitemap: /a.xml\nSitemap: {origin}/b.xml'),
    '/a.xml': sitemapOf('/'),
    '/b.xml': sitemapOf('/n/0'),
  });
  expect(brief).toEqual(['not-in-sitemap /n/1']);
});
