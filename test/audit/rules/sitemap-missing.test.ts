import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';

test('a page in place of the sitemap is no sitemap', async () => {
  for (const answer of [{ status: 404 }, 'A catch-all page']) {
    expect((await audited({ '/': '', '/sitemap.xml': answer })).findings).toMatchObject([
      { rule: 'sitemap-missing', url: '/sitemap.xml' },
    ]);
  }
});
