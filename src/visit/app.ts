// Crawls an app in this process, through its function from a standard Request to a Response.
import { addAbortSignal, Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import type { AppFetch } from '../core/model.ts';
import { exchange, type Transport } from '../http/exchange.ts';
import { type Fetch, standingHeaders } from '../http/fetch.ts';
import { isSameSite } from '../url/site.ts';

interface AppSettings {
  readonly userAgent: string | undefined;
  readonly timeout: number;
}

/** Requests for the site at `start` go to `app`, and all others to `network`. */
export function appFetch(app: AppFetch, start: string, { userAgent, timeout }: AppSettings, network: Fetch): Fetch {
  const transport: Transport = async (url, { method, headers, body, signal }) => {
    const sent = { ...standingHeaders(userAgent), ...headers };
    const response = await app(
      new Request(url, { method, headers: sent, body: body as BodyInit, signal, redirect: 'manual' }),
    );
    const stream = addAbortSignal(
      signal,
      response.body ? Readable.fromWeb(response.body as ReadableStream) : Readable.from([]),
    );
    // An answer may come after its request was given up, and then has no reader to hear of that.
    stream.on('error', () => {});
    // A function that has followed a redirect itself must not pass the target off as this URL.
    if (response.redirected) return { status: 302, headers: { location: response.url }, body: stream };
    // A function that calls the global `fetch` gets bodies already decoded, under the header that they came with.
    const encoding = response.type === 'default' ? {} : { 'content-encoding': undefined };
    const received = {
      ...Object.fromEntries(response.headers),
      'set-cookie': response.headers.getSetCookie(),
      ...encoding,
    };
    return { status: response.status, headers: received, body: stream };
  };
  return (url, request) =>
    isSameSite(start, url) ? exchange(transport, url, request, timeout) : network(url, request);
}
