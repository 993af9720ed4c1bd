import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a } from '../../support/server.ts';

test('a link to the page that any URL gets', async () => {
  const { brief } = await audited({ '/': a('/gone'), '*': { title: 'Nothing here' } });
  expect(brief).toEqual(['soft-404 /gone']);
});
