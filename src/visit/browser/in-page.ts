// These functions run inside the page. They are sent there as text, so they use nothing from outside themselves.

interface Pulse {
  /** Changes while the page is still building itself. */
  readonly shape: string;
  readonly links: number;
  readonly isBusy: boolean;
  readonly hasAwaited: boolean;
}

export interface Snapshot {
  readonly html: string;
  readonly url: string;
  readonly encoding: string;
}

/**
 * Counts what a page is waiting for. A timer that keeps setting itself again is a clock, and stops counting. Requests and
 * navigations count from the moment that a script starts them, since a busy browser is slow to tell of them.
 */
export function watchWaits(): void {
  const [longestMs, deepest] = [3000, 3];
  const pending = new Set<unknown>();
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

export function takePulse(awaited: string | undefined): Pulse {
  const waits = (window as unknown as { __sitemapsmithWaits?: Set<unknown> }).__sitemapsmithWaits;
  return {
    shape: [location.href, document.title, document.links.length, document.getElementsByTagName('*').length].join(),
    links: document.links.length,
    isBusy: document.readyState !== 'complete' || Boolean(waits?.size),
    hasAwaited: awaited !== undefined && document.querySelector(awaited) !== null,
  };
}

/** The DOM as HTML, with its open shadow roots. */
export function takeSnapshot(): Snapshot {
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
  return { html, url: location.href, encoding: document.characterSet };
}
