import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import * as generator from '../../src/generator.ts';
import * as library from '../../src/index.ts';
import { failure } from '../support/jobs.ts';
import { PROJECT, scratch } from '../support/scratch.ts';
import { hub, serve } from '../support/server.ts';

test('the public names are these', () => {
  expect(Object.keys(library).sort()).toEqual([
    'SitemapsmithError',
    'audit',
    'build',
    'crawl',
    'crawlPages',
    'diff',
    'init',
    'notify',
    'schedule',
    'validate',
    'web',
    'why',
    'worker',
  ]);
  expect(Object.keys(generator).sort()).toEqual(['SitemapsmithError', 'generateSitemaps']);
});

test('an unknown option is refused with the nearest one', async () => {
  expect((await failure(library.crawl({ site: 'http://127.0.0.1:1', maxdepth: 1 } as never))).message).toContain(
    'Did you mean maxDepth?',
  );
});

test('imported by name, it prints nothing and leaves nothing open, also after an abort', async () => {
  const site = await serve({ ...hub(3), '/stuck/': () => undefined });
  const folder = scratch();
  fs.mkdirSync(folder.path('node_modules'));
  fs.symlinkSync(PROJECT, folder.path('node_modules/sitemapsmith'));
  folder.write(
    'use.mjs',
    `
    import { crawl, why } from 'sitemapsmith';
    import { generateSitemaps } from 'sitemapsmith/generator';
    const { listed } = await crawl({ site: '${site.origin}', timeout: '1h' });
    const stopped = await crawl({ site: '${site.origin}/stuck/', timeout: '1h', signal: AbortSignal.timeout(500) }).catch((error) => error.name);
    const { value } = await generateSitemaps(['https://shop.test/']).next();
    process.stdout.write(JSON.stringify([listed, stopped, (await why({ site: '${site.origin}', url: '/n/1' })).listed, value.name]));`,
  );
  const output = await promisify(execFile)(process.execPath, ['use.mjs'], { cwd: folder.dir });
  expect(output).toEqual({ stdout: '[4,"TimeoutError",true,"sitemap.xml"]', stderr: '' });
});
