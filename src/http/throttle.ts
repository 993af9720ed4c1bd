const FIRST_LIMIT = 2;
const MIN_ROUND = 6;
/** Below this much added delay, a change is noise. */
const SLACK_MS = 100;

/**
 * Decides how many requests a server can take. The limit starts low and rises with each answer until the server first strains.
 * From then on, each round of answers halves it if the server strains, and raises it otherwise. If halving does not bring the latency down, the pages are simply slower, and that becomes the norm.
 */
export class Throttle {
  limit: number;
  /** Answers to requests that began under an earlier limit say nothing about this one. */
  epoch = 0;
  readonly #most: number;
  #latencies: number[] = [];
  #errors = 0;
  #hasStrained = false;
  #normalMs: number | undefined;
  #beforeCutMs: number | undefined;

  constructor(most: number) {
    this.#most = most;
    this.limit = Math.min(FIRST_LIMIT, most);
  }

  /** Lowers the limit to a ceiling, from which it rises only by rounds. */
  keepUnder(ceiling: number): void {
    if (this.limit <= ceiling) return;
    this.limit = ceiling;
    this.#hasStrained = true;
    this.epoch++;
  }

  /** `latencyMs` is undefined for a request that the server failed. */
  record(epoch: number, latencyMs: number | undefined): void {
    if (epoch !== this.epoch) return;
    if (latencyMs === undefined) this.#errors++;
    else {
      this.#latencies.push(latencyMs);
      this.#normalMs ??= latencyMs;
      if (!this.#hasStrained) this.limit = Math.min(this.#most, this.limit + 1);
    }
    const size = this.#latencies.length + this.#errors;
    if (size < Math.max(MIN_ROUND, this.limit)) return;
    const medianMs = this.#latencies.sort((a, b) => a - b)[this.#latencies.length >> 1];
    const strains = this.#errors * 4 > size || (medianMs !== undefined && this.#isSlow(medianMs));
    this.#latencies = [];
    this.#errors = 0;
    this.#hasStrained ||= strains;
    const limit = strains ? Math.ceil(this.limit / 2) : Math.min(this.#most, this.limit + Math.ceil(this.#most / 8));
    if (limit !== this.limit) this.epoch++;
    this.limit = limit;
  }

  #isSlow(medianMs: number): boolean {
    const normalMs = Math.min(this.#normalMs ?? medianMs, medianMs);
    const cutDidNotHelp =
      this.#beforeCutMs !== undefined && medianMs > this.#beforeCutMs * 0.8 && medianMs < this.#beforeCutMs * 1.25;
    this.#normalMs = cutDidNotHelp ? medianMs : normalMs;
    const isSlow = medianMs > this.#normalMs * 2 + SLACK_MS;
    this.#beforeCutMs = isSlow ? medianMs : undefined;
    return isSlow;
  }
}
