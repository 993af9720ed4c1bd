import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { worker } from '../../src/index.ts';
import { loadOptional } from '../../src/visit/optional.ts';
import { remoteVisitor } from '../../src/visit/remote/coordinator.ts';
import { failure, job } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { closedPort, hub, serve, times } from '../support/server.ts';

const until = (isSo: () => unknown) => vi.waitUntil(isSo, { timeout: 40_000, interval: 10 });

async function startRedis(port?: number, ...more: string[]) {
  const at = port ?? (await closedPort());
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', String(at), '--save', '', ...more], {
    cwd: scratch().dir,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  child.stdout.on('data', (text) => {
    log += text;
  });
  await until(() => /ready to accept/i.test(log));
  const url = `redis://127.0.0.1:${at}`;
  async function keys() {
    const client = new Redis(url);
    return client.keys('*').finally(() => client.disconnect());
  }
  /** Every command that Redis gets from now on. */
  async function watch() {
    const client = new Redis(url);
    const monitor = await client.monitor();
    onTestFinished(() => void [client, monitor].map((connection) => connection.disconnect()));
    const commands: string[] = [];
    monitor.on('monitor', (_, args) => commands.push(args.join(' ')));
    return commands;
  }
  return { url, port: at, keys, watch, kill: () => child.kill('SIGKILL') && once(child, 'exit') };
}

test('no Redis is an error at once, without its password', async () => {
  const error = await failure(
    job((await serve({ '/': '' })).origin).crawl({ redis: `redis://:s3cret@127.0.0.1:${await closedPort()}` }),
  );
  expect([error.code, error.message.includes('s3cret')]).toEqual(['no-redis', false]);
});

test('a missing optional package gives the install command', async () => {
  const load = () => Promise.reject(Object.assign(new Error('not found'), { code: 'ERR_MODULE_NOT_FOUND' }));
  expect((await failure(loadOptional(load, '--redis', 'bullmq ioredis'))).message).toContain(
    'npm install bullmq ioredis',
  );
});

describeWith('redis-server', 'workers', () => {
  test('the output is that of a local crawl, though a worker, Redis and the coordinator each die', async () => {
    let redis = await startRedis();
    const site = await serve(hub(240, () => ({ delayMs: 30 })));
    const folder = scratch();
    const [doomed, survivor] = ['one', 'two'].map((name) =>
      folder.start(['worker', '--redis', redis.url, '--site', site.origin, '--header', `X-Worker: ${name}`]),
    );
    const args = [site.origin, '--out', 'out', '--pages', 'pages.jsonl', '--redis', redis.url, '--concurrency', 5];
    const first = folder.start(args);
    await until(() => ['one', 'two'].every((name) => site.seen.some(({ headers }) => headers['x-worker'] === name)));
    expect(site.load.peak).toBeLessThanOrEqual(5);
    doomed?.child.kill('SIGKILL');
    await until(() => site.seen.length > 80);
    await redis.kill();
    redis = await startRedis(redis.port);
    await until(() => site.seen.length > 160);
    first.child.kill('SIGKILL');
    await first.ended;
    expect(await folder.run(args)).toMatchObject({ code: 0, stderr: expect.stringContaining('Resuming') });
    await vi.waitFor(async () => expect(await redis.keys()).toEqual([]), 5000);

    const local = job(site.origin);
    await local.crawl();
    for (const name of ['out/sitemap.xml', 'pages.jsonl']) expect(folder.read(name)).toBe(local.folder.read(name));
    survivor?.child.kill('SIGTERM');
    expect((await survivor?.ended)?.code).toBe(0);
  });

  test("two crawls share a Redis, wait for a late worker, and keep the coordinator's secrets out of it", async () => {
    const redis = await startRedis();
    const sites = [await serve(hub(20)), await serve(hub(30))];
    const codes: string[] = [];
    const commands = await redis.watch();
    const crawls = sites.map(({ origin }) =>
      job(origin).crawl({
        redis: redis.url,
        auth: 'ci:s3cret',
        header: { 'x-token': 's3cret' },
        onWarning: ({ code }) => codes.push(code),
      }),
    );
    await until(() => codes.length === 2);
    scratch().start(['worker', '--redis', redis.url]);
    expect([codes, (await Promise.all(crawls)).map(({ listed }) => listed)]).toEqual([
      ['no-worker', 'no-worker'],
      [21, 31],
    ]);
    expect(sites[0]?.seen.filter(({ headers }) => headers.authorization).map(({ url }) => url)).toEqual([
      '/robots.txt',
      '/sitemap.xml',
      '/sitemap_index.xml',
      '/sitemap-index.xml',
      '/sitemap.xml.gz',
    ]);
    expect(commands.join()).toContain(`${sites[0]?.origin}/n/0`);
    expect(commands.filter((command) => command.includes('s3cret') || command.includes(btoa('ci:s3cret')))).toEqual([]);
    expect(await redis.keys()).toEqual([]);
  });

  test('a worker that lacks the credentials of another is reported, and --site keeps credentials to one site', async () => {
    const redis = await startRedis();
    const guarded = () => (seen) => (seen.headers.authorization ? { delayMs: 40 } : { status: 401 });
    const [site, other] = [await serve(hub(40, guarded)), await serve(hub(1))];
    const stopper = new AbortController();
    const warnings: string[] = [];
    const start = (more = {}) =>
      worker({
        redis: redis.url,
        concurrency: 1,
        signal: stopper.signal,
        onWarning: ({ code }) => warnings.push(code),
        ...more,
      });
    const workers = [start({ auth: 'ci:pass', site: site.origin }), start()];
    const result = await job(site.origin).crawl({ force: true, redis: redis.url });
    await job(other.origin).crawl({ redis: redis.url });
    expect((await failure(start({ auth: 'ci:pass' }))).message).toContain('needs "site"');
    stopper.abort();
    await Promise.all(workers);
    expect([result.codes.includes('worker-credentials'), warnings]).toEqual([true, []]);
    expect(other.seen.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  test('a crawl runs on a cluster, and a Redis that refuses commands says so', async () => {
    const nodes = await Promise.all(
      times(2, async () =>
        startRedis(undefined, '--cluster-enabled', 'yes', '--cluster-port', String(await closedPort())),
      ),
    );
    const clients = nodes.map(({ url }) => new Redis(url));
    onTestFinished(() => void clients.map((client) => client.disconnect()));
    await Promise.all(clients.map((client, i) => client.call('cluster', 'addslotsrange', i * 8192, i * 8192 + 8191)));
    await clients[0].call(
      'cluster',
      'meet',
      '127.0.0.1',
      nodes[1].port,
      (await clients[1].config('GET', 'cluster-port'))[1],
    );
    await until(async () =>
      (await Promise.all(clients.map((client) => client.cluster('INFO')))).every((info) =>
        info.includes('cluster_state:ok'),
      ),
    );
    const stopper = new AbortController();
    const serving = worker({ redis: nodes[1].url, signal: stopper.signal });
    const { origin } = await serve(hub(5));
    expect((await job(origin).crawl({ redis: nodes[0].url })).listed).toBe(6);
    stopper.abort();
    await serving;

    const full = await startRedis(undefined, '--maxmemory', '1');
    expect(await failure(job(origin).crawl({ redis: full.url }))).toMatchObject({
      code: 'no-redis',
      message: expect.stringMatching(/refuses commands: OOM/),
    });
  });

  test('a cluster works over TLS, with a certificate for its name alone, and no other name is accepted', async () => {
    const folder = scratch();
    const [cert, key] = [folder.path('cert.pem'), folder.path('key.pem')];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const tlsPort = String(await closedPort());
    const node = await startRedis(
      undefined,
      ...[
        '--cluster-enabled',
        'yes',
        '--cluster-port',
        String(await closedPort()),
        '--cluster-announce-ip',
        '127.0.0.1',
      ],
      ...['--tls-port', tlsPort, '--tls-cluster', 'yes', '--tls-auth-clients', 'no'],
      ...['--tls-cert-file', cert, '--tls-key-file', key, '--tls-ca-cert-file', cert],
    );
    const client = new Redis(node.url);
    onTestFinished(() => client.disconnect());
    await client.call('cluster', 'addslotsrange', 0, 16383);
    await until(async () => (await client.cluster('INFO')).includes('cluster_state:ok'));
    const env = { NODE_EXTRA_CA_CERTS: cert };
    const { origin } = await serve(hub(5));
    const crawl = (host: string) => folder.run([origin, '--redis', `rediss://${host}:${tlsPort}`], { env });
    folder.start(['worker', '--redis', `rediss://localhost:${tlsPort}`], { env });
    expect(await crawl('localhost')).toMatchObject({ code: 0, stdout: expect.stringContaining('Listed 6 URLs') });
    expect(await crawl('127.0.0.1')).toMatchObject({ code: 1, stderr: expect.stringContaining('certificate') });
  });

  test('with no worker at all, the coordinator gives up', async () => {
    const redis = await startRedis();
    const { visit, close } = await remoteVisitor(redis.url, {} as never, {
      job: 'job',
      concurrency: 1,
      warn: () => {},
      giveUpMs: 1000,
    });
    expect((await failure(visit('http://127.0.0.1/', undefined, new AbortController().signal))).code).toBe('no-worker');
    await close();
    expect(await redis.keys()).toEqual([]);
  });
});
