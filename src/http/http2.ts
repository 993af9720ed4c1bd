// For the rare server that offers nothing but HTTP/2. undici 7 takes a reset stream for a whole answer, joins repeated
// headers and encodes their bytes twice, so this uses Node's own client.
import { once } from 'node:events';
import {
  type ClientHttp2Session,
  type ClientHttp2Stream,
  connect,
  constants,
  type SecureClientSessionOptions,
} from 'node:http2';
import { addAbortSignal, type Duplex, PassThrough } from 'node:stream';
import { Client } from 'undici';
import { basicAuth, splitCredentials } from './credentials.ts';
import type { RawReply } from './exchange.ts';
import type { HttpRequest } from './fetch.ts';
import { ConnectionLost, type Connections } from './resend.ts';

export class Http2Origin implements Connections {
  readonly #connect: () => Promise<ClientHttp2Session>;
  readonly #sessions = new Set<ClientHttp2Session>();
  /** The sessions that have been given more than one request. */
  readonly #shared = new WeakSet<ClientHttp2Session>();
  #current: Promise<ClientHttp2Session> | undefined;

  constructor(url: URL, options: SecureClientSessionOptions, proxy: string | undefined) {
    this.#connect = async () => {
      const tunnel = proxy === undefined ? {} : { socket: await tunnelTo(url, proxy, options) };
      const session = connect(url.origin, { ...options, ...tunnel, maxHeaderListPairs: 2000 });
      this.#sessions.add(session);
      // Each stream of a session that fails gets the error too.
      return session.on('error', () => {}).on('close', () => this.#sessions.delete(session));
    };
  }

  async send(url: URL, request: HttpRequest): Promise<RawReply> {
    const session = await this.#session();
    // Another request may have been the last that the server allows, even on a new session.
    if (isOver(session)) throw new ConnectionLost(undefined, true);
    const stream = streamFor(session, url, request);
    try {
      return await replyOn(stream, request);
    } catch (error) {
      // RFC 9113 section 8.7. Node gives this code also to the streams that a GOAWAY leaves out.
      const wasIgnored = stream.rstCode === constants.NGHTTP2_REFUSED_STREAM;
      throw wasIgnored || (isOver(session) && this.#shared.has(session))
        ? new ConnectionLost(error, wasIgnored)
        : error;
    }
  }

  async sendAlone(url: URL, request: HttpRequest): Promise<RawReply> {
    const session = await this.#connect();
    const stream = streamFor(session, url, request).on('close', () => session.close());
    return replyOn(stream, request);
  }

  destroy(): void {
    for (const session of this.#sessions) session.destroy();
  }

  /** A session that the server has closed finishes its open streams, and new ones go to another. */
  async #session(): Promise<ClientHttp2Session> {
    const tried = this.#current;
    const session = await tried?.catch(() => undefined);
    if (!this.#current || (this.#current === tried && (!session || isOver(session)))) {
      this.#current = this.#connect();
      return this.#current;
    }
    const shared = await this.#current;
    this.#shared.add(shared);
    return shared;
  }
}

const isOver = (session: ClientHttp2Session): boolean => session.closed || session.destroyed;

function streamFor(
  session: ClientHttp2Session,
  { pathname, search }: URL,
  { method = 'GET', headers, signal }: HttpRequest,
): ClientHttp2Stream {
  return session.request({ ...headers, ':method': method, ':path': pathname + search }, { signal });
}

function replyOn(stream: ClientHttp2Stream, { method = 'GET', body, signal }: HttpRequest): Promise<RawReply> {
  let sentAt = performance.now();
  // A stream is pending while its session connects.
  if (stream.pending)
    stream.once('ready', () => {
      sentAt = performance.now();
    });
  const content = addAbortSignal(signal, new PassThrough());
  stream.on('error', (error: Error) => content.destroy(error.cause instanceof Error ? error.cause : error));
  let owedBytes = 0;
  stream.on('data', (chunk: Buffer) => {
    owedBytes -= chunk.length;
  });
  // A stream that the server resets also ends, and only its code or its length tells.
  stream.on('close', () =>
    stream.rstCode || owedBytes > 0 ? content.destroy(new Error('the answer was cut short')) : content.end(),
  );
  content.on('close', () => stream.destroy());
  stream.end(body).pipe(content, { end: false });
  return new Promise((resolve, reject) => {
    content.on('error', reject).on('finish', () => reject(new Error('the answer was cut short')));
    stream.on('response', (parsed, _flags, raw: string[] = []) => {
      if (method === 'GET' && parsed[':status'] === 200) owedBytes = Number(parsed['content-length']);
      const lines: Record<string, string[]> = Object.create(null);
      for (let i = 0; i < raw.length; i += 2)
        lines[raw[i] as string] = [...(lines[raw[i] as string] ?? []), raw[i + 1] as string];
      resolve({ status: parsed[':status'] as number, headers: lines, body: content, sentAt });
    });
  });
}

async function tunnelTo({ hostname, port }: URL, proxy: string, options: object): Promise<Duplex> {
  const { url, auth } = splitCredentials(proxy);
  const { origin } = new URL(url);
  const path = `${hostname}:${port || 443}`;
  const headers = { host: path, ...(auth && { 'proxy-authorization': basicAuth(auth).authorization }) };
  const { socket, statusCode } = await new Client(origin, { connect: options }).connect({ path, headers });
  if (statusCode === 200) return socket;
  await once(socket.destroy(), 'close');
  throw new Error(`the proxy answers ${statusCode}`);
}
