import http from 'node:http';
import net from 'node:net';
import zlib from 'node:zlib';
import { expect, test } from 'vitest';
import { ByteBudget } from '../../src/visit/byte-budget.ts';
import { fetchingVisit } from '../../src/visit/http.ts';
import { crawled, job } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import {
  type Answer,
  a,
  certificateIn,
  closedPort,
  hub,
  listen,
  type Routes,
  serve,
  times,
} from '../support/server.ts';

const PAGE = Buffer.from(`<html>${a('/behind')}`);
const packed = (name: string, body: Buffer): Answer => ({ body, headers: { 'content-encoding': name } });
const raw =
  (text: string): Routes[string] =>
  (_, response) =>
    void response.socket?.end(Buffer.from(text, 'latin1'));
const endless: Routes[string] = (_, response) => {
  const pour = () => response.write(Buffer.alloc(1 << 16, 'x')) && setImmediate(pour);
  response.writeHead(200, { 'content-type': 'text/html' }).on('drain', pour);
  return void pour();
};
const drip: Routes[string] = (_, response) => {
  const timer = setInterval(() => response.write('x'), 50);
  return void response.writeHead(200, { 'content-type': 'text/html' }).on('close', () => clearInterval(timer));
};

const ANSWERS: [string, Routes[string], string][] = [
  ['gzip', packed('gzip', zlib.gzipSync(PAGE)), 'listed'],
  ['Brotli over gzip', packed('gzip, br', zlib.brotliCompressSync(zlib.gzipSync(PAGE))), 'listed'],
  ['deflate', packed('deflate', zlib.deflateSync(PAGE)), 'listed'],
  ['bare deflate', packed('deflate', zlib.deflateRawSync(PAGE)), 'listed'],
  ['plain bytes labelled gzip', packed('gzip', PAGE), 'listed'],
  ['HTML without a type', { body: PAGE, headers: { 'content-type': undefined } }, 'listed'],
  ['large headers', { body: PAGE, headers: { 'x-policy': 'x'.repeat(40_000) } }, 'listed'],
  [
    'early hints',
    (_, response) => {
      response.writeEarlyHints({ link: '</a.css>; rel=preload' });
      return packed('gzip', zlib.gzipSync(PAGE));
    },
    'listed',
  ],
  [
    'other bytes without a type',
    { body: `\x89PNG${a('/behind')}`, headers: { 'content-type': undefined } },
    'not-html',
  ],
  ['gzip that is cut short', packed('gzip', zlib.gzipSync(PAGE).subarray(0, -12)), 'unreachable'],
  [
    'a body that is cut short',
    (_, response) =>
      void response
        .writeHead(200, { 'content-type': 'text/html', 'content-length': 9999 })
        .write(PAGE, () => response.destroy()),
    'unreachable',
  ],
  ['no answer', () => undefined, 'unreachable'],
  ['a drip', drip, 'unreachable'],
  ['an endless body', endless, 'too-large'],
  ['a body that inflates', packed('gzip', zlib.gzipSync(Buffer.alloc(5e6))), 'too-large'],
];

test.each(['1.1', '2.0'])('every kind of answer gets its verdict over HTTP/%s', async (version) => {
  const folder = scratch();
  const site = await serve(
    { '/': a(ANSWERS.map((_, i) => `/${i}/`)) },
    { ...certificateIn(folder.dir), allowHTTP1: version === '1.1' },
  );
  for (const [i, [, answer]] of ANSWERS.entries()) site.routes[`/${i}/`] = answer;
  const { verdicts, each } = await job(site.origin, folder).crawl({
    insecure: true,
    timeout: '8s',
    maxPageBytes: 1e6,
    keepDuplicates: true,
    concurrency: 16,
  });
  expect(ANSWERS.map(([name], i) => `${name}: ${verdicts[`/${i}/`]}`)).toEqual(
    ANSWERS.map(([name, , verdict]) => `${name}: ${verdict}`),
  );
  expect([each((row) => row.foundOn)['/behind'], new Set(site.seen.map((seen) => seen.version))]).toEqual([
    `${site.origin}/0/`,
    new Set([version]),
  ]);
});

test('raw bytes in Location reach the server as they came, and nonsense is one unreachable page', async () => {
  const redirect = (location: string) =>
    raw(`HTTP/1.1 301 Moved\r\nLocation: ${location}\r\nConnection: close\r\n\r\n`);
  const { verdicts } = await crawled({
    '/': a('/utf8', '/gbk', '/ssh'),
    '/utf8': redirect('/th\xc3\xa9'),
    '/gbk': redirect('/\xb2\xe8'),
    '/ssh': raw('SSH-2.0\n'),
    '/th%C3%A9': '',
    '/%B2%E8': '',
  });
  expect(verdicts).toMatchObject({ '/th%C3%A9': 'listed', '/%B2%E8': 'listed', '/ssh': 'unreachable' });
});

test('many large pages at once are all read', async () => {
  const text = '<p>Some words to read.</p>'.repeat(160_000);
  const { listed, warnings } = await crawled(
    { ...hub(24, (i) => text + a(`/last/${i}`)), ...Object.fromEntries(times(24, (i) => [`/last/${i}`, ''])) },
    { concurrency: 24 },
  );
  expect([listed, warnings]).toEqual([49, []]);
});

test('bodies that are read at once share the byte budget', async () => {
  const bytes = { held: 0, most: 0 };
  async function* body() {
    for (let i = 0; i < 10; i++) {
      bytes.held += 1000;
      bytes.most = Math.max(bytes.most, bytes.held);
      yield Buffer.alloc(1000);
    }
  }
  const fetch = async () => ({ status: 200, headers: { 'content-type': 'text/html' }, responseMs: 0, body: body() });
  const read = (page: { bytes: Buffer }) => {
    bytes.held -= page.bytes.length;
    return { content: {} };
  };
  const plan = {
    read: { site: { crawled: 'http://a.test/', public: 'http://a.test/', stripParams: [] } },
    maxPageBytes: 1e6,
  };
  const visit = fetchingVisit(fetch, plan, read, new ByteBudget(20_000));
  const outcomes = await Promise.all(
    times(10, (i) => visit(`http://a.test/${i}`, undefined, new AbortController().signal)),
  );
  expect(outcomes.map(({ kind }) => kind)).toEqual(times(10, () => 'page'));
  // The budget, one whole page, and a chunk for each reader. All at once they would hold 100,000.
  expect(bytes.most).toBeLessThanOrEqual(40_000);
});

test('no page exhausts a small heap', async () => {
  const pages = {
    '/json': `<script type="application/ld+json">[${'{},'.repeat(10_000_000)}{}]</script>`,
    '/elements': '<i>x</i>'.repeat(2_000_000),
  };
  const site = await serve({ '/': a(Object.keys(pages)), ...pages });
  const { stdout } = await scratch().run([site.origin, '--json', '--content-selector', 'main'], {
    env: { NODE_OPTIONS: '--max-old-space-size=256' },
  });
  expect(JSON.parse(stdout).listed).toBe(3);
});

test('a proxy carries plain requests and tunnels, by flag or by variable', async () => {
  const folder = scratch();
  const [plain, secure] = [await serve(hub(1)), await serve(hub(2), certificateIn(folder.dir))];
  const passwords = new Set();
  const proxy = http.createServer(({ url = '', headers }, response) => {
    passwords.add(headers['proxy-authorization']);
    http.get(plain.origin + new URL(url).pathname, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 0, { ...reply.headers, 'x-policy': 'x'.repeat(40_000) })),
    );
  });
  proxy.on('connect', ({ headers }, socket) => {
    passwords.add(headers['proxy-authorization']);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(secure.port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  const address = `http://me:pass@127.0.0.1:${(await listen(proxy)).port}`;
  const nobody = `127.0.0.1:${await closedPort()}`;
  const listed = async (args: string[], env = {}) =>
    JSON.parse((await folder.run([...args, '--json', '--retries', 0, '--ca', 'cert.pem'], { env })).stdout).listed;
  expect([
    await listed([`http://${nobody}`, '--proxy', address]),
    await listed([`https://${nobody}`, '--proxy', address]),
    await listed([`https://${nobody}`], { HTTPS_PROXY: address }),
  ]).toEqual([2, 3, 3]);
  expect(await listed([`http://${nobody}`], { http_proxy: address, no_proxy: '127.0.0.1' })).toBeUndefined();
  expect(passwords).toEqual(new Set([`Basic ${btoa('me:pass')}`]));
});
