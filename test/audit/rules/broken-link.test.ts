import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, movedTo } from '../../support/server.ts';

test('one finding for a target, with every page that leads there, through a redirect too', async () => {
  const { brief, findings } = await audited({
    '/': a('/a', '/b', '/gone'),
    '/a': a('/gone#x'),
    '/b': a('/old'),
    '/old': movedTo('/gone'),
  });
  expect(brief).toEqual(['broken-link /gone']);
  expect(findings[0]?.foundOn).toEqual(['/', '/a', '/b']);
});
