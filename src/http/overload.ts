// Learns how many requests at once make a host turn visitors away, and keeps the crawl so far below that the host has a worker free.

/** A request that was turned away. */
export interface Refusal {
  readonly ceiling: number;
  /** The host had not been coping with as many requests just before. */
  readonly isTelling: boolean;
}

const COPES_AFTER_ANSWERS = 8;
/** For how many answers a ceiling holds. Each time that the host is found overloaded again, it holds four times as long. */
const FIRST_HOLD_ANSWERS = 250;

export class Overload {
  /** Until their next try shows whether the host was busy or the page is broken. */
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

  /** `inFlight` counts the request itself, as it began. */
  noteAnswer(inFlight: number): void {
    this.#answersAt[inFlight] = (this.#answersAt[inFlight] ?? 0) + 1;
    if (this.#held && --this.#held.answersLeft <= 0) this.#held = undefined;
  }

  /** Lowers the ceiling at once. A host that refuses a single request is down and not busy, which says nothing of its workers. */
  noteRefusal(inFlight: number): Refusal | undefined {
    const coped = this.#answersAt.slice(inFlight).reduce((sum, n) => sum + n, 0);
    this.#answersAt = [];
    if (inFlight === 1) {
      this.#open.clear();
      return undefined;
    }
    const workers = inFlight - 1;
    const refusal = { ceiling: Math.max(1, Math.floor(workers * 0.75)), isTelling: coped < COPES_AFTER_ANSWERS };
    this.#open.add(refusal);
    return refusal;
  }

  /** `wasBusy` is false where the same request was refused again. */
  settle(refusal: Refusal, wasBusy: boolean): void {
    if (!this.#open.delete(refusal) || !wasBusy || !refusal.isTelling) return;
    const answersLeft = this.#held?.answersLeft ?? this.#holdAnswers;
    if (!this.#held) this.#holdAnswers *= 4;
    this.#held = { ceiling: Math.min(refusal.ceiling, this.#held?.ceiling ?? refusal.ceiling), answersLeft };
  }
}
