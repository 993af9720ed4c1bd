import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { hub } from '../../support/server.ts';

test('one finding for each title, naming the other pages', async () => {
  const { brief, findings } = await audited(hub(3, (i) => ({ title: 'Tea', main: `${i}` })));
  expect(brief).toEqual(['duplicate-title /n/0']);
  expect(findings[0]?.foundOn).toEqual(['/n/1', '/n/2']);
});
