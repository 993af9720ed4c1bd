import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { hub } from '../../support/server.ts';

test('a page that takes over two seconds', async () => {
  const { brief } = await audited(hub(1, () => ({ delayMs: 2100 })));
  expect(brief).toEqual(['slow-page /n/0']);
});
