/**
 * Bounds the bytes of all bodies being read at once. Past the limit only the oldest reader goes on,
 * so memory stays near the limit plus one page, and no two readers wait for each other.
 */
export class ByteBudget {
  readonly #limit: number;
  readonly #holders = new Map<object, number>();
  #used = 0;
  #waiting: (() => void)[] = [];

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Resolves when `holder` may read more. */
  async take(holder: object, bytes: number): Promise<void> {
    this.#holders.set(holder, (this.#holders.get(holder) ?? 0) + bytes);
    this.#used += bytes;
    while (this.#used > this.#limit && this.#holders.keys().next().value !== holder) {
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  release(holder: object): void {
    this.#used -= this.#holders.get(holder) ?? 0;
    this.#holders.delete(holder);
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
