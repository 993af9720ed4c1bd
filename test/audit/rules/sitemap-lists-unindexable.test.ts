import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { movedTo, sitemapOf } from '../../support/server.ts';

test('a URL that only the sitemap names is no broken link as well', async () => {
  const { brief } = await audited({ '/': '', '/old': movedTo('/'), '/sitemap.xml': sitemapOf('/', '/gone', '/old') });
  expect(brief).toEqual(['sitemap-lists-unindexable /gone', 'sitemap-lists-unindexable /old']);
});
