// The HTTP client: a pool of connections for each origin. undici's interceptors fail on early hints, so redirects, retries
// and decompression are ours.

import { codeOf } from '../core/errors.ts';
import type { NETWORK } from '../options/crawling.ts';
import type { Settings } from '../options/resolve.ts';
import { connectOptionsOf } from './connect.ts';
import { exchange, type Transport } from './exchange.ts';
import { type Fetch, standingHeaders } from './fetch.ts';
import { proxyChooser } from './proxy.ts';
import { type Connections, sendOrResend } from './resend.ts';

export type NetworkSettings = Settings<typeof NETWORK> & { readonly timeout: number };

interface HttpClient {
  readonly fetch: Fetch;
  close(): Promise<void>;
}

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
  const http1 = new Map<string, Connections>();
  const http2Only = new Map<string, Connections>();
  const standing = { ...standingHeaders(settings.userAgent), 'accept-encoding': 'gzip, br, deflate' };

  /** Only HTTP/1.1 is offered at first. It costs a sixth of the CPU time, and keeps repeated headers apart. */
  const transport: Transport = async (url, request) => {
    const { origin } = url;
    const sent = { ...request, headers: { ...standing, ...request.headers } };
    const http2 = http2Only.get(origin);
    if (http2) return sendOrResend(http2, url, sent);
    if (!http1.has(origin)) {
      // undici is slow to load, and a build folder needs none of it.
      const { Http1Origin } = await import('./http1.ts');
      request.signal.throwIfAborted();
      if (!http1.has(origin)) http1.set(origin, new Http1Origin(url, { tls, tcp }, proxyFor(url)));
    }
    try {
      return await sendOrResend(http1.get(origin) as Connections, url, sent);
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
      await Promise.all([...http1.values(), ...http2Only.values()].map((connections) => connections.destroy()));
    },
  };
}
