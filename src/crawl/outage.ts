import { SitemapsmithError } from '../errors.ts';

const PAGES_IN_A_ROW = 50;

/**
 * Stops a crawl when many pages in a row fail. The row is the order in which pages were first requested: failures are
 * retried, so they end later than the pages around them, and would seem to come together in the order of ending.
 */
export class OutageWatch {
  #next = 0;
  /** At both ends of each row of failures, its length. */
  readonly #rows = new Map<number, number>();

  /** Returns the page's place in the row. */
  enter(): number {
    return this.#next++;
  }

  fail(place: number, url: string, detail: string, advice: string): void {
    const before = this.#rows.get(place - 1) ?? 0;
    const after = this.#rows.get(place + 1) ?? 0;
    const length = before + 1 + after;
    this.#rows.set(place - before, length).set(place + after, length);
    if (length < PAGES_IN_A_ROW) return;
    const cause = `${PAGES_IN_A_ROW} pages in a row failed, such as ${url} (${detail}), so the site is down or is blocking the crawl.`;
    throw new SitemapsmithError('outage', `${cause} ${advice}`);
  }
}
