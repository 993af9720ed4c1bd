import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';

test('a start page with scripts and no links', async () => {
  const { brief } = await audited({ '/': '<script src="/app.js"></script>' });
  expect(brief).toEqual(['needs-javascript /']);
});
