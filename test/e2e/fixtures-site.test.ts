import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import expected from '../../fixtures-site/expected.json' with { type: 'json' };
import { serveFixtures } from '../../fixtures-site/server.js';
import { auditOf, job, pathOf, tagsIn } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { PROJECT, scratch } from '../support/scratch.ts';

async function fixtures() {
  const { url, close } = await serveFixtures();
  onTestFinished(close);
  return url;
}

test('the command gives each URL its verdict, and lists the listed ones', async () => {
  const folder = scratch();
  const { code, stdout } = await folder.run([await fixtures(), '--retries', 0, '--pages', 'pages.csv']);
  const rows = folder
    .read('pages.csv')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  expect(Object.fromEntries(rows.map(([url, , reason]) => [pathOf(url ?? ''), reason || 'listed']))).toEqual(
    expected.verdicts,
  );
  expect(tagsIn(folder.read('sitemap.xml'), 'loc').map(pathOf)).toEqual(
    Object.entries(expected.verdicts)
      .filter(([, verdict]) => verdict === 'listed')
      .map(([path]) => path),
  );
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/Listed 16 URLs.*1 page that no link leads to, and 1 date.*5 {2}noindex/s),
  ]);
});

test('an audit finds each planted fault and nothing else', async () => {
  const { brief } = await auditOf(await fixtures());
  expect(brief.sort()).toEqual(
    Object.entries(expected.findings)
      .flatMap(([rule, paths]) => paths.map((path) => `${rule} ${path}`))
      .sort(),
  );
});

test('the demo runs', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['fixtures-site/demo.js'], { cwd: PROJECT });
  expect(stdout).toMatch(/Listed 16 URLs.*canonical.*<urlset/s);
  const report = `${/are in (.*)/.exec(stdout)?.[1]}/report.html`;
  expect(fs.readFileSync(report, 'utf8')).toContain('broken-link');
  fs.rmSync(dirname(report), { recursive: true });
});

describeWith('chromium', 'rendered', () => {
  test.each(['always', 'auto'] as const)(
    '--render %s also finds the pages of the app',
    async (render) => {
      const { verdicts } = await job(await fixtures()).crawl({ render });
      expect(verdicts).toEqual({ ...expected.verdicts, ...expected.alsoWhenRendered });
    },
    120_000,
  );
});
