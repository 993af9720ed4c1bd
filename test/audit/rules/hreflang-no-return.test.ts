import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { alternates } from '../../support/server.ts';

test('the page that does not name the others back is at fault', async () => {
  const { brief, findings } = await audited({
    '/': alternates({ en: '/', de: '/de', fr: '/fr' }),
    '/fr': alternates({ en: '/', de: '/de', fr: '/fr' }),
    '/de': '',
  });
  expect(brief).toEqual(['hreflang-no-return /de']);
  expect(findings[0]?.foundOn).toEqual(['/', '/fr']);
});
