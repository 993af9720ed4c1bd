// undici's pools of connections.

import type { Dispatcher } from 'undici';
import { buildConnector, Pool, ProxyAgent } from 'undici';
import type { ConnectOptions } from './connect.ts';

/** `exchange` has the only time limit. */
const POOL = { maxHeaderSize: 256 * 1024, headersTimeout: 0, bodyTimeout: 0 };

/** Makes the pool for a URL's origin, by way of `proxy` if there is one. */
export type PoolMaker = (url: URL, proxy: string | undefined) => Dispatcher;

export function poolMaker({ tls, tcp }: ConnectOptions): PoolMaker {
  const connect = buildConnector({ ...tls, ...tcp });
  const factory = (origin: string | URL, options: object): Pool => new Pool(origin, { ...options, ...POOL });
  return ({ origin }, uri) => {
    if (uri === undefined) return new Pool(origin, { ...POOL, connect });
    // Many proxies refuse to tunnel to port 80.
    return new ProxyAgent({ uri, factory, proxyTunnel: false, requestTls: tls, proxyTls: { ...tls, ...tcp } });
  };
}
