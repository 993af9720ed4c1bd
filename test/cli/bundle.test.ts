import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT, scratch } from '../support/scratch.ts';

test('a stack trace names the source, not the bundle', async () => {
  const { stderr } = await scratch().run(['why', '/a', '--verbose']);
  const [, file, line] = /src\/(crawl\/state-file\.ts):(\d+):/.exec(stderr) ?? [];
  expect(stderr).not.toContain('dist/command');
  expect(fs.readFileSync(join(PROJECT, 'src', file), 'utf8').split('\n')[line - 1]).toMatch(/throw|Error/);
});

test('the bundle carries the licences of what is in it', () => {
  const text = fs.readFileSync(join(PROJECT, 'dist/command/LICENSES.txt'), 'utf8');
  for (const name of ['undici', 'cheerio', 'htmlparser2', 'p-queue', 'robots-parser', 'yargs', 'cliui'])
    expect(text).toMatch(new RegExp(`/\\* ${name} \\S+, \\S+ licence\\n[^*]*Copyright`));
});

test('a build folder is crawled without the HTTP client', async () => {
  const folder = scratch();
  folder.write('site/index.html', '<title>Tea</title>');
  folder.write('spy.cjs', "process.on('exit', () => console.error(process.moduleLoadList.join()))");
  const env = { NODE_OPTIONS: '--require ./spy.cjs' };
  const { code, stderr } = await folder.run(['./site', '--public-url', 'https://shop.test'], { env });
  expect([code, stderr.includes('NativeModule fs'), stderr.includes('http2')]).toEqual([0, true, false]);
});
