import { append } from '../core/append.ts';
import type { Page } from '../core/model.ts';
import type { Pages } from '../store/pages.ts';

export interface Route {
  /** The first URL, and each that it leads to. In a loop, the last is the first to be met twice. */
  readonly urls: readonly string[];
  readonly isLoop: boolean;
}

/** The redirects of a crawl, as a graph. */
export class Redirects {
  readonly #targets = new Map<string, string>();
  readonly #assumed = new Set<string>();
  readonly #sources = new Map<string, Pick<Page, 'id' | 'url'>[]>();

  constructor(pages: Pages) {
    for (const { id, url, verdict } of pages.each({ reason: 'redirect' })) {
      const { target } = verdict;
      if (target === undefined) continue;
      this.#targets.set(url, target);
      if (verdict.isAssumed) this.#assumed.add(url);
      append(this.#sources, target, { id, url });
    }
  }

  routeFrom(start: string): Route {
    const urls = [start];
    for (let next = this.#targets.get(start); next !== undefined; next = this.#targets.get(next)) {
      const isLoop = urls.includes(next);
      urls.push(next);
      if (isLoop) return { urls, isLoop };
    }
    return { urls, isLoop: false };
  }

  /** How many redirects a URL takes to its end, without those that are only assumed. */
  hopsFrom(start: string): number {
    return this.routeFrom(start)
      .urls.slice(0, -1)
      .filter((url) => !this.#assumed.has(url)).length;
  }

  isTarget(url: string): boolean {
    return this.#sources.has(url);
  }

  /** Every URL whose redirects pass through this one. */
  leadingTo(url: string): Pick<Page, 'id' | 'url'>[] {
    const found = new Set(this.#sources.get(url));
    for (const source of found) for (const earlier of this.#sources.get(source.url) ?? []) found.add(earlier);
    return [...found];
  }
}
