import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, movedTo } from '../../support/server.ts';

test('a chain is reported at its first URL alone', async () => {
  const { brief } = await audited({
    '/': a('/1'),
    '/1': movedTo('/2'),
    '/2': movedTo('/3'),
    '/3': movedTo('/end'),
    '/end': '',
  });
  expect(brief).toEqual(['redirect-chain /1']);
});
