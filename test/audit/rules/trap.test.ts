import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a } from '../../support/server.ts';

test('a trap is one finding, with its pattern', async () => {
  const { brief, findings } = await audited({
    '/': a('/x/'),
    '*': ({ url }) => (url.startsWith('/x/') ? a('x/') : { status: 404 }),
  });
  expect(brief).toEqual(['trap /x/x/x/x/']);
  expect(findings[0]?.message).toContain('*/x/*x');
});
