import { expect, test } from 'vitest';
import { diff, schedule } from '../../src/index.ts';
import { failure, job } from '../support/jobs.ts';
import { hub, robotsMeta, serve } from '../support/server.ts';

async function published(pages = 40) {
  const site = await serve(hub(pages));
  const { crawl, state, out, folder } = job(site.origin);
  await crawl();
  const codes = async () => (await diff({ state, since: '1d' })).refusedRuns.map(({ code }) => code);
  return { site, crawl, state, out, folder, codes };
}

test('a refused run is in the history with its cause, also once a later run has published', async () => {
  const { site, crawl, state, folder, codes } = await published();
  for (let i = 0; i < 20; i++) site.routes[`/n/${i}`] = robotsMeta('noindex');
  const { code } = await failure(crawl());
  expect((await diff({ state })).refusedRuns).toEqual([
    {
      at: expect.any(String),
      code,
      message: expect.stringContaining('from 41 to 21'),
      losses: [{ reason: 'noindex', status: null, count: 20 }],
    },
  ]);
  expect((await folder.run(['diff', '--state', state])).stdout).toMatch(/1 run was refused or failed.*are noindex/s);
  await crawl({ force: true });
  expect([(await diff({ state })).refusedRuns, await codes()]).toEqual([[], [code]]);
});

test('a run that fails midway, or before its first request, is there too', async () => {
  const { site, crawl, state, out, folder, codes } = await published(200);
  for (let i = 20; i < 200; i++) site.routes[`/n/${i}`] = { status: 500 };
  const midway = await failure(schedule({ site: site.origin, state, out, once: true, retries: 0 }));
  const early = await failure(crawl({ out: `${folder.write('file', '')}/out` }));
  expect(await codes()).toEqual([midway.code, early.code]);
}, 60_000);

test('neither an interruption nor a mistyped option is a failed run', async () => {
  const { crawl, codes } = await published();
  const stop = new AbortController();
  await failure(crawl({ signal: stop.signal, onProgress: () => stop.abort() }));
  await failure(crawl({ allFiles: true }));
  expect(await codes()).toEqual([]);
});

test('diff says that a period had no run', async () => {
  const { state, folder } = await published(2);
  const { stdout } = await folder.run(['diff', '--state', state, '--since', '1ms']);
  expect(stdout).toMatch(/^The site was not checked in this period/);
  expect(stdout).not.toContain('0 added');
});

test.each(['1m', '6 M'])('--since %s is refused', async (since) => {
  expect(await failure(diff({ since }))).toMatchObject({
    code: 'usage',
    message: expect.stringContaining('minutes or months'),
  });
});
