import http from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import net from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openHttp } from '../../src/http/client.ts';
import { failureOf } from '../../src/http/fetch.ts';
import { scratch } from '../support/scratch.ts';
import { certificateIn, listen, times } from '../support/server.ts';

const { signal } = new AbortController();
const { NGHTTP2_NO_ERROR, NGHTTP2_INTERNAL_ERROR, NGHTTP2_REFUSED_STREAM } = http2.constants;

function clientOf(origin: string, proxy?: string) {
  const { fetch, close } = openHttp({ insecure: true, resolve: [], timeout: 20_000, proxy });
  onTestFinished(close);
  return async (method = 'GET') => {
    const reply = await fetch(`${origin}/`, { signal, method, body: method === 'POST' ? 'x' : undefined });
    await reply.discard();
    // A connection is free again only a moment after its answer.
    await new Promise(setImmediate);
    return reply;
  };
}

/** Tunnels to the test's own server. `beforeTunnel` runs while the client waits for that. */
async function proxyTo(port: number, beforeTunnel = () => {}) {
  const proxy = http.createServer().on('connect', (_request, client) => {
    beforeTunnel();
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(net.connect(port, '127.0.0.1').on('error', () => client.destroy())).pipe(client);
  });
  return `http://127.0.0.1:${(await listen(proxy)).port}`;
}

/** A server that answers `answers` requests on each connection, and meets any further one with `close`. */
async function closing(version: 'http' | 'https' | 'h2', answers: number, close, isProxied = false) {
  const counts = new WeakMap<object, number>();
  const seen = { requests: 0 };
  const mayAnswer = (connection: object) => {
    seen.requests++;
    counts.set(connection, (counts.get(connection) ?? 0) + 1);
    return (counts.get(connection) as number) <= answers;
  };
  const server =
    version === 'http'
      ? http.createServer()
      : version === 'https'
        ? https.createServer(certificateIn(scratch().dir))
        : http2.createSecureServer(certificateIn(scratch().dir));
  const sockets = new Map<number, net.Socket>();
  server.on('connection', (socket) => sockets.set(socket.remotePort, socket));
  if (version === 'h2')
    server.on('stream', (stream) => {
      stream.on('error', () => {});
      if (mayAnswer(stream.session)) stream.respond({ ':status': 200 }, { endStream: true });
      else close(stream, sockets.get(stream.session.socket.remotePort));
    });
  else server.on('request', ({ socket }, response) => (mayAnswer(socket) ? response.end() : close(socket)));
  const { port } = await listen(server);
  const origin = `${version === 'http' ? 'http' : 'https'}://127.0.0.1:${port}`;
  return { ask: clientOf(origin, isProxied ? await proxyTo(port) : undefined), seen };
}

const destroy = (socket) => socket.destroy();
const destroySession = (stream) => stream.session.destroy();
const refuse = (stream) => stream.close(NGHTTP2_REFUSED_STREAM);
const goAway = (code: number) => (stream) => stream.session.goaway(code, 1);

describe('a connection that the server closes', () => {
  test.each([
    ['destroyed', 'http', destroy, false],
    ['ended', 'http', (socket) => socket.end(), false],
    ['reset', 'http', (socket) => socket.resetAndDestroy(), false],
    ['destroyed under TLS', 'https', destroy, false],
    ['destroyed behind a proxy', 'https', destroy, true],
    ['destroyed under HTTP/2', 'h2', destroySession, false],
    ['destroyed under HTTP/2 behind a proxy', 'h2', destroySession, true],
    ['cut off under HTTP/2', 'h2', (_stream, socket) => socket.destroy(), false],
    ['reset under HTTP/2', 'h2', (_stream, socket) => socket.resetAndDestroy(), false],
    ['ended by GOAWAY', 'h2', goAway(NGHTTP2_NO_ERROR), false],
    ['ended by GOAWAY with an error', 'h2', goAway(NGHTTP2_INTERNAL_ERROR), false],
    ['refusing a stream', 'h2', refuse, false],
  ] as const)('costs no request when it is %s', async (_how, version, close, isProxied) => {
    const { ask, seen } = await closing(version, 1, close, isProxied);
    for (let round = 0; round < 3; round++)
      expect(await Promise.all(times(4, async () => (await ask()).status))).toEqual([200, 200, 200, 200]);
    expect(seen.requests).toBeGreaterThan(12);
    expect(seen.requests).toBeLessThanOrEqual(24);
  });

  test.each([
    ['http', destroy, 1],
    ['h2', destroySession, 1],
    ['h2', refuse, 2],
  ] as const)('is a failure if the server closes new ones too (%s, %#)', async (version, close, requests) => {
    const { ask, seen } = await closing(version, 0, close);
    expect(await ask().catch(failureOf)).toMatchObject({ cause: 'network' });
    expect(seen.requests).toBe(requests);
  });

  test.each([
    ['http', destroy],
    ['h2', destroySession],
  ] as const)('does not repeat a POST that may have been acted on (%s)', async (version, close) => {
    const { ask, seen } = await closing(version, 1, close);
    await ask();
    expect(await ask('POST').catch(failureOf)).toEqual({
      cause: 'network',
      detail: expect.stringMatching('cut short'),
    });
    expect(seen.requests).toBe(2);
  });

  test('repeats a POST that an HTTP/2 server has refused', async () => {
    const { ask } = await closing('h2', 1, refuse);
    await ask();
    expect((await ask('POST')).status).toBe(200);
  });
});

test.each([
  ['HTTP/1.1', true, false],
  ['HTTP/1.1 behind a proxy', true, true],
  ['HTTP/2', false, false],
  ['HTTP/2 behind a proxy', false, true],
])('the response time leaves out the time to connect, over %s', async (_name, allowHTTP1, isProxied) => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const connectSlowly = () => void vi.advanceTimersByTime(2500);
  const server = http2.createSecureServer({ allowHTTP1, ...certificateIn(scratch().dir) }, (_request, response) => {
    vi.advanceTimersByTime(40);
    response.end();
  });
  const { port } = await listen(server.on('connection', connectSlowly));
  const ask = clientOf(`https://127.0.0.1:${port}`, isProxied ? await proxyTo(port, connectSlowly) : undefined);
  expect((await ask()).responseMs).toBe(40);
});
