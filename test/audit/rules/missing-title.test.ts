import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, robotsMeta } from '../../support/server.ts';

test("an empty title, or only a drawing's; a page that is not listed needs none", async () => {
  const { brief } = await audited({
    '/': a('/a', '/b', '/c'),
    '/a': { title: ' ' },
    '/b': { body: '<svg><title>Logo</title></svg>' },
    '/c': { ...robotsMeta('noindex'), title: '' },
  });
  expect(brief).toEqual(['missing-title /a', 'missing-title /b']);
});
