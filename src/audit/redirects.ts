import { append } from '../core/append.ts';
import type { Page } from '../core/model.ts';
import { PackedList } from '../lists/packed-list.ts';
import type { Pages } from '../store/pages.ts';
import { UrlIndex } from '../url/url-index.ts';

export interface Route {
  /** The first URL, and each that it leads to. In a loop, the last is the first to be met twice. */
  readonly urls: readonly string[];
  readonly isLoop: boolean;
}

interface Hop extends Pick<Page, 'id' | 'url'> {
  readonly target: string;
  readonly isAssumed: boolean | undefined;
}

/** The redirects of a crawl, as a graph. A map may name a million, so their URLs are kept off the heap. */
export class Redirects {
  /** The other fields name a hop by its number in this list, from 1. */
  readonly #hops = new PackedList<Hop>();
  readonly #bySource = new UrlIndex();
  readonly #firstByTarget = new UrlIndex();
  /** For the first hop to a target, the later ones. */
  readonly #alike = new Map<number, number[]>();

  constructor(pages: Pages) {
    for (const { id, url, verdict } of pages.each({ reason: 'redirect' })) {
      const { target, isAssumed } = verdict;
      if (target === undefined) continue;
      this.#hops.push({ id, url, target, isAssumed });
      const number = this.#bySource.intern(url, this.#hops.length);
      const first = this.#firstByTarget.intern(target, number);
      if (first !== number) append(this.#alike, first, number);
    }
  }

  routeFrom(start: string): Route {
    const urls = [start];
    for (let next = this.#hopFrom(start)?.target; next !== undefined; next = this.#hopFrom(next)?.target) {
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
      .filter((url) => !this.#hopFrom(url)?.isAssumed).length;
  }

  isTarget(url: string): boolean {
    return this.#firstByTarget.intern(url, 0) !== 0;
  }

  /** Every URL whose redirects pass through this one. */
  leadingTo(url: string): Pick<Page, 'id' | 'url'>[] {
    const found: Pick<Page, 'id' | 'url'>[] = [];
    const numbers = new Set(this.#hopsTo(url));
    for (const number of numbers) {
      const { id, url: source } = this.#hops.at(number - 1);
      found.push({ id, url: source });
      for (const earlier of this.#hopsTo(source)) numbers.add(earlier);
    }
    return found;
  }

  #hopFrom(url: string): Hop | undefined {
    const number = this.#bySource.intern(url, 0);
    return number === 0 ? undefined : this.#hops.at(number - 1);
  }

  #hopsTo(url: string): number[] {
    const first = this.#firstByTarget.intern(url, 0);
    return first === 0 ? [] : [first, ...(this.#alike.get(first) ?? [])];
  }
}
