// One request and its answer, whatever carries them: the time limit, decompression, and letting go of the connection.
import type { Readable } from 'node:stream';
import { untilAborted } from './deadline.ts';
import { decoded } from './decompress.ts';
import { type HttpRequest, type Reply, TimedOut } from './fetch.ts';
import { allHeaders, type HeaderMap } from './headers.ts';

export interface RawReply {
  readonly status: number;
  readonly headers: HeaderMap;
  /** Still compressed. It fails when the request's signal is aborted. */
  readonly body: Readable;
  /** When the request went out on a connection that was ready, by `performance.now()`. An app has no connection. */
  readonly sentAt?: number | undefined;
}

export type Transport = (url: URL, request: HttpRequest) => Promise<RawReply>;

/** An unwanted body is read this far, which keeps its connection open for the next request. */
const DISCARD = { bytes: 64 * 1024, ms: 200 };

/** `timeoutMs` runs from now to the last byte. */
export async function exchange(
  transport: Transport,
  url: string,
  request: HttpRequest,
  timeoutMs: number,
): Promise<Reply> {
  request.signal.throwIfAborted();
  const startedAt = performance.now();
  const stopper = new AbortController();
  const timer = setTimeout(
    () => stopper.abort(new TimedOut(`no whole answer came within ${timeoutMs / 1000}s`)),
    timeoutMs,
  );
  const forward = (): void => stopper.abort(request.signal.reason);
  request.signal.addEventListener('abort', forward);
  const end = (): void => {
    clearTimeout(timer);
    request.signal.removeEventListener('abort', forward);
  };
  try {
    const { signal } = stopper;
    // undici does not act on an abort while it connects.
    const {
      status,
      headers,
      body,
      sentAt = startedAt,
    } = await untilAborted(transport(new URL(url), { ...request, signal }), signal);
    body.on('error', end).on('close', end);
    return {
      status,
      headers,
      responseMs: performance.now() - sentAt,
      body: decoded(body, allHeaders(headers, 'content-encoding')),
      discard: () => discard(body),
    };
  } catch (error) {
    end();
    throw error;
  }
}

function discard(body: Readable): Promise<void> {
  return new Promise((resolve) => {
    if (body.destroyed) return resolve();
    const timer = setTimeout(() => body.destroy(), DISCARD.ms);
    let size = 0;
    body.on('data', (chunk: Uint8Array) => {
      size += chunk.length;
      if (size > DISCARD.bytes) body.destroy();
    });
    body.on('close', () => resolve(clearTimeout(timer)));
  });
}
