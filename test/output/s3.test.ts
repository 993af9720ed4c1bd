import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { tagsIn } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { a, hub, listen, serve, times } from '../support/server.ts';

const keys = { accessKeyId: 'test-access', secretAccessKey: 'test-secret-key' };
const envFor = (endpoint: string) => ({
  AWS_ACCESS_KEY_ID: keys.accessKeyId,
  AWS_SECRET_ACCESS_KEY: keys.secretAccessKey,
  AWS_ENDPOINT_URL: endpoint,
});
const listOf = (n: number, name = 'a') => times(n, (i) => `https://shop.test/${name}/${i}`).join('\n');

test('another scheme points to --exec, and makes no folder', async () => {
  const folder = scratch();
  const { code, stderr } = await folder.run(['build', '--out', 'sftp://host/maps'], { input: listOf(1) });
  expect([code, stderr, folder.list('.')]).toEqual([2, expect.stringContaining('--exec'), []]);
});

describeWith('minio', 'a bucket', () => {
  const client = new AwsClient({ ...keys, service: 's3', region: 'us-east-1' });
  let [origin, stop] = ['', () => {}];
  beforeAll(async () => {
    const data = mkdtempSync(join(tmpdir(), 'sitemapsmith-minio-'));
    const env = {
      ...process.env,
      MINIO_ROOT_USER: keys.accessKeyId,
      MINIO_ROOT_PASSWORD: keys.secretAccessKey,
      MINIO_UPDATE: 'off',
      MINIO_BROWSER: 'off',
    };
    const free = createServer();
    await new Promise((resolve) => free.listen(0, '127.0.0.1', resolve));
    origin = `http://127.0.0.1:${free.address().port}`;
    await new Promise((resolve) => free.close(resolve));
    const minio = spawn(
      'minio',
      ['server', '--certs-dir', join(data, 'certs'), '--address', new URL(origin).host, join(data, 'files')],
      { env, stdio: 'ignore' },
    );
    minio.on('exit', () => rmSync(data, { recursive: true, force: true }));
    stop = () => new Promise((resolve) => minio.on('exit', resolve).kill('SIGKILL'));
    await vi.waitFor(async () => expect((await client.fetch(`${origin}/site`, { method: 'PUT' })).status).toBe(200), {
      timeout: 50_000,
      interval: 200,
    });
  });
  afterAll(() => stop());
  const get = (key: string) => client.fetch(`${origin}/site/${key}`);
  const namesUnder = async (prefix: string) =>
    tagsIn(await (await get(`?list-type=2&prefix=${prefix}/`)).text(), 'Key').map((key) =>
      key.slice(prefix.length + 1),
    );

  test('gets the files with their types, and guards against a drop without a state', async () => {
    const site = await serve(hub(40));
    const crawl = (...more: string[]) =>
      scratch().run([site.origin, '--out', 's3://site/maps', '--max-urls', 25, ...more], { env: envFor(origin) });
    expect([(await crawl()).code, await namesUnder('maps')]).toEqual([
      0,
      ['sitemap-1.xml', 'sitemap-2.xml', 'sitemap.xml'],
    ]);
    expect((await get('maps/sitemap-1.xml')).headers.get('content-type')).toBe('application/xml');
    expect((await get('maps/sitemap.xml')).headers.get('cache-control')).toBe('no-cache, max-age=0');
    site.routes['/'] = a('/n/0');
    expect([(await crawl()).code, (await crawl('--force')).code, await namesUnder('maps')]).toEqual([
      1,
      0,
      ['sitemap.xml'],
    ]);
  });

  test('is checked before the crawl, and no key is printed', async () => {
    const site = await serve(hub(1));
    const env = { ...envFor(origin), AWS_SECRET_ACCESS_KEY: 'a-wrong-secret' };
    const { code, stderr } = await scratch().run([site.origin, '--out', 's3://site/x', '--verbose'], { env });
    expect([code, site.seen, stderr]).toEqual([1, [], expect.stringContaining('Check AWS_SECRET_ACCESS_KEY')]);
    expect(stderr).not.toMatch(/a-wrong-secret|test-access/);
  });

  test('never holds an index that names a missing part, at whichever write a run is killed', async () => {
    let onWrite = () => {};
    const relay = createServer((socket) => {
      const upstream = connect(Number(new URL(origin).port), '127.0.0.1').on('error', () => {});
      socket.pipe(upstream).pipe(socket);
      socket.on('data', (chunk) => /^(?:PUT|DELETE) \S+xml /.test(chunk.toString('latin1', 0, 200)) && onWrite());
    });
    const env = envFor(`http://127.0.0.1:${(await listen(relay)).port}`);
    const folder = scratch();
    const build = (name: string) =>
      folder.start(['build', '--out', 's3://site/kill', '--split', 'section'], {
        env,
        input: `${listOf(10, `${name}a`)}\n${listOf(10, `${name}b`)}`,
      });
    await build('first').ended;
    const signals = [];
    for (let killAt = 1; killAt <= 5; killAt++) {
      const { child, ended } = build(`run${killAt}`);
      let writes = 0;
      onWrite = () => ++writes === killAt && child.kill('SIGKILL');
      signals.push((await ended).code);
      const named = tagsIn(await (await get('kill/sitemap.xml')).text(), 'loc').map((url) => url.split('/').at(-1));
      expect([named.length, await namesUnder('kill')]).toEqual([2, expect.arrayContaining(named)]);
    }
    onWrite = () => {};
    await build('last').ended;
    expect([signals, await namesUnder('kill')]).toEqual([
      times(5, () => null),
      ['sitemap-lasta.xml', 'sitemap-lastb.xml', 'sitemap.xml'],
    ]);
  });
});
