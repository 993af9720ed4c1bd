import { expect, test } from 'vitest';
import { auditText } from '../../src/cli/findings.ts';
import { audit } from '../../src/index.ts';
import { auditOf } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, serve } from '../support/server.ts';

const unpainted = (_: unknown, text: string) => text;

test('the terminal counts the rules that were not checked, names them if asked, and shortens long URLs', async () => {
  const long = `/start/${'x'.repeat(900)}/end`;
  const site = await serve({ '/': a(long), [long]: a(`${long}/gone`) });
  const result = await audit({ site: site.origin, state: scratch().path('audit.db') });
  const [brief, verbose] = [auditText(result, false, unpainted), auditText(result, true, unpainted)];
  expect(brief).toContain(`Not checked: ${result.notChecked.length} rules.`);
  expect([brief, verbose].map((text) => text.includes('broken-external-link'))).toEqual([false, true]);
  expect(brief).toMatch(/\/start\/x+…x+\/end\/gone\n/);
  expect(brief).not.toContain('x'.repeat(120));
});

test('--public-url is said to be missing only when it is', async () => {
  const { origin } = await serve({ '/': '' });
  const whyOf = async (options = {}) =>
    (await auditOf(origin, options)).notChecked.find(({ rule }) => rule === 'staging-indexable')?.why;
  expect([await whyOf(), await whyOf({ publicUrl: origin })]).toEqual([
    '--public-url was not given',
    'no staging host was crawled',
  ]);
});
