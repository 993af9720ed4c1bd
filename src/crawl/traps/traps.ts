import type { Verdict, Warning } from '../../model.ts';
import type { Urls } from '../../store/urls.ts';
import type { Visited } from '../../store/visits.ts';
import { count, quote } from '../../text.ts';
import { pathOf } from '../../url/normalise.ts';
import { leftOut } from '../gate.ts';
import { Chains } from './chains.ts';
import { Filters } from './filters.ts';
import { growingTrap } from './growing.ts';
import type { Trap } from './trap.ts';

const MAX_WARNINGS = 10;

/** Cuts off URL spaces that have no end. */
export class Traps {
  readonly chains = new Chains();
  readonly #urls: Urls;
  readonly #filters = new Filters();
  readonly #chainEnds = new Map<number, Trap>();
  readonly #found = new Map<string, { what: string; urls: number; first: string }>();

  constructor(urls: Urls) {
    this.#urls = urls;
  }

  /** Called before a URL is requested. The end of a chain is `forNow`, since a link from elsewhere may still admit it. */
  cuts(id: number, url: string, foundOn: number): 'forGood' | 'forNow' | undefined {
    const path = pathOf(url);
    if (foundOn !== 0) {
      if (path.includes('&')) this.#filters.note(path, pathOf(this.#urls.urlOf(foundOn)));
      if (growingTrap(path) ?? this.#filters.trapOf(path)) return 'forGood';
    }
    const trap = this.chains.trapOf(id, url, foundOn);
    if (trap) this.#chainEnds.set(id, trap);
    else this.#chainEnds.delete(id);
    return trap && 'forNow';
  }

  noteVisit(id: number, { outcome, links }: Visited): void {
    this.chains.note(id, outcome.content?.gist ?? 0, () => links.follow.map((link) => this.#urls.urlOf(link)));
  }

  /**
   * Called once for each URL that links led to, after the crawl. A combination of filters that was requested before the
   * trap showed is left out too, so that the sitemap does not depend on which answers came first.
   */
  verdictOf(id: number, url: string, wasVisited: boolean): Verdict | undefined {
    const path = pathOf(url);
    const trap =
      this.#filters.trapOf(path) ?? (wasVisited ? undefined : (growingTrap(path) ?? this.#chainEnds.get(id)));
    if (!trap) return undefined;
    const found = this.#found.get(trap.pattern) ?? { what: trap.what, urls: 0, first: url };
    found.urls++;
    this.#found.set(trap.pattern, found);
    return leftOut('trap', `${trap.what}; --exclude '${trap.pattern.replaceAll("'", '%27')}'`);
  }

  warnings(): Warning[] {
    const largest = [...this.#found].sort((a, b) => b[1].urls - a[1].urls).slice(0, MAX_WARNINGS);
    return largest.map(([pattern, { what, urls, first }]) => ({
      code: 'trap',
      message: `Cut off ${what}, at ${count(urls, 'URL')} such as ${quote(first)}. Pass --exclude '${pattern.replaceAll("'", '%27')}' to skip it, or --follow-traps if the pages are real.`,
    }));
  }
}
