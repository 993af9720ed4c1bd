// Opens the lists and sitemaps that a user names, as files or URLs, and the parts of their indexes.

import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, type ErrorCode, SitemapsmithError } from '../core/errors.ts';
import { describeStatus } from '../core/verdict-text.ts';
import type { Warn } from '../core/warnings.ts';
import { streamInput } from '../files/read.ts';
import { basicAuth, splitCredentials } from '../http/credentials.ts';
import { gunzipped } from '../http/decompress.ts';
import { ADVICE_BY_CAUSE, type Fetch, failureOf, fetchFollowing, redirectOf } from '../http/fetch.ts';
import { badBytesError, hasBadBytes } from '../lists/decode.ts';
import { type Lines, splitLines } from '../lists/lines.ts';
import { listText } from '../lists/list-text.ts';
import { type ListReading, readList } from '../lists/read-list.ts';
import type { Row } from '../lists/row.ts';
import { type ListWarning, UnreadableList } from '../sitemap/message.ts';
import { decodeSegment } from '../url/escapes.ts';
import { originOf, parseHttpUrl } from '../url/normalise.ts';
import { isSameSite } from '../url/site.ts';

/** A list or sitemap that can be read once. Its errors have the code `source-missing`, `source-elsewhere` or `source-unreadable`. */
export interface ListSource {
  /** A path or a URL, without credentials. */
  readonly name: string;
  /** The whole URL, where `name` hides a part of it. */
  readonly url?: string;
  /** Decompressed. */
  bytes(): AsyncIterable<Uint8Array>;
  /** For a URL whose bytes have begun to come: where its redirects ended. */
  servedAt?(): string;
  /** The part that an index names by `loc`. */
  part(loc: string): ListSource;
}

/** A long list is no fault, but a small file must not inflate without end. */
const MAX_INFLATION = { bytes: 256 << 20, lines: 5_000_000, ratio: 100 };

export function isUrl(name: string): boolean {
  return /^https?:\/\//i.test(name);
}

/** The server answered with something other than the file. */
export class StatusError extends SitemapsmithError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(status === 404 || status === 410 ? 'source-missing' : 'source-unreadable', message);
    this.status = status;
  }
}

function lineFeedsIn(bytes: Uint8Array): number {
  let found = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === 0x0a) found++;
  return found;
}

async function* inflated(name: string, packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let packedBytes = 0;
  let plainBytes = 0;
  let lines = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of packed) {
      packedBytes += chunk.length;
      yield chunk;
    }
  }
  try {
    for await (const chunk of gunzipped(counted())) {
      plainBytes += chunk.length;
      if (plainBytes > packedBytes * MAX_INFLATION.ratio) {
        lines += lineFeedsIn(chunk);
        const size = plainBytes > MAX_INFLATION.bytes ? '256 MiB' : lines > MAX_INFLATION.lines && '5 million lines';
        if (size)
          throw new SitemapsmithError(
            'source-unreadable',
            `${name} inflates to over ${size} and 100 times its size. Unpack it first if it is a real list.`,
          );
      }
      yield chunk;
    }
  } catch (error) {
    throw codeOf(error).startsWith('Z_')
      ? new SitemapsmithError('source-unreadable', `${name} is a damaged or incomplete gzip file.`)
      : error;
  }
}

function absentPart(name: string, why: string, code: ErrorCode = 'source-missing'): ListSource {
  const fail = (): never => {
    throw new SitemapsmithError(code, `The index names ${name}, ${why}.`);
  };
  return { name, bytes: fail, part: fail };
}

/** The name of the file that an index names by `loc`. It cannot lead out of a folder. */
export function fileNameIn(loc: string): string {
  return basename(decodeSegment(basename(loc.split(/[?#]/, 1)[0] as string)));
}

/** An index's parts are looked for beside it, by file name. */
export function fileSource(path: string, what: string): ListSource {
  return {
    name: path,
    bytes: () => inflated(path, streamInput(path, what)),
    part(loc) {
      const name = fileNameIn(loc);
      const file = join(dirname(path), name);
      return /^\.*$/.test(name) || !existsSync(file)
        ? absentPart(loc, `but there is no ${file}`)
        : fileSource(file, 'the part');
    },
  };
}

export function streamSource(name: string, bytes: AsyncIterable<Uint8Array>): ListSource {
  return {
    name,
    bytes: () => inflated(name, bytes),
    part: (loc) => absentPart(loc, `which cannot be found from ${name}; give the index as a file`),
  };
}

interface Remote {
  readonly fetch: Fetch;
  readonly signal: AbortSignal;
  /** Where a public URL is fetched from. */
  readonly locate?: (url: string) => string;
  /** The query may hold a token. */
  readonly hidesQuery?: boolean;
}

function withoutQuery(url: string): string {
  return url.replace(/\?.*/s, '?…');
}

/** Redirects and parts are followed only on the site that was named, so no other host is contacted. */
export function urlSource(typed: string, remote: Remote): ListSource {
  const { url, auth } = splitCredentials(typed);
  const { signal, locate = (loc) => loc } = remote;
  const isNamed = (to: string): boolean => isSameSite(url, to);
  const fetch: Fetch = (to, request) =>
    remote.fetch(to, auth && originOf(to) === originOf(url) ? { ...request, headers: basicAuth(auth) } : request);

  const name = remote.hidesQuery ? withoutQuery(url) : url;
  let servedAt = url;

  async function* download(): AsyncGenerator<Uint8Array> {
    try {
      const { url: last, reply } = await fetchFollowing(fetch, url, { signal }, 10, isNamed);
      servedAt = last;
      if (reply.status === 200) return yield* reply.body;
      await reply.discard();
      const target = redirectOf(reply, last);
      const message = `${name} answers ${describeStatus(reply.status)}${target ? `, to ${target.origin}${target.pathname}` : ''}.`;
      throw new StatusError(reply.status, message);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof SitemapsmithError) throw error;
      const { cause, detail } = failureOf(error);
      throw new SitemapsmithError('source-unreadable', `Cannot read ${name}: ${detail}. ${ADVICE_BY_CAUSE[cause]}`);
    }
  }
  return {
    name,
    url,
    bytes: () => inflated(name, download()),
    servedAt: () => servedAt,
    part(loc) {
      const parsed = parseHttpUrl(loc, url);
      const located = parsed && [parsed.href, locate(parsed.href)].find(isNamed);
      return located
        ? urlSource(located, { ...remote, fetch })
        : absentPart(withoutQuery(loc), 'which is on another host and is not requested', 'source-elsewhere');
    },
  };
}

export function openSource(name: string, what: string, remote: Remote): ListSource {
  if (isUrl(name) && !URL.canParse(name)) throw new SitemapsmithError('usage', `${what} is not a valid URL.`);
  return isUrl(name) ? urlSource(name, { ...remote, hidesQuery: what.startsWith('--') }) : fileSource(name, what);
}

export interface RowOptions extends Omit<ListReading, 'onGuess'> {
  readonly warn?: Warn;
  /** Called instead of throwing, for a part that cannot be read. */
  readonly onBadPart?: (error: SitemapsmithError) => void;
}

const MAX_INDEX_DEPTH = 3;

export interface RowBatch {
  readonly rows: Row[];
  /** The part of an index that they are from. */
  readonly part?: string | undefined;
}

/** The rows of a list, or of all the parts of an index. */
export async function* readRows(
  source: ListSource,
  options: RowOptions = {},
  seen = new Set([source.url ?? source.name]),
  depth = 0,
): AsyncGenerator<RowBatch> {
  const parts: string[] = [];
  const onGuess = warnAbout(source, options.warn);
  try {
    for await (const batch of readList(source.bytes(), { ...options, onGuess })) {
      if (batch[0]?.isPart) parts.push(...batch.map(({ loc }) => loc));
      else yield { rows: batch, part: depth > 0 ? source.name : undefined };
    }
  } catch (thrown) {
    if (!(thrown instanceof SitemapsmithError)) throw thrown;
    const isUnreadable = thrown instanceof UnreadableList;
    const error = isUnreadable ? namingSource(thrown, source) : thrown;
    if (depth === 0 || (isUnreadable && thrown.needsEncoding)) throw error;
    if (!options.onBadPart) throw new SitemapsmithError('part-unreadable', error.message);
    options.onBadPart(error);
  }
  for (const loc of depth < MAX_INDEX_DEPTH ? parts : []) {
    const part = source.part(loc);
    if (seen.has(part.url ?? part.name)) continue;
    seen.add(part.url ?? part.name);
    yield* readRows(part, options, seen, depth + 1);
  }
}

/** A URL or a path with bytes that could not be read, in a line whose cells are not yet known. */
const UNREAD_URL = /(?<=^|[\s,;|"'^~=])(?:https?:)?\/[^\s,;|"\ufffd]{0,2048}\ufffd[^\s,;|"]*/i;

/** The lines of a file of URLs that has a parser of its own, such as a table of redirects. */
export async function* readSourceLines(
  source: ListSource,
  encoding: string | undefined,
  warn?: Warn,
): AsyncGenerator<Lines> {
  try {
    for await (const batch of splitLines(listText(source.bytes(), encoding, warnAbout(source, warn)))) {
      for (const [index, line] of batch.lines.entries()) {
        const url = hasBadBytes(line) && UNREAD_URL.exec(line.replace(/(?:^|\s)#.*/, ''))?.[0];
        if (url) throw badBytesError('bytesInUrl', batch.first + index, url);
      }
      yield batch;
    }
  } catch (error) {
    throw error instanceof UnreadableList ? namingSource(error, source) : error;
  }
}

function warnAbout({ name }: ListSource, warn: Warn | undefined): (guess: ListWarning) => void {
  return ({ code, message }) => warn?.(code, `${name}: ${message}`);
}

function namingSource({ code, message }: UnreadableList, { name }: ListSource): SitemapsmithError {
  return new SitemapsmithError(code, `Cannot read ${name}. ${message}`);
}
