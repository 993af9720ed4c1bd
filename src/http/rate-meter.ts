import type { Fetch } from './fetch.ts';

/** One URL may be refused for reasons of its own, and a few 503s may be a restart. */
const FEWEST_URLS = 3;
/** The share of the site's rate that is advised, and the lowest rate that is. */
const MARGIN = 0.8;
const SLOWEST = 0.5;

/** Notices a rate limit. The signs are a 429 or 430 from several URLs, and a 429, a 430 or many 503s that go away on a retry. */
export class RateMeter {
  /** The status with which each URL was last refused. */
  readonly #refused = new Map<string, number>();
  readonly #passed: number[] = [];
  /** From the first refusal on. */
  #period: { readonly from: number; to: number; answered: number } | undefined;

  watching(fetch: Fetch): Fetch {
    return async (url, request) => {
      const reply = await fetch(url, request);
      const now = performance.now();
      const isRefused = [429, 430, 503].includes(reply.status);
      const before = this.#refused.get(url);
      if (isRefused) this.#refused.set(url, reply.status);
      else if (before !== undefined && this.#refused.delete(url)) this.#passed.push(before);
      if (isRefused) this.#period ??= { from: now, to: now, answered: 0 };
      else if (this.#period) Object.assign(this.#period, { to: now, answered: this.#period.answered + 1 });
      return reply;
    };
  }

  /** Undefined where there was no limit. */
  get advice(): { options: { rate: number }; reason: string } | undefined {
    const { from = 0, to = 0, answered = 0 } = this.#period ?? {};
    const lasting = [...this.#refused.values()].filter((status) => status !== 503);
    const isLimited =
      this.#passed.some((status) => status !== 503) || Math.max(this.#passed.length, lasting.length) >= FEWEST_URLS;
    if (!isLimited) return undefined;
    const rate = (answered * 1000) / Math.max(1000, to - from);
    return {
      options: { rate: Math.max(SLOWEST, Math.floor(rate * MARGIN * 10) / 10) },
      reason: `the site limited the crawl, and then answered ${rate.toFixed(1)} requests a second`,
    };
  }
}
