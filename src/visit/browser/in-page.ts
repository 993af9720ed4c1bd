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

/** Counts the short timers that a page is waiting for. One that keeps setting itself again is a clock, and stops counting. */
export function watchTimers(): void {
  const [longestMs, deepest] = [3000, 3];
  const pending = new Set<unknown>();
  const { setTimeout: set, clearTimeout: clear } = window;
  let depth = 0;
  Object.defineProperty(window, '__sitemapsmithTimers', { value: pending });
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
}

export function takePulse(awaited: string | undefined): Pulse {
  const timers = (window as unknown as { __sitemapsmithTimers?: Set<unknown> }).__sitemapsmithTimers;
  return {
    shape: [location.href, document.title, document.links.length, document.getElementsByTagName('*').length].join(),
    links: document.links.length,
    isBusy: document.readyState !== 'complete' || Boolean(timers?.size),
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
