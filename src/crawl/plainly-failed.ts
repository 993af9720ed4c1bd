// Refuses a crawl that did list some pages, but plainly did not see the real site: it used the wrong address, was shut
// out, or mostly failed.

import { SitemapsmithError } from '../core/errors.ts';
import type { Content } from '../core/outcome.ts';
import { count, grouped } from '../core/text.ts';
import { explain } from '../trust/explain.ts';
import { pathOf } from '../url/normalise.ts';
import { barringRule } from '../url/robots.ts';
import type { Crawled } from './crawled.ts';
import { madeUpUrl, soft404Test } from './judge/soft-404.ts';

const MIN_PAGES_OF_A_FIRST_RUN = 10;
const MAX_SEGMENTS_OF_A_BASE = 4;
/**
 * A crawl that lists no more pages than this got nowhere: it has the start page, and perhaps one page behind a relative
 * link.
 */
const MOST_PAGES_OF_A_DEAD_END = 2;
const OR_FORCE = 'Pass --force if the result is right as it is.';

/**
 * Returns an explanation if the site's links name another origin or base path than the one crawled, although the linked
 * pages exist here. Otherwise undefined.
 */
export async function whyAddressIsWrong(crawled: Crawled, signal: AbortSignal): Promise<string | undefined> {
  return basePathOf(crawled) ?? productionOriginOf(crawled, signal);
}

export async function refuseWrongAddress(crawled: Crawled, signal: AbortSignal): Promise<void> {
  const cause = await whyAddressIsWrong(crawled, signal);
  if (cause) throw new SitemapsmithError('wrong-address', `${cause} ${OR_FORCE}`);
}

/**
 * Detects a folder that was built for a base path such as /docs/, while `--public-url` names another path. Returns the
 * explanation.
 */
function basePathOf({ folder, site, pages }: Crawled): string | undefined {
  const { listed, leftOut } = pages.counts();
  const failed = (leftOut['http-error'] ?? 0) + (leftOut['out-of-scope'] ?? 0);
  if (!folder || failed === 0 || failed < listed - 1) return undefined;
  const ownBase = pathOf(site.address.public).slice(0, -1);
  const found = new Map<string, { links: number; isProven: boolean }>();
  for (const reason of ['http-error', 'out-of-scope'] as const)
    for (const { url } of pages.each({ reason })) {
      const path = pathOf(url).replace(/\?.*/, '');
      const bases = Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
      const base = bases
        .slice(0, MAX_SEGMENTS_OF_A_BASE + 1)
        .find((prefix) => prefix !== ownBase && folder.hasFileFor(path.slice(prefix.length)));
      if (base === undefined) continue;
      // A link such as /blog/ always fits the base /blog, where it would be the home page, so it proves nothing.
      const isProof = !/^\/(?:index\.html?)?$/.test(path.slice(base.length));
      const { links = 0, isProven = false } = found.get(base) ?? {};
      found.set(base, { links: links + 1, isProven: isProven || isProof });
    }
  const [base, { links = 0, isProven = false } = {}] = [...found].sort((a, b) => b[1].links - a[1].links)[0] ?? [];
  if (!isProven || links * 2 <= failed + Math.max(0, listed - 1)) return undefined;
  return `${grouped(links)} of the ${grouped(failed)} links that fail are files of this folder under the base path ${base}/. If the site is served there, pass --public-url ${site.origin}${base}/.`;
}

/**
 * Detects a staging host whose links all name the production host, by requesting the linked paths here. A site of one
 * page that merely links to another site does not have those paths. Returns the explanation.
 */
async function productionOriginOf(crawled: Crawled, signal: AbortSignal): Promise<string | undefined> {
  const { site, root, robots, pages, pacer } = crawled;
  const start = crawled.startPage().page.outcome;
  const { elsewhere, pathsElsewhere = [] } = start?.content ?? {};
  const barredBy = barringRule(robots.rules);
  const urls = pathsElsewhere.map((path) => site.origin + path).filter((url) => !barredBy(robots.pathOf(url)));
  if (urls.length === 0 || pages.counts().listed > MOST_PAGES_OF_A_DEAD_END) return undefined;

  const contentAt = async (url: string, hops = 1): Promise<Content | undefined> => {
    const { kind, content, location } = await pacer.visit(url, undefined, signal, 0);
    if (location && hops > 0 && site.has(location) && !barredBy(robots.pathOf(location))) return contentAt(location, 0);
    return kind === 'page' ? content : undefined;
  };
  let found: Content[] = [];
  for (const url of urls) found = found.concat((await contentAt(url)) ?? []);
  if (found.length === 0) return undefined;
  const missing = await contentAt(madeUpUrl(root));
  const standIns = [start?.content, missing].map((content) =>
    soft404Test(content && { kind: 'page', status: 200, responseMs: 0, content }),
  );
  const own = found.filter((content) => content.says !== 'missing' && !standIns.some((isSame) => isSame(content)));
  if (own.length * 2 < urls.length) return undefined;
  return `The start page links only to ${elsewhere}, and this site has those pages too. If that is its public address, pass --public-url ${elsewhere}.`;
}

/**
 * Throws if only the start page is listed, and it is a bot challenge or an app that needs a WebSocket to show its
 * links.
 */
export function refuseIfShutOut({ pages, needs, startPage }: Crawled): void {
  const { page, links } = startPage();
  const { says, triesWebSocket } = page.outcome?.content ?? {};
  if (links > 0 || pages.counts().listed > 1) return;
  if (says === 'challenge') throw new SitemapsmithError('too-few-pages', `${explain(page)} ${OR_FORCE}`);
  if (needs.isRendered && triesWebSocket)
    throw new SitemapsmithError(
      'too-few-pages',
      `${page.url} is an app that opens a WebSocket, which does not work in our browser, and it showed no link. Give a list of its URLs to "sitemapsmith build". ${OR_FORCE}`,
    );
}

/**
 * Throws if more than half of the pages failed. This is for a first run, which has neither grace nor `--max-drop` to
 * protect it.
 */
export function refuseIfMostFail({ pages }: Crawled): void {
  const { answered, failed, firstFailed } = pages.countFailures();
  if (answered < MIN_PAGES_OF_A_FIRST_RUN || failed * 2 <= answered || !firstFailed) return;
  throw new SitemapsmithError(
    'too-few-pages',
    `${grouped(failed)} of ${count(answered, 'page')} failed, so no sitemap was written. ${explain(firstFailed)} ${OR_FORCE}`,
  );
}
