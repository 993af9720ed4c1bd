import type { Source } from './source.ts';

const SLOT_BITS = 8;
const GOLDEN = 0x9e3779b1;

/**
 * Runs of one page's bytes that need no second look, told apart without making a string of them.
 * It may forget: a run has one slot, which the next run to hash there takes over.
 */
export class SpanSet {
  readonly #view: DataView;
  /** A start and an end for each slot. An end of 0 marks a free one. */
  readonly #spans = new Array<number>(2 << SLOT_BITS).fill(0);

  constructor(source: Source) {
    this.#view = source.view;
  }

  has(start: number, end: number): boolean {
    const view = this.#view;
    const slot = this.#slotOf(start, end);
    const shift = (this.#spans[slot] as number) - start;
    if (this.#spans[slot + 1] !== end + shift) return false;
    let at = start;
    while (at + 4 <= end && view.getInt32(at, true) === view.getInt32(at + shift, true)) at += 4;
    while (at < end && view.getUint8(at) === view.getUint8(at + shift)) at++;
    return at === end && this.#spans[slot + 1] !== 0;
  }

  add(start: number, end: number): void {
    const slot = this.#slotOf(start, end);
    this.#spans[slot] = start;
    this.#spans[slot + 1] = end;
  }

  #slotOf(start: number, end: number): number {
    let hash = end - start;
    for (let at = end - 4; at >= start; at -= 8) hash = Math.imul(hash ^ this.#view.getInt32(at, true), GOLDEN);
    return (hash >>> (32 - SLOT_BITS)) << 1;
  }
}
