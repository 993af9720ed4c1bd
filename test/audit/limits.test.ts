import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';
import { a, serve, times } from '../support/server.ts';

const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=256' } };

test('huge pages fit a small heap, and the fragments that were not read are counted', async () => {
  const name = (i: number): string => `中${String(i).padStart(998, 'x')}`;
  const pages = {
    '/headings': times(420_000, (i) => `<h1>中 heading of some length number ${i}</h1>`).join(''),
    '/fragments': times(28_000, (i) => `<a href="#${name(i)}">x</a>`).join(''),
  };
  const site = await serve({ '/': a(Object.keys(pages)), ...pages });
  const { stdout } = await scratch().run(['audit', site.origin, '--on-page', '--json'], SMALL_HEAP);
  const { findings, caveats } = JSON.parse(stdout);
  expect(findings.filter(({ rule }: { rule: string }) => rule === 'broken-fragment').length).toBe(4004);
  expect(caveats).toContain('23,996 links could not be checked: a page names more fragments than are read.');
}, 120_000);

test('a rule lists 100,000 findings, and the verdict counts them all', async () => {
  const site = await serve({ '/': a('/old'), '/old': 'Still here' });
  const folder = scratch();
  folder.write('map.csv', times(125_000, (i) => `/old,/新/${i}\n`).join(''));
  const { stdout } = await folder.run(['audit', site.origin, '--redirects', 'map.csv', '--json'], SMALL_HEAP);
  const { findings, caveats, verdict } = JSON.parse(stdout);
  expect(findings.filter(({ rule }: { rule: string }) => rule === 'redirect-wrong').length).toBe(100_000);
  expect(verdict).toContain('125,000 errors');
  expect(caveats).toContain('redirect-wrong has 125,000 findings, of which the first 100,000 are listed.');
}, 120_000);
