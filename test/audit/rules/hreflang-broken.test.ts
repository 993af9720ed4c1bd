import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, alternates } from '../../support/server.ts';

test('an alternate that is gone is no broken link as well, and an excluded one is not judged', async () => {
  const { brief } = await audited(
    { '/': { ...alternates({ en: '/', de: '/de' }), main: a('/a') }, '/a': alternates({ en: '/a', fr: '/fr' }) },
    { exclude: '/fr' },
  );
  expect(brief).toEqual(['hreflang-broken /']);
});
