import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, sitemapOf, times } from '../../support/server.ts';

test('depth is counted by links, though the sitemap names every page', async () => {
  const { brief } = await audited({
    '/': a('/1'),
    ...Object.fromEntries(times(6, (i) => [`/${i + 1}`, a(`/${Math.min(6, i + 2)}`)])),
    '/sitemap.xml': sitemapOf('/', ...times(6, (i) => `/${i + 1}`)),
  });
  expect(brief).toEqual(['deep-page /6']);
});
