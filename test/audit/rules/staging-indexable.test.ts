import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';

test('a host is open unless it wants a password or says noindex', async () => {
  const options = { publicUrl: 'https://shop.test', auth: 'ci:pass', ignoreNoindex: 'header' } as const;
  expect((await audited({ '/': '' }, options)).brief).toEqual(['staging-indexable /']);
  expect(
    (await audited({ '/': ({ headers }) => (headers.authorization ? '' : { status: 401 }) }, options)).brief,
  ).toEqual([]);
  expect((await audited({ '/': { headers: { 'x-robots-tag': 'noindex' } } }, options)).brief).toEqual([]);
});
