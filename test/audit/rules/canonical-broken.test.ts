import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, canonical, movedTo } from '../../support/server.ts';

test('a canonical that fails or redirects is one finding; one on another site is none', async () => {
  const { brief } = await audited({
    '/': a('/a', '/b', '/c'),
    '/a': canonical('/gone'),
    '/b': canonical('/old'),
    '/old': movedTo('/'),
    '/c': canonical('https://paper.test/'),
  });
  expect(brief).toEqual(['canonical-broken /a', 'canonical-broken /b']);
});
