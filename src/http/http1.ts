// HTTP/1.1, over undici's pools of connections.

import { subscribe } from 'node:diagnostics_channel';
import type { DiagnosticsChannel, Dispatcher } from 'undici';
import { buildConnector, Pool, ProxyAgent } from 'undici';
import { codeOf } from '../core/errors.ts';
import type { ConnectOptions } from './connect.ts';
import type { RawReply } from './exchange.ts';
import type { HttpRequest } from './fetch.ts';
import { ConnectionLost, type Connections } from './resend.ts';

/** `exchange` has the only time limit. */
const POOL = { maxHeaderSize: 256 * 1024, headersTimeout: 0, bodyTimeout: 0 };
/** The connection is paused while this much waits for its reader. */
const BUFFERED_BYTES = 1 << 20;
const CLOSED_CODES = ['UND_ERR_SOCKET', 'ECONNRESET', 'ECONNABORTED', 'EPIPE'];

/** Filled in when a request is written to its connection. */
interface Sending {
  sentAt?: number;
  isReused?: boolean;
}

// Only undici's diagnostics tell which connection a request got, and when, behind every kind of proxy. They name the
// request by an object of undici's own, which is the first that it creates during our call.
let starting: Sending | undefined;
const sendings = new WeakMap<object, Sending>();
const usedSockets = new WeakSet<object>();

subscribe('undici:request:create', (message) => {
  if (starting) sendings.set((message as DiagnosticsChannel.RequestCreateMessage).request, starting);
  starting = undefined;
});

subscribe('undici:client:sendHeaders', (message) => {
  const { request, socket } = message as DiagnosticsChannel.ClientSendHeadersMessage;
  const sending = sendings.get(request);
  if (!sending) return;
  sending.sentAt = performance.now();
  sending.isReused = usedSockets.has(socket);
  usedSockets.add(socket);
});

export class Http1Origin implements Connections {
  readonly #newPool: () => Dispatcher;
  readonly #kept: Dispatcher;
  /** Its connections are closed after one answer, so it never has an old one. */
  #singleUse: Dispatcher | undefined;

  constructor({ origin }: URL, { tls, tcp }: ConnectOptions, proxy: string | undefined) {
    const factory = (to: string | URL, options: object): Pool => new Pool(to, { ...options, ...POOL });
    this.#newPool = () =>
      proxy === undefined
        ? factory(origin, { connect: buildConnector({ ...tls, ...tcp }) })
        : // Many proxies refuse to tunnel to port 80.
          new ProxyAgent({ uri: proxy, factory, proxyTunnel: false, requestTls: tls, proxyTls: { ...tls, ...tcp } });
    this.#kept = this.#newPool();
  }

  send(url: URL, request: HttpRequest): Promise<RawReply> {
    return sendThrough(this.#kept, url, request);
  }

  sendAlone(url: URL, request: HttpRequest): Promise<RawReply> {
    this.#singleUse ??= this.#newPool();
    return sendThrough(this.#singleUse, url, request, true);
  }

  async destroy(): Promise<void> {
    await Promise.all([this.#kept.destroy(), this.#singleUse?.destroy()]);
  }
}

/** `reset` closes the connection after the answer. */
async function sendThrough(
  pool: Dispatcher,
  { origin, pathname, search }: URL,
  { method = 'GET', headers, body, signal }: HttpRequest,
  reset?: true,
): Promise<RawReply> {
  const path = pathname + search;
  const sending: Sending = {};
  starting = sending;
  const answer = pool.request({ origin, path, method, headers, body, signal, reset, highWaterMark: BUFFERED_BYTES });
  starting = undefined;
  try {
    const reply = await answer;
    return { status: reply.statusCode, headers: reply.headers, body: reply.body, sentAt: sending.sentAt };
  } catch (error) {
    throw sending.isReused && CLOSED_CODES.includes(codeOf(error)) ? new ConnectionLost(error) : error;
  }
}
