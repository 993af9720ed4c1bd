// Loads what a rendered page asks for through the crawl's own client, so that proxy, TLS and credentials mean what they do without a browser.
import { type Fetch, readSome, redirectOf } from '../../http/fetch.ts';
import { allHeaders, type HeaderMap } from '../../http/headers.ts';
import { withRetries } from '../../http/retry.ts';
import { pathOf } from '../../url/normalise.ts';
import { barringRule } from '../../url/robots.ts';
import { Site } from '../../url/site.ts';
import type { VisitPlan } from '../plan.ts';

export interface PageRequest {
  readonly url: string;
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Buffer | undefined;
  /** As the DevTools protocol names it. */
  readonly type: string;
}

export interface Resource {
  readonly status: number;
  readonly headers: readonly (readonly [name: string, value: string])[];
  readonly body: Buffer;
}

/** Nothing means that the request is not wanted. */
type Loaded = Resource | 'failed' | undefined;
export type LoadResource = (request: PageRequest, signal: AbortSignal) => Promise<Loaded>;

const WANTED = new Set(['Document', 'Script', 'Stylesheet', 'XHR', 'Fetch']);
const ANALYTICS = new RegExp(
  `^https?://(?:[^/]*\\.)?(?:${[
    ...[
      'google-analytics.com',
      'analytics.google.com',
      'googletagmanager.com',
      'doubleclick.net',
      'googlesyndication.com',
      'googleadservices.com',
    ],
    ...[
      'connect.facebook.net',
      'hm.baidu.com',
      'cnzz.com',
      'mc.yandex.ru',
      'clarity.ms',
      'bat.bing.com',
      'hotjar.com',
      'plausible.io',
    ],
    ...[
      'segment.com',
      'segment.io',
      'mixpanel.com',
      'amplitude.com',
      'cloudflareinsights.com',
      'nr-data.net',
      'matomo.cloud',
    ],
  ]
    .join('|')
    .replaceAll('.', '\\.')})[:/]`,
);
const SELF_HOSTED_ANALYTICS = /\/(?:matomo|piwik)\.(?:js|php)\b|\/_vercel\/insights\//;
const OWN_REQUEST_HEADERS = /^(?::|host$|connection$|content-length$|accept-encoding$|user-agent$)/;
const OWN_RESPONSE_HEADERS = /^(?::|connection$|content-length$|content-encoding$|transfer-encoding$|keep-alive$)/;
const MAX_CACHE_BYTES = 64 << 20;

/** Chromium's type `Other` has preloaded data, JSON modules and the scripts of workers, but also icons and prefetches. */
function isWanted({ type, method, headers }: PageRequest): boolean {
  if (WANTED.has(type) || method === 'OPTIONS') return true;
  const isIdle = Object.entries(headers).some((header) => /^(?:accept,image\/|(?:sec-)?purpose,)/i.test(header.join()));
  return type === 'Other' && method === 'GET' && !isIdle;
}

function isCode({ type, url }: PageRequest): boolean {
  return type === 'Script' || type === 'Stylesheet' || (type === 'Other' && /^[^?]*\.m?js(?:\?|$)/.test(url));
}

/** For handing to the browser a body that is already decoded. */
export function browserHeaders(headers: HeaderMap): Resource['headers'] {
  const names = Object.keys(headers).filter((name) => !OWN_RESPONSE_HEADERS.test(name));
  return names.flatMap((name) => allHeaders(headers, name).map((value) => [name, value] as const));
}

export function resourceLoader(fetch: Fetch, plan: VisitPlan, runSignal: AbortSignal): LoadResource {
  const site = new Site(plan.read.site);
  const barredBy = barringRule(plan.robots);
  /** The browser caches nothing between pages, so scripts are cached here and fetched only once. */
  const cache = new Map<string, Promise<Loaded>>();
  let cachedBytes = 0;

  /** The browser follows a redirect itself, so that a module's imports resolve against its final URL. */
  async function load({ url: asked, method, headers: given, body }: PageRequest, signal: AbortSignal): Promise<Loaded> {
    const url = site.toCrawled(asked);
    const isOnSite = url.startsWith(`${site.crawledOrigin}/`);
    if (SELF_HOSTED_ANALYTICS.test(url) || (isOnSite ? barredBy(pathOf(url)) : ANALYTICS.test(url))) return undefined;
    const named = Object.entries(given).map(([name, value]) => [name.toLowerCase(), value] as const);
    const headers = Object.fromEntries(named.filter(([name]) => !OWN_REQUEST_HEADERS.test(name)));
    // The public origin and the crawled one are the same site.
    const sharing = {
      'access-control-allow-origin': headers.origin ?? site.crawledOrigin,
      'access-control-allow-credentials': 'true',
      'access-control-allow-headers': headers['access-control-request-headers'],
      'access-control-allow-methods': headers['access-control-request-method'],
    };
    if (method === 'OPTIONS' && url !== asked)
      return { status: 204, headers: browserHeaders(sharing), body: Buffer.alloc(0) };
    const reply = await fetch(url, { method, headers, body, signal });
    return {
      status: reply.status,
      headers: browserHeaders({
        ...reply.headers,
        location: redirectOf(reply, url)?.href,
        ...(url !== asked && sharing),
      }),
      body: await readSome(reply.body, Math.max(plan.maxPageBytes, 32 << 20)),
    };
  }

  /** A script that failed once would leave a page without its links, so what is safe to repeat gets a second try. */
  function loadPatiently(request: PageRequest, signal: AbortSignal): Promise<Loaded> {
    const attempt = (): Promise<Loaded> => load(request, signal).catch(() => 'failed');
    const retryHintOf = (got: Loaded): object | undefined =>
      got === 'failed' || (got && got.status >= 500) ? {} : undefined;
    return withRetries(attempt, retryHintOf, request.method === 'GET' ? 1 : 0, signal).catch(() => 'failed');
  }

  return async (request, signal) => {
    const { url } = request;
    if (!isWanted(request) || !/^https?:/.test(url)) return undefined;
    if (!isCode(request) || cachedBytes > MAX_CACHE_BYTES) return cache.get(url) ?? loadPatiently(request, signal);
    const loading =
      cache.get(url) ??
      loadPatiently(request, runSignal).then((resource) => {
        if (typeof resource === 'object' && resource.status < 400) cachedBytes += resource.body.length + 1024;
        else cache.delete(url);
        return resource;
      });
    cache.set(url, loading);
    return loading;
  };
}
