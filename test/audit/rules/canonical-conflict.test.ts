import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, canonical } from '../../support/server.ts';

test('the header and the head must agree', async () => {
  const { brief } = await audited({
    '/': a('/a', '/b'),
    '/a': { ...canonical('/a'), headers: { link: '</>; rel=canonical' } },
    '/b': canonical('/b', '{origin}/b'),
  });
  expect(brief).toEqual(['canonical-conflict /a']);
});
