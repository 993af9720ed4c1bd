import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a } from '../../support/server.ts';

test('the copy is at fault, and is no duplicate title as well', async () => {
  const { brief } = await audited({ '/': a('/a', '/a.html'), '/a': { title: 'A' }, '/a.html': { title: 'A' } });
  expect(brief).toEqual(['duplicate-content /a.html']);
});
