// HTTP through undici's plain `request`. Its interceptors fail on early hints, so redirects, retries and decompression are ours.
import { X509Certificate } from 'node:crypto';
import { lookup } from 'node:dns';
import { EventEmitter } from 'node:events';
import { isIP, type LookupFunction } from 'node:net';
import { rootCertificates } from 'node:tls';
import { Agent, type Dispatcher, EnvHttpProxyAgent, ProxyAgent } from 'undici';
import { usageError } from '../errors.ts';
import { allHeaders } from '../extract/headers.ts';
import { readInput } from '../files.ts';
import type { NETWORK } from '../options/crawling.ts';
import type { Settings } from '../options/resolve.ts';
import { VERSION } from '../package.ts';
import { quote } from '../text.ts';
import { PRODUCT_TOKEN } from '../url/robots.ts';
import { type Fetch, type Reply, type Request, TimedOut } from './fetch.ts';
import { decoded } from './inflate.ts';

type NetworkSettings = Settings<typeof NETWORK> & { readonly timeout: number };

interface Http {
  readonly fetch: Fetch;
  close(): Promise<void>;
}

const MAX_HEADER_BYTES = 256 * 1024;
/** An unwanted body is worth this much to keep its connection open. */
const DISCARD = { bytes: 64 * 1024, ms: 200 };

export function userAgentOf(settings: Pick<NetworkSettings, 'userAgent'>): string {
  return settings.userAgent ?? `Mozilla/5.0 (compatible; ${PRODUCT_TOKEN}/${VERSION})`;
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

export function openHttp(settings: NetworkSettings): Http {
  const dispatcher = dispatcherFor(settings);
  const headers = {
    'user-agent': userAgentOf(settings),
    accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
    'accept-encoding': 'gzip, br, deflate',
  };
  return {
    fetch: (url, request) =>
      send(dispatcher, url, { ...request, headers: { ...headers, ...request.headers } }, settings.timeout),
    close: () => dispatcher.destroy(),
  };
}

function send(
  dispatcher: Dispatcher,
  url: string,
  { signal, method = 'GET', headers, body }: Request,
  timeoutMs: number,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const { origin, pathname, search } = new URL(url);
    const startedAt = performance.now();
    const stopper = new EventEmitter() as EventEmitter & { aborted?: boolean; reason?: unknown };
    // undici ignores an abort while it connects, so the promise is rejected here as well.
    const stop = (reason: unknown): void => {
      release();
      reject(reason);
      Object.assign(stopper, { aborted: true, reason }).emit('abort');
    };
    const onAbort = (): void => stop(signal.reason);
    const timer = setTimeout(() => stop(new TimedOut(`no whole answer came within ${timeoutMs / 1000}s`)), timeoutMs);
    const release = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', onAbort);
    };
    signal.addEventListener('abort', onAbort);
    dispatcher.request({ origin, path: pathname + search, method, headers, body, signal: stopper }).then(
      (response) => {
        response.body.on('error', () => {}).once('close', release);
        resolve(replyOf(response, method, performance.now() - startedAt));
      },
      (error) => {
        release();
        reject(error);
      },
    );
  });
}

function replyOf({ statusCode, headers, body }: Dispatcher.ResponseData, method: string, responseMs: number): Reply {
  const promised = statusCode === 200 && method === 'GET' ? Number(headers['content-length']) : Number.NaN;
  // Over HTTP/2, undici takes a stream that is reset for one that has ended.
  async function* whole(): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      yield chunk;
    }
    if (size < promised) throw new Error('the answer was cut short');
  }
  return {
    status: statusCode,
    headers,
    responseMs,
    body: decoded(whole(), allHeaders(headers, 'content-encoding')),
    async discard() {
      const timer = setTimeout(() => body.destroy(), DISCARD.ms);
      await body.dump({ limit: DISCARD.bytes }).catch(() => {});
      clearTimeout(timer);
    },
  };
}

function dispatcherFor(settings: NetworkSettings): Dispatcher {
  const tls = {
    rejectUnauthorized: !settings.insecure,
    ...(settings.ca && { ca: [...rootCertificates, readCertificates(settings.ca)] }),
  };
  const connect = { ...tls, timeout: settings.timeout, lookup: lookupWith(new Map(settings.resolve)) };
  const options = { connect, allowH2: true, maxHeaderSize: MAX_HEADER_BYTES, headersTimeout: 0, bodyTimeout: 0 };
  // Many proxies refuse to tunnel to port 80.
  const proxied = { ...options, proxyTunnel: false, requestTls: { ...tls, allowH2: true }, proxyTls: connect };
  if (settings.proxy) return new ProxyAgent({ ...proxied, uri: settings.proxy });
  const { http_proxy, HTTP_PROXY, https_proxy, HTTPS_PROXY } = process.env;
  if (!(http_proxy || HTTP_PROXY || https_proxy || HTTPS_PROXY)) return new Agent(options);
  const withScheme = (proxy = ''): string => (proxy === '' || proxy.includes('://') ? proxy : `http://${proxy}`);
  try {
    return new EnvHttpProxyAgent({
      ...proxied,
      httpProxy: withScheme(http_proxy ?? HTTP_PROXY),
      httpsProxy: withScheme(https_proxy ?? HTTPS_PROXY),
    });
  } catch {
    throw usageError(
      'The variable http_proxy or https_proxy is not the URL of an HTTP proxy. Mend it, or pass --proxy.',
    );
  }
}

function readCertificates(path: string): string {
  const bytes = readInput(path, '--ca');
  try {
    const first = new X509Certificate(bytes);
    return bytes.includes('-----BEGIN') ? bytes.toString() : first.toString();
  } catch {
    throw usageError(`--ca ${quote(path)} holds no certificate. Give a PEM file.`);
  }
}

function lookupWith(addresses: ReadonlyMap<string, string>): LookupFunction {
  return (host, options, callback) => {
    const address = addresses.get(host);
    if (address === undefined) lookup(host, options, callback);
    else if (options.all) process.nextTick(callback, null, [{ address, family: isIP(address) }]);
    else process.nextTick(callback, null, address, isIP(address));
  };
}
