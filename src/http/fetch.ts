// What every request returns: status, headers and bytes, from HTTP or from a build folder.

import { codeOf, messageOf } from '../core/errors.ts';
import type { Cause } from '../core/outcome.ts';
import { VERSION } from '../files/package.ts';
import { escapeRawBytes } from '../url/escapes.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { PRODUCT_TOKEN } from '../url/robots.ts';
import { firstHeader, type HeaderMap } from './headers.ts';

export interface HttpRequest {
  readonly signal: AbortSignal;
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | Buffer | undefined;
  /** Takes the place of `--timeout` once the connection is made. */
  readonly timeoutMs?: number;
}

/** Read the body to its end, leave its loop, or call `discard`: until then the connection is held. */
export interface Reply {
  readonly status: number;
  readonly headers: HeaderMap;
  /** From sending the request until the headers came. The time to connect is no part of it. */
  readonly responseMs: number;
  /** As in `Verdict`. */
  readonly isAssumed?: boolean | undefined;
  /** The URL that the page's links are relative to, where that is not the one asked for. */
  readonly linkBase?: string | undefined;
  /** Decompressed. */
  readonly body: AsyncIterable<Uint8Array>;
  discard(): Promise<void>;
}

/** Follows no redirect. Rejects when no whole answer comes. */
export type Fetch = (url: string, request: HttpRequest) => Promise<Reply>;

export function userAgentOf(given: string | undefined): string {
  return given ?? `Mozilla/5.0 (compatible; ${PRODUCT_TOKEN}/${VERSION})`;
}

/** The headers of every request. */
export function standingHeaders(userAgent: string | undefined): Record<string, string> {
  return { 'user-agent': userAgentOf(userAgent), accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };
}

export class TimedOut extends Error {}

export function redirectOf({ status, headers }: Reply, from: string): URL | undefined {
  const location = status >= 300 && status < 400 && status !== 304 ? firstHeader(headers, 'location') : undefined;
  return location === undefined ? undefined : parseHttpUrl(escapeRawBytes(location), from);
}

/** Follows up to `hops` redirects that `allows` accepts, and returns the last answer, which may be a redirect. */
export async function fetchFollowing(
  fetch: Fetch,
  start: string,
  request: HttpRequest,
  hops: number,
  allows: (to: string) => boolean,
): Promise<{ url: string; reply: Reply }> {
  let url = start;
  for (let hop = 0; ; hop++) {
    const reply = await fetch(url, request);
    const target = redirectOf(reply, url)?.href;
    if (target === undefined || hop === hops || !allows(target)) return { url, reply };
    await reply.discard();
    url = target;
  }
}

/** The first `limit` bytes, and perhaps a few more. */
export async function readSome(body: AsyncIterable<Uint8Array>, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return Buffer.concat(chunks, size);
}

/** Says in plain words why a request got no whole answer. */
export function failureOf(thrown: unknown): { cause: Cause; detail: string } {
  const error = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
  const code = codeOf(error);
  const message = messageOf(error).trim();
  if (error instanceof TimedOut) return { cause: 'timeout', detail: message };
  if (/TIME(?:D_?)?OUT/.test(code)) return { cause: 'timeout', detail: 'the connection timed out' };
  if (code === 'ECONNREFUSED')
    return { cause: 'refused', detail: `the connection to ${error.address}:${error.port} was refused` };
  if (/^(?:ENOTFOUND|EAI_)/.test(code))
    return { cause: 'unknown-host', detail: `the host ${error.hostname} was not found` };
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code))
    return { cause: 'certificate', detail: `the certificate is not trusted (${message.split(/[:;]/)[0]})` };
  if (/^ERR_SSL|^EPROTO/.test(code))
    return { cause: 'network', detail: 'the TLS handshake failed; the server may speak only http://' };
  if (code === 'UND_ERR_HEADERS_OVERFLOW') return { cause: 'network', detail: 'the response headers are too large' };
  if (/^Z_|^ERR__ERROR/.test(code)) return { cause: 'network', detail: 'the compressed body is damaged or cut short' };
  if (/ECONNRESET|EPIPE|UND_ERR_SOCKET|LENGTH_MISMATCH/.test(code))
    return { cause: 'network', detail: 'the answer was cut short or malformed' };
  return { cause: 'network', detail: message };
}

/** What to try when a cause stops a whole run. */
export const ADVICE_BY_CAUSE: Readonly<Record<Cause, string>> = {
  missing: 'Check the address.',
  refused: 'Check the address and the port, and that the server is running.',
  'unknown-host': 'Check the spelling, or pass --resolve host:address. A build folder starts with ./',
  certificate: 'Pass --ca <file> to trust it, or --insecure to skip the check.',
  timeout: 'Try again later, or raise --timeout.',
  network: 'Check the address, and try again.',
  challenge:
    'Let this crawler through the bot protection, for instance by a secret --header or a --user-agent, or crawl the origin server with --resolve.',
  unsigned:
    'Shopify limits crawlers that have no signature. Make one under Online Store, Preferences, Crawler access, and pass Signature, Signature-Input and Signature-Agent by --header.',
  browser: 'Try a longer --timeout, or check --wait-for.',
};
