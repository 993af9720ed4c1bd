import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, movedTo } from '../../support/server.ts';

test('a loop is one finding at its way in, and no chain', async () => {
  const { brief } = await audited({
    '/': a('/z', '/self'),
    '/z': movedTo('/b'),
    '/b': movedTo('/c'),
    '/c': movedTo('/b'),
    '/self': movedTo('/self'),
  });
  expect(brief).toEqual(['redirect-loop /self', 'redirect-loop /z']);
});
