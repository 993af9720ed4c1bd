// The plain provider of `Visit`: fetch a URL, and turn whatever the site does into an outcome.

import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { SitemapsmithError } from '../core/errors.ts';
import type { KnownPage, Outcome, Validators, Visit } from '../core/outcome.ts';
import { digestOf } from '../extract/fact.ts';
import { readHeaders } from '../extract/headers.ts';
import { isChallenge, isFromShopify, isMarkedAsChallenge, openingOfRefusal } from '../http/challenge.ts';
import { type Fetch, failureOf, type Reply, redirectOf } from '../http/fetch.ts';
import { allHeaders, firstHeader } from '../http/headers.ts';
import { isTransient, retryAfterMs } from '../http/retry.ts';
import { escapeRawBytes } from '../url/escapes.ts';
import { Site } from '../url/site.ts';
import { ByteBudget } from './byte-budget.ts';
import { type BodyKind, essenceOf, kindOfBytes, kindOfType } from './media-type.ts';
import { type Read, RenderFailure, type VisitPlan } from './plan.ts';

const BODIES_IN_FLIGHT_BYTES = 48 << 20;
/** A document is told from another by this much of its start, and its length. */
const DOCUMENT_SAMPLE_BYTES = 1 << 20;
const SNIFF_BYTES = 512;
const MAX_SELF_REDIRECTS = 3;
/** What differs between two error pages of one kind: tags, elements that name the request, and words that hold a digit or a slash. */
const NOT_STEADY = /<(\w*Id|Key|Resource)>[^<]*|<[^<>]*>|(?<![^\s>])[^\s<>\d/]*[\d/][^\s<>]*|\s/g;

export function fetchingVisit(
  fetch: Fetch,
  plan: VisitPlan,
  read: Read,
  budget = new ByteBudget(BODIES_IN_FLIGHT_BYTES),
): Visit {
  const site = new Site(plan.read.site);
  let isShopify = false;

  /** A redirect to the same page is tried again when it sets a cookie or only spells the URL another way. */
  async function request(
    url: string,
    validators: Validators | undefined,
    signal: AbortSignal,
  ): Promise<[Reply, string]> {
    const headers: Record<string, string> = {};
    if (validators?.etag) headers['if-none-match'] = validators.etag;
    if (validators?.lastModified) headers['if-modified-since'] = validators.lastModified;
    let asked = site.toCrawled(url);
    for (let tries = 0; ; tries++) {
      const reply = await fetch(asked, { headers, signal });
      const target = redirectOf(reply, asked);
      const isSelf =
        target?.origin === site.crawledOrigin && site.toPublic(target) === url && tries < MAX_SELF_REDIRECTS;
      const respelt = isSelf ? target.origin + target.pathname + target.search : asked;
      if (!isSelf || (respelt === asked && !reply.headers['set-cookie'])) return [reply, asked];
      await reply.discard();
      asked = respelt;
    }
  }

  async function outcomeOf(
    reply: Reply,
    url: string,
    known: KnownPage | undefined,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { status } = reply;
    isShopify ||= isFromShopify(reply);
    const responseMs = Math.round(reply.responseMs);
    const headers = readHeaders(reply.headers, (href) => site.resolver(url)(href));
    if (isMarkedAsChallenge(reply)) return { ...(await refusalOf(reply)), status, responseMs };
    if (status === 304 && (known?.etag || known?.lastModified)) {
      await reply.discard();
      return { kind: 'unchanged', status, responseMs, headers };
    }
    if (status >= 300 && status < 400) {
      const location = firstHeader(reply.headers, 'location');
      if (location !== undefined) await reply.discard();
      else if (isChallenge(reply, await openingOfRefusal(reply)))
        return { kind: 'unreachable', status, responseMs, cause: 'challenge' };
      return {
        kind: 'redirect',
        status,
        responseMs,
        location: location ? site.resolver(url)(escapeRawBytes(location)) : undefined,
        isAssumed: reply.isAssumed || undefined,
        hasFragment: location?.includes('#') || undefined,
        scheme: /^(?!http)([a-z][\w+.-]*):/i.exec(location ?? '')?.[1],
      };
    }
    if (status !== 200) {
      const refusal = await refusalOf(reply);
      const isUnsigned = status === 430 || (status === 429 && isShopify);
      return {
        ...refusal,
        ...(isUnsigned && { cause: 'unsigned' }),
        ...(reply.isAssumed && { isAssumed: true }),
        status,
        responseMs,
      };
    }

    const contentType = firstHeader(reply.headers, 'content-type');
    const essence = essenceOf(contentType);
    try {
      const wantsDocument = plan.documents || known?.wantsDocument === true;
      const { kind, bytes } = await readBody(reply, essence ? kindOfType(essence, url) : undefined, url, wantsDocument);
      const facts = { status, responseMs, headers };
      if (!bytes) return { kind: 'not-html', ...facts, mediaType: essence };
      if (kind === 'document') {
        const digest = `${hash('sha1', bytes.subarray(0, DOCUMENT_SAMPLE_BYTES), 'base64')}${bytes.length > DOCUMENT_SAMPLE_BYTES ? reply.headers['content-length'] : ''}`;
        return { kind, ...facts, content: { digest, fingerprint: digest, textHash: 0 } };
      }
      if (bytes.length > plan.maxPageBytes) return { kind: 'too-large', ...facts, size: plan.maxPageBytes };
      const served = { bytes: bytes.length, linkHeaders: allHeaders(reply.headers, 'link') };
      const readAs = crc32(`${reply.linkBase ?? url} ${contentType} ${served.linkHeaders}`);
      Object.assign(headers, { readAs });
      if (known?.readAs === readAs && known.digest === digestOf(bytes)) return { kind: 'unchanged', ...facts };
      const { content, links } = await read({ url: reply.linkBase ?? url, bytes, contentType, served }, reply, signal);
      if (content.standsFor) return { ...content.standsFor, responseMs };
      return { kind: 'page', ...facts, content, links };
    } finally {
      budget.release(reply);
    }
  }

  /** Reads no further than is needed to tell that a body is unwanted or too large. An unwanted one gives no bytes. */
  async function readBody(
    reply: Reply,
    declared: BodyKind | undefined,
    url: string,
    wantsDocument: boolean,
  ): Promise<{ kind: BodyKind; bytes?: Buffer }> {
    const limits = { page: plan.maxPageBytes, document: wantsDocument ? DOCUMENT_SAMPLE_BYTES : -1, other: -1 };
    const chunks: Uint8Array[] = [];
    let size = 0;
    let kind = declared;
    if (kind && limits[kind] < 0) await reply.discard();
    else {
      for await (const chunk of reply.body) {
        chunks.push(chunk);
        size += chunk.length;
        if (!kind && size >= SNIFF_BYTES) kind = kindOfBytes(Buffer.concat(chunks), url);
        if (kind && size > limits[kind]) break;
        await budget.take(reply, chunk.length);
      }
    }
    kind ??= kindOfBytes(Buffer.concat(chunks), url);
    return limits[kind] < 0 ? { kind } : { kind, bytes: Buffer.concat(chunks, size) };
  }

  return async (url, known, signal) => {
    const startedAt = performance.now();
    try {
      const [reply, asked] = await request(url, known, signal);
      return await outcomeOf(reply, asked, known, signal);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof SitemapsmithError) throw error;
      const failure =
        error instanceof RenderFailure ? { cause: 'browser' as const, detail: error.message } : failureOf(error);
      return { kind: 'unreachable', status: 0, responseMs: Math.round(performance.now() - startedAt), ...failure };
    }
  };
}

async function refusalOf(reply: Reply): Promise<Pick<Outcome, 'kind' | 'cause' | 'retryAfterMs' | 'denial'>> {
  const text = await openingOfRefusal(reply);
  const cause = isChallenge(reply, text) ? 'challenge' : undefined;
  return {
    denial: reply.status === 403 && !cause ? crc32(`403 ${text.replace(NOT_STEADY, '')}`) : undefined,
    kind: cause || isTransient(reply.status) ? 'unreachable' : 'http-error',
    cause,
    retryAfterMs: retryAfterMs(reply),
  };
}
