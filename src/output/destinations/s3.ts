// The destination that is a bucket of S3, or of a service that speaks its protocol.
import { hash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SitemapsmithError } from '../../core/errors.ts';
import type { Destination } from '../../core/model.ts';
import { ADVICE_BY_CAUSE } from '../../http/fetch.ts';
import type { SendingSettings } from '../../options/commands.ts';
import { lockFile } from '../../store/lock.ts';
import { bucketAccessOf } from './s3-access.ts';
import { type S3Answer, type S3Request, s3Client } from './s3-client.ts';

const PROBE = '.sitemapsmith-check';
const WAIT_FOR_LOCK_MS = 120_000;
const VERBS = { GET: 'read', PUT: 'write', DELETE: 'remove' } as const;
const ADVICE_BY_CODE: Readonly<Record<string, string>> = {
  NoSuchBucket: "Check the bucket's name, or create it.",
  InvalidAccessKeyId: 'Check AWS_ACCESS_KEY_ID, and AWS_ENDPOINT_URL for a service other than Amazon.',
  SignatureDoesNotMatch: 'Check AWS_SECRET_ACCESS_KEY.',
  ExpiredToken: 'Renew the keys and AWS_SESSION_TOKEN.',
  InvalidToken: 'Check AWS_SESSION_TOKEN.',
  RequestTimeTooSkewed: "Set this machine's clock.",
};

function adviceFor({ status, cause, code = '', region }: S3Answer, ownRegion: string): string {
  if (region && region !== ownRegion) return `Set AWS_REGION to ${region}.`;
  if (cause === 'certificate' || cause === 'timeout') return ADVICE_BY_CAUSE[cause];
  if (Object.hasOwn(ADVICE_BY_CODE, code)) return ADVICE_BY_CODE[code] as string;
  if (
    code === 'SecondLevelDomainForbidden' ||
    code === 'PathStyleDomainForbidden' ||
    code === 'VirtualHostDomainRequired'
  )
    return "Start the host in AWS_ENDPOINT_URL with the bucket's name.";
  if (status === 403) return 'The key needs s3:GetObject, s3:PutObject, s3:DeleteObject and s3:ListBucket.';
  return status >= 500 ? 'Run again later.' : 'Check AWS_ENDPOINT_URL and AWS_REGION.';
}

/** `out` is `s3://bucket/prefix`. */
export function s3Destination(out: string, settings: SendingSettings, signal: AbortSignal): Destination {
  const access = bucketAccessOf(out, process.env);
  const client = s3Client(access, settings);
  let isPublishing = false;
  let hasUploaded = false;

  /** Resolves to the body, or to nothing where there is no such file. */
  async function send(request: S3Request): Promise<Buffer | undefined> {
    const { method, file } = request;
    // A signal does not cut an upload short, so an interrupted run has changed everything or nothing.
    const answer = await client(request, hasUploaded ? new AbortController().signal : signal);
    const { status, detail, code, reason } = answer;
    if (status >= 200 && status < 300) return answer.body;
    if (status === 404 && method !== 'PUT' && code !== 'NoSuchBucket') return undefined;
    const what = file === PROBE ? `files in ${out}` : `${out}/${file}`;
    const said = reason ? ` The service says: "${reason}"` : '';
    const partly = hasUploaded ? ' Some files may be new already; the index names none that is missing.' : '';
    throw new SitemapsmithError(
      'unwritable',
      `Cannot ${VERBS[method]} ${what}: ${detail}${code ? ` (${code})` : ''}.${said} ${adviceFor(answer, access.region)}${partly}`,
    );
  }

  const destination: Destination = {
    name: out,
    read: (file) => send({ method: 'GET', file }),
    async write(file, content, contentType) {
      if (!hasUploaded) signal.throwIfAborted();
      hasUploaded ||= isPublishing;
      await send({ method: 'PUT', file, upload: { content, contentType } });
    },
    async remove(file) {
      await send({ method: 'DELETE', file });
    },
    async check() {
      await destination.write(PROBE, new Uint8Array(), 'text/plain');
      await destination.remove(PROBE);
      // Without the right to list, Amazon answers 403 for a file that is not there.
      await destination.read(PROBE);
    },
    /** On this machine only: a lock in the bucket would outlast a killed run. */
    async lock(name) {
      const id = hash('sha1', JSON.stringify([access.folderUrl, name, process.getuid?.()]));
      const busy = `Another run is writing ${name} to ${out}. Wait for it to end, or pass another --out or --name.`;
      const unlock = await lockFile(join(tmpdir(), `sitemapsmith-${id}.lock`), busy, WAIT_FOR_LOCK_MS);
      isPublishing = true;
      return unlock;
    },
  };
  return destination;
}
