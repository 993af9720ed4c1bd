// Learns how many requests at once overload a host, and keeps the crawl below that, so that real visitors are still served.

/** A request that was turned away. */
export interface Refusal {
  readonly ceiling: number;
  /** False if the host had just been answering this many requests at once, so that their number is probably not the cause. */
  readonly pointsToLoad: boolean;
}

const COPES_AFTER_ANSWERS = 8;
/** For how many answers a ceiling holds. Each time that the host is found overloaded again, it holds four times as long. */
const FIRST_HOLD_ANSWERS = 250;

export class Overload {
  /** The refusals whose retry has yet to show whether the host was busy or the page is broken. */
  readonly #open = new Set<Refusal>();
  #held: { ceiling: number; answersLeft: number } | undefined;
  #holdAnswers = FIRST_HOLD_ANSWERS;
  /** By the number of requests that were in flight, how many were answered since the last refusal. */
  #answersAt: number[] = [];

  /** The most requests that may be in flight. */
  get ceiling(): number {
    let lowest = this.#held?.ceiling ?? Number.POSITIVE_INFINITY;
    for (const { ceiling } of this.#open) lowest = Math.min(lowest, ceiling);
    return lowest;
  }

  /** `inFlight` is how many requests were open when this one began, itself included. */
  noteAnswer(inFlight: number): void {
    this.#answersAt[inFlight] = (this.#answersAt[inFlight] ?? 0) + 1;
    if (this.#held && --this.#held.answersLeft <= 0) this.#held = undefined;
  }

  /** Lowers the ceiling at once. A host that refuses the only open request is down rather than busy, so that sets no ceiling. */
  noteRefusal(inFlight: number): Refusal | undefined {
    const coped = this.#answersAt.slice(inFlight).reduce((sum, n) => sum + n, 0);
    this.#answersAt = [];
    if (inFlight === 1) {
      this.#open.clear();
      return undefined;
    }
    const workers = inFlight - 1;
    const refusal = { ceiling: Math.max(1, Math.floor(workers * 0.75)), pointsToLoad: coped < COPES_AFTER_ANSWERS };
    this.#open.add(refusal);
    return refusal;
  }

  /** `wasBusy` is false where the same request was refused again. */
  settle(refusal: Refusal, wasBusy: boolean): void {
    if (!this.#open.delete(refusal) || !wasBusy || !refusal.pointsToLoad) return;
    const answersLeft = this.#held?.answersLeft ?? this.#holdAnswers;
    if (!this.#held) this.#holdAnswers *= 4;
    this.#held = { ceiling: Math.min(refusal.ceiling, this.#held?.ceiling ?? refusal.ceiling), answersLeft };
  }
}
