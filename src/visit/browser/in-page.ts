// These functions run inside the page. They are sent there as text, so they use nothing from outside themselves.

export interface Pulse {
  /** Changes while the page is still building itself. */
  readonly shape: string;
  readonly links: number;
  readonly isBusy: boolean;
  /** All its pending work can be watched. False if it uses an interval or a worker, whose end cannot be seen. */
  readonly isWatched: boolean;
  readonly hasAwaited: boolean;
  /** The number of the latest question that a worker has yet to answer, or 0. */
  readonly workerQuestion: number;
}

/** What a page shows that has thrown or logged an error. */
export interface PageFault {
  /** The first error that no script caught. */
  readonly uncaught: string | undefined;
  readonly headings: readonly string[];
  readonly hasMedia: boolean;
}

export interface Snapshot {
  readonly fault: PageFault | undefined;
  readonly html: string;
  readonly url: string;
  readonly encoding: string;
  readonly hasLoadMore: boolean;
  /** It has stored nothing that would outlast the clearing between pages, so its tab may show another. */
  readonly isClean: boolean;
}

interface Watched {
  __sitemapsmithErrors?: { uncaught?: string; isLogged?: boolean };
  __sitemapsmithWaits?: Set<unknown> & { isBlind?: boolean };
  __sitemapsmithQuestions?: Map<object, number>;
  __sitemapsmithPage?: { isRead: boolean; isClean: boolean };
}

/** Keeps a page from seeing what the page before it in the tab stored, and from storing more once it has been read. */
export function isolatePage(): void {
  if (window !== top) return;
  const page = { isRead: false, isClean: true };
  Object.defineProperty(window, '__sitemapsmithPage', { value: page });
  try {
    if ((performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).type !== 'reload') {
      localStorage.clear();
      sessionStorage.clear();
      window.name = '';
    }
  } catch {
    // The blank page of a new tab has no storage.
  }
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  Object.defineProperty(Document.prototype, 'cookie', {
    ...cookie,
    set(value) {
      if (!page.isRead) cookie?.set?.call(this, value);
    },
  });
  // These stores cannot be cleared at once, so the tab of a page that uses one is not reused.
  for (const [owner, name] of [
    [window, 'indexedDB'],
    [window, 'caches'],
    [window, 'cookieStore'],
    [Navigator.prototype, 'storage'],
  ] as const) {
    const { get } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
    if (!get) continue;
    Object.defineProperty(owner, name, {
      configurable: true,
      get() {
        page.isClean = false;
        return page.isRead ? undefined : get.call(this);
      },
    });
  }
  window.open = () => null;
  for (const name of ['back', 'forward', 'go'] as const) History.prototype[name] = () => {};
  // Nothing that the page does on leaving may hold up the next.
  for (const name of ['beforeunload', 'pagehide', 'unload'])
    addEventListener(name, (event) => page.isRead && event.stopImmediatePropagation(), true);
}

/**
 * Counts what a page is waiting for. A timer that keeps setting itself again is a clock, and stops counting. Requests and
 * navigations count from the moment that a script starts them, since a busy browser is slow to tell of them.
 */
export function watchWaits(): void {
  const [longestMs, deepest] = [3000, 3];
  const pending: NonNullable<Watched['__sitemapsmithWaits']> = new Set();
  const { setTimeout: set, clearTimeout: clear } = window;
  let depth = 0;
  Object.defineProperty(window, '__sitemapsmithWaits', { value: pending });
  window.setTimeout = ((callback: unknown, ms = 0, ...args: unknown[]) => {
    if (typeof callback !== 'function') return set(callback as string, ms);
    const own = depth + 1;
    const id: unknown = set(() => {
      pending.delete(id);
      depth = own;
      try {
        callback.apply(window, args);
      } finally {
        depth = 0;
      }
    }, ms);
    if (ms <= longestMs && own <= deepest) pending.add(id);
    return id;
  }) as typeof window.setTimeout;
  window.clearTimeout = ((id: number) => {
    pending.delete(id);
    clear(id);
  }) as typeof window.clearTimeout;

  const begin = (): (() => void) => {
    const token = {};
    pending.add(token);
    return () => void pending.delete(token);
  };
  const { fetch } = window;
  window.fetch = (...args) => {
    const reply = fetch(...args);
    const end = begin();
    reply.then(end, end);
    return reply;
  };
  for (const name of ['json', 'text', 'arrayBuffer', 'blob'] as const) {
    const read: () => Promise<unknown> = Response.prototype[name];
    Response.prototype[name] = function (this: Response) {
      return read.call(this).finally(begin()) as never;
    };
  }
  for (const name of ['setInterval', 'requestAnimationFrame', 'requestIdleCallback'] as const) {
    const blind = (): boolean => Object.assign(pending, { isBlind: true }).isBlind;
    Object.assign(window, {
      [name]: new Proxy(window[name], {
        apply: (target, self, args) => blind() && Reflect.apply(target, self, args),
        construct: (target, args, kind) => blind() && Reflect.construct(target, args, kind),
      }),
    });
  }
  const { getReader } = ReadableStream.prototype;
  ReadableStream.prototype.getReader = function (this: ReadableStream, ...args: []) {
    pending.isBlind = true;
    return getReader.apply(this, args);
  } as typeof getReader;
  const { createElement } = Document.prototype;
  Document.prototype.createElement = function (this: Document, ...args: [string]) {
    pending.isBlind ||= /^script$/i.test(args[0]);
    return createElement.apply(this, args);
  } as typeof createElement;
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    send.call(this, body);
    if (this.readyState !== this.DONE) this.addEventListener('loadend', begin(), { once: true });
  };
  const { navigation } = window as { navigation?: EventTarget };
  navigation?.addEventListener('navigate', () => {
    const end = begin();
    // A navigation that is answered with 204 ends without an event.
    set(end, longestMs);
    for (const name of ['navigatesuccess', 'navigateerror']) navigation.addEventListener(name, end, { once: true });
  });
}

/**
 * What a worker does cannot be seen from its page. So its start, and each of the first messages to it, counts as a question
 * that is open until the worker answers.
 */
export function watchWorkers(): void {
  const mostQuestions = 5;
  const { __sitemapsmithPage: page } = window as Watched;
  const open = new Map<object, number>();
  let latest = 0;
  Object.defineProperty(window, '__sitemapsmithQuestions', { value: open });
  function watch(worker: Worker | SharedWorker): object {
    // A worker may store what it likes, and a shared one may outlive its page.
    if (page) page.isClean = false;
    const channel: Worker | MessagePort = 'port' in worker ? worker.port : worker;
    let questions = 0;
    const ask = (): void => {
      if (questions++ < mostQuestions) open.set(worker, ++latest);
    };
    const { postMessage } = channel;
    channel.postMessage = (...args: unknown[]) => {
      ask();
      Reflect.apply(postMessage, channel, args);
    };
    channel.addEventListener('message', () => open.delete(worker));
    worker.addEventListener('error', () => {
      questions = mostQuestions;
      open.delete(worker);
    });
    ask();
    return worker;
  }
  for (const name of ['Worker', 'SharedWorker'] as const) {
    const construct: ProxyHandler<typeof Worker | typeof SharedWorker>['construct'] = (target, args, kind) =>
      watch(Reflect.construct(target, args, kind));
    Object.assign(window, { [name]: new Proxy(window[name], { construct }) });
  }
}

export function watchErrors(): void {
  const errors: NonNullable<Watched['__sitemapsmithErrors']> = {};
  Object.defineProperty(window, '__sitemapsmithErrors', { value: errors });
  const note = (thrown: unknown): void => {
    errors.uncaught ??= String(thrown).slice(0, 500);
  };
  addEventListener('error', (event) => note(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => note(event.reason));
  const { error } = console;
  console.error = (...args) => {
    errors.isLogged = true;
    error(...args);
  };
}

/** Returns nothing while the tab still shows the previous page. */
export function takePulse(awaited: string | undefined): Pulse | undefined {
  const {
    __sitemapsmithWaits: waits,
    __sitemapsmithQuestions: questions,
    __sitemapsmithPage: page,
  } = window as Watched;
  if (page?.isRead || location.href === 'about:blank') return undefined;
  return {
    shape: [location.href, document.title, document.links.length, document.getElementsByTagName('*').length].join(),
    links: document.links.length,
    isBusy: document.readyState !== 'complete' || Boolean(waits?.size),
    isWatched: !waits?.isBlind && page?.isClean === true,
    hasAwaited: awaited !== undefined && document.querySelector(awaited) !== null,
    workerQuestion: Math.max(0, ...(questions?.values() ?? [])),
  };
}

/** The DOM as HTML, with its open shadow roots. The page's timers end with this, unless it has a control that is still to be pressed. */
export function takeSnapshot(hasLoadMore: boolean): Snapshot {
  const shadowRoots: ShadowRoot[] = [];
  const scopes: ParentNode[] = [document];
  for (const scope of scopes) {
    for (const { shadowRoot } of scope.querySelectorAll('*')) {
      if (!shadowRoot) continue;
      shadowRoots.push(shadowRoot);
      scopes.push(shadowRoot);
    }
  }
  const root = document.documentElement;
  const opening = (root.cloneNode(false) as Element).outerHTML.replace(/<\/html>$/, '');
  const html = shadowRoots.length > 0 && root.getHTML ? opening + root.getHTML({ shadowRoots }) : root.outerHTML;
  const { uncaught, isLogged } = (window as Watched).__sitemapsmithErrors ?? {};
  const content = document.querySelector('main') ?? document.body ?? root;
  const fault =
    uncaught !== undefined || isLogged
      ? {
          uncaught,
          headings: [...content.querySelectorAll('h1, h2, strong')]
            .slice(0, 3)
            .map((heading) => heading.textContent?.trim() ?? ''),
          hasMedia: content.querySelector('canvas, video, audio, iframe, object, embed, form, input') !== null,
        }
      : undefined;
  const seen = { fault, html, url: location.href, encoding: document.characterSet, hasLoadMore };
  if (hasLoadMore) return { ...seen, isClean: false };
  const page = Object.assign((window as Watched).__sitemapsmithPage ?? { isClean: false }, { isRead: true });
  const lastTimer = Number(setTimeout(() => {}));
  for (let id = Math.max(0, lastTimer - 10_000); id <= lastTimer; id++) clearInterval(id);
  return { ...seen, isClean: page.isClean };
}
