// The HTTP client: a pool of connections for each origin. undici's interceptors fail on early hints, so redirects, retries
// and decompression are ours.

import type { Dispatcher } from 'undici';
import { codeOf } from '../core/errors.ts';
import type { NETWORK } from '../options/crawling.ts';
import type { Settings } from '../options/resolve.ts';
import { connectOptionsOf } from './connect.ts';
import { exchange, type Transport } from './exchange.ts';
import { type Fetch, standingHeaders } from './fetch.ts';
import type { Http2Origin } from './http2.ts';
import type { PoolMaker } from './pools.ts';
import { proxyChooser } from './proxy.ts';

export type NetworkSettings = Settings<typeof NETWORK> & { readonly timeout: number };

interface HttpClient {
  readonly fetch: Fetch;
  close(): Promise<void>;
}

/** The connection is paused while this much waits for its reader. */
const BUFFERED_BYTES = 1 << 20;

/** Runs `work` with a client, and closes every connection afterwards. */
export async function usingHttp<T>(settings: NetworkSettings, work: (fetch: Fetch) => Promise<T>): Promise<T> {
  const http = openHttp(settings);
  try {
    return await work(http.fetch);
  } finally {
    await http.close();
  }
}

export function openHttp(settings: NetworkSettings): HttpClient {
  const { tls, tcp } = connectOptionsOf(settings);
  const proxyFor = proxyChooser(settings.proxy, new Map(settings.resolve), process.env);
  const pools = new Map<string, Dispatcher>();
  const http2Only = new Map<string, Http2Origin>();
  const standing = { ...standingHeaders(settings.userAgent), 'accept-encoding': 'gzip, br, deflate' };

  let poolFor: PoolMaker | undefined;

  /** Only HTTP/1.1 is offered at first. It costs a sixth of the CPU time, and keeps repeated headers apart. */
  const transport: Transport = async (url, request) => {
    const { origin, pathname, search } = url;
    const { method = 'GET', body, signal } = request;
    const headers = { ...standing, ...request.headers };
    const http2 = http2Only.get(origin);
    if (http2) return http2.send(url, { method, headers, body, signal });
    // undici is slow to load, and a build folder needs none of it.
    poolFor ??= (await import('./pools.ts')).poolMaker({ tls, tcp });
    signal.throwIfAborted();
    const pool = pools.get(origin) ?? poolFor(url, proxyFor(url));
    pools.set(origin, pool);
    try {
      const path = pathname + search;
      const reply = await pool.request({ origin, path, method, headers, body, signal, highWaterMark: BUFFERED_BYTES });
      return { status: reply.statusCode, headers: reply.headers, body: reply.body };
    } catch (error) {
      if (!codeOf(error).endsWith('NO_APPLICATION_PROTOCOL')) throw error;
      const { Http2Origin } = await import('./http2.ts');
      if (!http2Only.has(origin)) http2Only.set(origin, new Http2Origin(url, { ...tls, ...tcp }, proxyFor(url)));
      return transport(url, request);
    }
  };

  return {
    fetch: (url, request) => exchange(transport, url, request, request.timeoutMs ?? settings.timeout),
    async close() {
      await Promise.all([...pools.values(), ...http2Only.values()].map((connections) => connections.destroy()));
    },
  };
}
