import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { file, hub } from '../../support/server.ts';

test("the engine's own group counts", async () => {
  const routes = { '/robots.txt': file('User-agent: Bingbot\nDisallow: /n/1'), ...hub(2) };
  expect([(await audited(routes)).brief, (await audited(routes, { engine: 'bing' })).brief]).toEqual([
    [],
    ['blocked-for-engine /n/1'],
  ]);
});
