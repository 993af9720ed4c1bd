// Signed requests for the files of one bucket. aws4fetch only signs, so that the proxy and certificate options hold.
import { hash } from 'node:crypto';
import { AwsV4Signer } from 'aws4fetch';
import { decodeXML } from 'entities/decode';
import type { Cause } from '../../core/outcome.ts';
import { describeStatus } from '../../core/verdict-text.ts';
import { openHttp } from '../../http/client.ts';
import { failureOf, TimedOut } from '../../http/fetch.ts';
import { firstHeader } from '../../http/headers.ts';
import { isTransient, withRetries } from '../../http/retry.ts';
import { printableReason } from '../../http/service-reason.ts';
import type { SendingSettings } from '../../options/commands.ts';
import { type BucketAccess, escapeKey } from './s3-access.ts';

export interface S3Request {
  readonly method: 'GET' | 'PUT' | 'DELETE';
  readonly file: string;
  readonly upload?: { readonly content: Uint8Array; readonly contentType: string };
}

export interface S3Answer {
  /** 0 when none came. */
  readonly status: number;
  /** The status in words, or why no answer came. */
  readonly detail: string;
  readonly cause?: Cause;
  readonly body?: Buffer;
  /** Such as `NoSuchKey`. */
  readonly code?: string | undefined;
  /** The service's own words for an error. The rest of its answer is never shown, since it repeats the access key. */
  readonly reason?: string | undefined;
  /** Where the bucket is, if the server says so. */
  readonly region?: string | undefined;
}

/** A part may have 50 MB, so `--timeout` limits a silence here, and an upload gets time for this pace on top. */
const SLOWEST_BYTES_PER_MS = 50;
const LONGEST_REQUEST_MS = 3_600_000;

/** Google's storage would keep a public file for an hour, and an old index may name parts that are gone. */
const CACHE_CONTROL = 'no-cache, max-age=0';

/** Google gives the useful part as `Details`. */
function reasonIn(error: string, keys: BucketAccess['keys']): string | undefined {
  const parts = error.matchAll(/<(Message|Details)>(?:<!\[CDATA\[(.*?)\]\]>|([^<]*))<\/\1>/gs);
  const said = Array.from(parts, ([, , raw, escaped = '']) => raw ?? decodeXML(escaped)).join(' ');
  return printableReason(said, [keys.sessionToken, keys.secretAccessKey, keys.accessKeyId]) || undefined;
}

export function s3Client(
  { folderUrl, region, keys, ca }: BucketAccess,
  settings: SendingSettings,
): (request: S3Request, signal: AbortSignal) => Promise<S3Answer> {
  // An idle connection closes by itself, and keeps no process alive.
  const { fetch } = openHttp({ ...settings, ca: ca ?? settings.ca });

  async function attempt({ method, file, upload }: S3Request, signal: AbortSignal): Promise<S3Answer> {
    const url = folderUrl + escapeKey(file);
    const body = upload && Buffer.from(upload.content.buffer, upload.content.byteOffset, upload.content.length);
    const unsigned = {
      'x-amz-content-sha256': hash('sha256', body ?? ''),
      ...(upload && { 'content-type': upload.contentType, 'cache-control': CACHE_CONTROL }),
    };
    const { headers } = await new AwsV4Signer({
      ...keys,
      service: 's3',
      region,
      method,
      url,
      headers: unsigned,
    }).sign();
    signal.throwIfAborted();
    const stopper = new AbortController();
    const stop = (): void => stopper.abort(new TimedOut(`no answer came within ${settings.timeout / 1000}s`));
    const timer = setTimeout(stop, settings.timeout + (body?.length ?? 0) / SLOWEST_BYTES_PER_MS);
    signal.addEventListener('abort', stop);
    try {
      const reply = await fetch(url, {
        method,
        headers: Object.fromEntries(headers),
        body,
        signal: stopper.signal,
        timeoutMs: LONGEST_REQUEST_MS,
      });
      const chunks: Uint8Array[] = [];
      for await (const chunk of reply.body) {
        chunks.push(chunk);
        timer.refresh();
      }
      const answer = { status: reply.status, detail: describeStatus(reply.status), body: Buffer.concat(chunks) };
      if (reply.status < 300) return answer;
      const error = answer.body.toString('utf8', 0, 8192);
      const named = firstHeader(reply.headers, 'x-amz-bucket-region') ?? /<Region>([\w-]{1,40})</.exec(error)?.[1];
      const code = /<Code>([A-Za-z\d]{1,60})</.exec(error)?.[1];
      return { ...answer, code, reason: reasonIn(error, keys), region: named };
    } catch (error) {
      signal.throwIfAborted();
      return { status: 0, ...failureOf(error) };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    }
  }

  const isWorthRetrying = ({ status, code }: S3Answer): boolean =>
    status === 0 || isTransient(status) || code === 'RequestTimeout' || code === 'OperationAborted';
  return (request, signal) =>
    withRetries(
      () => attempt(request, signal),
      (answer) => (isWorthRetrying(answer) ? answer : undefined),
      settings.retries,
      signal,
    );
}
