// A server may close a kept connection just as a request sets out on it. That says nothing about the page, so the request is
// sent again at once, whatever `--retries` says (RFC 9112 section 9.3.1).

import type { RawReply } from './exchange.ts';
import type { HttpRequest } from './fetch.ts';

/** The connections to one origin. */
export interface Connections {
  /** Uses an open connection if there is one. May reject with `ConnectionLost`. */
  send(url: URL, request: HttpRequest): Promise<RawReply>;
  /** Uses a new connection, which no other request shares. */
  sendAlone(url: URL, request: HttpRequest): Promise<RawReply>;
  destroy(): Promise<void> | void;
}

/** A connection that other requests had used was closed before this one's answer came. */
export class ConnectionLost extends Error {
  /** The server said that it did not act on the request, which only HTTP/2 can. */
  readonly wasIgnored: boolean;

  constructor(cause: unknown, wasIgnored = false) {
    super('the server closed the connection', { cause });
    this.wasIgnored = wasIgnored;
  }
}

/** Sending one of these twice does no more than sending it once (RFC 9110 section 9.2.2). */
const IDEMPOTENT_METHODS = ['GET', 'HEAD', 'PUT', 'DELETE'];

/** The second try gets a new connection, since the server may have closed all the kept ones. There is no third. */
export async function sendOrResend(connections: Connections, url: URL, request: HttpRequest): Promise<RawReply> {
  try {
    return await connections.send(url, request);
  } catch (error) {
    if (!(error instanceof ConnectionLost)) throw error;
    request.signal.throwIfAborted();
    if (!error.wasIgnored && !IDEMPOTENT_METHODS.includes(request.method ?? 'GET')) throw error.cause;
    return connections.sendAlone(url, request);
  }
}
