import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, movedTo } from '../../support/server.ts';

test('one finding for the redirecting URL, with the pages that link to it', async () => {
  const { brief, findings } = await audited({ '/': a('/a', '/a/'), '/a': movedTo('/a/'), '/a/': a('/a') });
  expect(brief).toEqual(['link-to-redirect /a']);
  expect(findings[0]?.foundOn).toEqual(['/', '/a/']);
});
