import type { Fetch } from '../http/fetch.ts';

/** Watches requests for a rate limit: a 429 or 430, or a 503 from a URL that later comes through, as nginx gives. */
export class RateMeter {
  readonly #refusedWith503 = new Set<string>();
  #isLimited = false;
  /** From the first refusal on. */
  #period: { readonly from: number; to: number; answered: number } | undefined;

  watching(fetch: Fetch): Fetch {
    return async (url, request) => {
      const reply = await fetch(url, request);
      const now = performance.now();
      const isRefused = [429, 430, 503].includes(reply.status);
      if (reply.status === 503) this.#refusedWith503.add(url);
      else this.#isLimited ||= isRefused || this.#refusedWith503.has(url);
      if (isRefused) this.#period ??= { from: now, to: now, answered: 0 };
      else if (this.#period) Object.assign(this.#period, { to: now, answered: this.#period.answered + 1 });
      return reply;
    };
  }

  /** Requests a second. Undefined where there was no limit. */
  get answeredRate(): number | undefined {
    const { from = 0, to = 0, answered = 0 } = this.#period ?? {};
    return this.#isLimited ? (answered * 1000) / Math.max(1000, to - from) : undefined;
  }
}
