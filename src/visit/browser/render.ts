import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import pTimeout from 'p-timeout';
import { messageOf, SitemapsmithError } from '../../core/errors.ts';
import type { Links } from '../../core/outcome.ts';
import { unlessEmpty } from '../../extract/fact.ts';
import { type PageBody, pageReader, type Reading } from '../../extract/page.ts';
import { untilAborted } from '../../http/deadline.ts';
import type { Fetch, Reply } from '../../http/fetch.ts';
import { parseHttpUrl } from '../../url/normalise.ts';
import { Site } from '../../url/site.ts';
import { type Reader, RenderFailure, type VisitPlan } from '../plan.ts';
import { Chromium } from './chromium.ts';
import { crashOf } from './crash.ts';
import type { MoreLinks, ShownLink } from './load-more.ts';
import { browserHeaders, resourceLoader } from './resources.ts';
import { type Rendered, Tab } from './tab.ts';

/** More tabs than this only slow each other until they time out. */
const TABS = Math.max(4, availableParallelism() * 2);
/** A tab's process grows with every page that it shows. */
const PAGES_A_TAB = 200;

/** Reads pages as the browser builds them, with the extractor that reads plain HTML. */
export async function openRenderer(
  fetch: Fetch,
  plan: VisitPlan,
  named: string | undefined,
  userAgent: string,
): Promise<Reader> {
  const chromium = await Chromium.find(named);
  await chromium.browser();
  const site = new Site(plan.read.site);
  const readHtml = await pageReader(plan.read);
  const closing = new AbortController();
  const load = resourceLoader(fetch, plan, closing.signal);
  const turns = new PQueue({ concurrency: TABS });
  /** Opening a tab costs more than several pages do. */
  const idle: { tab: Tab; pages: number }[] = [];
  const { timeoutMs, waitFor } = plan;

  async function render(
    page: PageBody,
    reply: Reply,
    signal: AbortSignal,
    tries = 0,
  ): Promise<Rendered & { more?: MoreLinks }> {
    signal.throwIfAborted();
    const browser = await chromium.browser();
    const headers = browserHeaders({ ...reply.headers, 'content-type': page.contentType ?? 'text/html' });
    const document = { status: 200, headers, body: Buffer.from(page.bytes) };
    const done = new AbortController();
    const used = idle.pop();
    const pages = used?.tab.browser === browser ? used.pages : 0;
    const opening = used && pages > 0 ? Promise.resolve(used.tab) : Tab.open(browser, userAgent);
    const late = (): never => {
      throw new RenderFailure(`the page did not finish rendering within ${timeoutMs / 1000}s`);
    };
    let isReusable = false;
    try {
      const work = opening.then((tab) =>
        tab.render({ url: page.url, document, load, waitFor, timeoutMs, signal: done.signal }),
      );
      const rendered = await pTimeout(work, { milliseconds: timeoutMs, signal, fallback: late });
      isReusable = rendered.isClean && pages < PAGES_A_TAB;
      return { ...rendered, more: rendered.loadMore && (await untilAborted(rendered.loadMore(), signal)) };
    } catch (error) {
      if (error instanceof SitemapsmithError || signal.aborted) throw error;
      // Another page may have brought down the browser, or left this tab hanging.
      const isAnothersFault = error instanceof RenderFailure ? false : !browser.isConnected() || pages > 0;
      if (isAnothersFault && tries === 0) return await render(page, reply, signal, 1);
      throw error instanceof RenderFailure
        ? error
        : new RenderFailure(`the browser failed: ${messageOf(error).split('\n', 1)[0]}`);
    } finally {
      done.abort();
      if (isReusable) idle.push({ tab: await opening, pages: pages + 1 });
      else opening.then((tab) => tab.close()).catch(() => {});
    }
  }

  async function read(page: PageBody, reply: Reply, signal: AbortSignal): Promise<Reading> {
    const { html, url, encoding, leftFor, failedLoad, triesWebSocket, more, fault } = await turns.add(() =>
      render(page, reply, signal),
    );
    const contentType = `${/xhtml/i.test(page.contentType ?? '') ? 'application/xhtml+xml' : 'text/html'}; charset=utf-8`;
    const { content, links } = readHtml({
      url: page.url,
      bytes: Buffer.from(html),
      served: page.served,
      contentType,
      queryEncoding: encoding,
    });
    // A router that rewrites the path has redirected; one that only notes its state in the query has not.
    const routed = parseHttpUrl(url);
    const target =
      parseHttpUrl(leftFor ?? '') ?? (routed?.pathname === new URL(page.url).pathname ? undefined : routed);
    if (failedLoad && content.textHash === 0 && !target) throw new RenderFailure(failedLoad);
    const crash = target ? undefined : crashOf(fault, content);
    if (crash) throw new RenderFailure(crash);
    // Google does not render a page that is served with noindex, so no script can take that back.
    const { robots, isShell } = readHtml(page).content;
    const served = robots?.filter((line) => /\b(?:noindex|none)\b/i.test(line)) ?? [];
    return {
      links: more ? withLinks(links, more.links, site) : links,
      content: {
        ...content,
        robots: unlessEmpty([...new Set([...served, ...(content.robots ?? [])])]),
        fingerprint: `dom:${content.fingerprint}`,
        refresh: target ? site.toPublic(target) : content.refresh,
        rendered: true,
        isShell,
        hasLoadMore: more?.hasMore || undefined,
        failedLoad: failedLoad ?? more?.failedLoad,
        triesWebSocket,
      },
    };
  }

  return {
    read,
    async close() {
      closing.abort();
      await chromium.close();
    },
  };
}

function withLinks(links: Links, shown: readonly ShownLink[], site: Site): Links {
  const [follow, nofollow] = [new Set(links.follow), new Set(links.nofollow)];
  for (const [href, rel] of shown) {
    const parsed = parseHttpUrl(href);
    const url = parsed && site.toPublic(parsed);
    if (url && site.has(url)) (/\bnofollow\b/i.test(rel) ? nofollow : follow).add(url);
  }
  return { follow: [...follow], nofollow: [...nofollow].filter((url) => !follow.has(url)) };
}
