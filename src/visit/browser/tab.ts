// One tab of the browser, which shows page after page.

import pTimeout from 'p-timeout';
import type { Browser, BrowserContext, CDPSession } from 'playwright-core';
import { wait } from '../../core/clock.ts';
import { waitAtMost } from '../../http/deadline.ts';
import { RenderFailure } from '../plan.ts';
import {
  isolatePage,
  type Pulse,
  type Snapshot,
  takePulse,
  takeSnapshot,
  watchErrors,
  watchWaits,
  watchWorkers,
} from './in-page.ts';
import { HAS_LOAD_MORE, type MoreLinks, pressLoadMore } from './load-more.ts';
import { type PausedRequest, pauseRequests } from './paused.ts';
import type { LoadResource, PageRequest, Resource } from './resources.ts';
import { LOOK_PAUSE_MS, type Loads, watchSettling } from './settled.ts';
import { answerWorkers } from './worker-requests.ts';

export interface TabJob {
  readonly url: string;
  /** The answer that the visit has already had. */
  readonly document: Resource;
  readonly load: LoadResource;
  readonly waitFor: string | undefined;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

export interface Rendered extends Snapshot {
  /** Where a script tried to send the visitor. */
  readonly leftFor: string | undefined;
  /** The first script or data from the site that failed to load. */
  readonly failedLoad: string | undefined;
  readonly triesWebSocket: boolean | undefined;
  /** Set for a page with a "load more" control. Presses it, and gives all the links that the page has shown by then. */
  readonly loadMore: (() => Promise<MoreLinks>) | undefined;
}

interface Traffic extends Loads {
  readonly job: TabJob;
  documents: number;
  leftFor?: string;
  failedLoad?: string;
  rateLimited?: string;
  triesWebSocket?: boolean;
}

const MAX_RELOADS = 2;

export class Tab {
  readonly browser: Browser;
  readonly #context: BrowserContext;
  readonly #session: CDPSession;
  readonly #mainFrame: string;
  #traffic: Traffic | undefined;

  private constructor(browser: Browser, context: BrowserContext, session: CDPSession, mainFrame: string) {
    this.browser = browser;
    this.#context = context;
    this.#session = session;
    this.#mainFrame = mainFrame;
  }

  /** Each tab has a browser context of its own, so that pages which are open at once share nothing. */
  static async open(browser: Browser, userAgent: string): Promise<Tab> {
    const viewport = { width: 1280, height: 4000 };
    const context = await browser.newContext({ userAgent, serviceWorkers: 'block', acceptDownloads: false, viewport });
    await context.addInitScript(`(${isolatePage})(); (${watchWaits})(); (${watchWorkers})(); (${watchErrors})()`);
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const { frameTree } = await session.send('Page.getFrameTree');
    const tab = new Tab(browser, context, session, frameTree.frame.id);
    const answer = (paused: PausedRequest): Promise<void> => tab.#answer(paused);
    await pauseRequests(session, answer);
    const { targetInfo } = await session.send('Target.getTargetInfo');
    context.on('close', await answerWorkers(browser, targetInfo.browserContextId ?? '', answer));
    page.on('websocket', () => {
      // A socket that opens before this page's document is requested belongs to the previous page.
      if (tab.#traffic?.documents) tab.#traffic.triesWebSocket = true;
    });
    return tab;
  }

  async render(job: TabJob): Promise<Rendered> {
    await this.#session.send('Network.clearBrowserCookies');
    const traffic: Traffic = {
      job,
      open: 0,
      answered: 0,
      documents: 0,
      mayImport: job.document.body.includes('import('),
    };
    this.#traffic = traffic;
    try {
      await this.#session.send('Page.navigate', { url: job.url });
      await this.#settle(traffic, job.waitFor);
      // A half-built page would be taken for one that has lost its links.
      if (traffic.rateLimited) throw new RenderFailure(traffic.rateLimited);
      const snapshot = await this.#run<Snapshot>(`(${takeSnapshot})(${HAS_LOAD_MORE})`);
      return {
        ...snapshot,
        loadMore: snapshot.hasLoadMore && !traffic.leftFor ? () => this.#loadMore(traffic) : undefined,
        leftFor: traffic.leftFor,
        failedLoad: traffic.failedLoad,
        triesWebSocket: traffic.triesWebSocket,
      };
    } finally {
      this.#traffic = undefined;
    }
  }

  /** Each press has the time that a page has. Items that fail to load must not pass for the end of the list. */
  #loadMore(built: Traffic): Promise<MoreLinks> {
    const traffic = Object.assign(built, { failedLoad: undefined }) as Traffic;
    this.#traffic = traffic;
    const { timeoutMs } = traffic.job;
    const message = new RenderFailure(`its "load more" control did not finish within ${timeoutMs / 1000}s`);
    const inTime = <T>(work: Promise<T>): Promise<T> => pTimeout(work, { milliseconds: timeoutMs, message });
    return pressLoadMore(
      (expression) => inTime(this.#run(expression)),
      async () => {
        await inTime(this.#settle(traffic, undefined));
        return traffic.leftFor === undefined;
      },
    ).then((more) => ({ ...more, failedLoad: traffic.rateLimited ?? traffic.failedLoad }));
  }

  async close(): Promise<void> {
    await waitAtMost(2000, this.#context.close());
  }

  async #run<T>(expression: string): Promise<T> {
    const { result, exceptionDetails } = await this.#session.send('Runtime.evaluate', {
      expression,
      returnByValue: true,
    });
    if (exceptionDetails) throw new RenderFailure(`the page cannot be read: ${result.description?.split('\n', 1)[0]}`);
    return result.value;
  }

  /** Some pages never settle, so one that has links is read after a third of the time, and any other shortly before its end. */
  async #settle(traffic: Traffic, waitFor: string | undefined): Promise<void> {
    const { timeoutMs, signal } = traffic.job;
    const startedAt = performance.now();
    const hasSettled = watchSettling(traffic, waitFor !== undefined);
    while (traffic.leftFor === undefined) {
      const pulse = await this.#run<Pulse | undefined>(`(${takePulse})(${JSON.stringify(waitFor)})`).catch((error) => {
        // A reload destroys the context that the question was put to.
        if (!/context|navigated/i.test(String(error)) || /closed/.test(String(error))) throw error;
        return undefined;
      });
      const mayBeRead = waitFor === undefined ? Boolean(pulse?.links) : pulse?.hasAwaited;
      if (hasSettled(pulse) || performance.now() - startedAt > timeoutMs * (mayBeRead ? 1 / 3 : 0.8)) return;
      await wait(LOOK_PAUSE_MS, signal);
    }
  }

  async #answer({ request, frameId, reply }: PausedRequest): Promise<void> {
    const traffic = this.#traffic;
    if (traffic) traffic.open++;
    try {
      const resource = traffic && (await resourceFor(request, frameId === this.#mainFrame, traffic));
      if (traffic && resource) traffic.answered++;
      await reply(resource);
    } finally {
      if (traffic) traffic.open--;
    }
  }
}

async function resourceFor(
  request: PageRequest,
  isMainFrame: boolean,
  traffic: Traffic,
): Promise<Resource | undefined> {
  const { job } = traffic;
  if (request.type === 'Document') {
    // Frames are pages of their own, which the crawl reaches by their links.
    if (!isMainFrame) return undefined;
    if (traffic.documents++ === 0) return job.document;
    const isReload = request.url === job.url;
    if (!isReload && request.method === 'GET') traffic.leftFor ??= request.url;
    // With 204 the browser stays where it is.
    if (!isReload || traffic.documents > MAX_RELOADS + 1 || request.method !== 'GET')
      return { status: 204, headers: [], body: Buffer.alloc(0) };
  }
  // A request that comes before this page's document belongs to the previous page.
  const resource = traffic.documents > 0 ? await job.load(request, job.signal) : undefined;
  const { origin, pathname } = new URL(request.url);
  if (origin === new URL(job.url).origin && request.type !== 'Stylesheet') {
    if (resource === 'failed') traffic.failedLoad ??= `${pathname}, which it loads, gives no whole answer`;
    else if (resource?.status === 429) traffic.rateLimited ??= `${pathname}, which it loads, answers 429`;
    else if (resource && resource.status >= 500)
      traffic.failedLoad ??= `${pathname}, which it loads, answers ${resource.status}`;
  }
  if (resource === 'failed') return undefined;
  traffic.mayImport ||= request.type === 'Script' && resource?.body.includes('import(') === true;
  return resource;
}
