// Tells an edit from text that differs in every request, such as a drawn quotation or a turning block of featured pages.
// Whatever differed between two answers in this run, on any page, is restless on all pages.

import { RESTLESS } from '../extract/facts/passages.ts';

/** The hashes of a page's passages. The first is that of its title. */
export type Passages = readonly number[];

export class RestlessPassages {
  readonly #restless = new Set([RESTLESS]);
  /** The most by which the number of passages has differed between two answers of one page. */
  #slack = 0;

  /** Takes two answers of one page. Returns whether they differ as those of a restless page do. */
  learn(one: Passages, other: Passages): boolean {
    const [gone, come] = [without(one, other), without(other, one)];
    // An answer with another title and mostly other text is another page, such as a wall.
    if (one.join() === other.join() || (one[0] !== other[0] && gone.length * 2 > one.length + 2)) return false;
    for (const hash of [...gone, ...come]) this.#restless.add(hash);
    this.#slack = Math.max(this.#slack, Math.abs(one.length - other.length));
    return true;
  }

  isInAny(passages: Passages): boolean {
    return passages.some((hash) => this.#restless.has(hash));
  }

  /** The same passages with `RESTLESS` in the place of each restless one. */
  masked(passages: Passages): number[] {
    return passages.map((hash) => (this.#restless.has(hash) ? RESTLESS : hash));
  }

  /**
   * Whether a steady passage has come or gone. Their order does not count. Unless the earlier answer is masked, it has restless
   * passages that this run may never have seen, so as many may be missing as the page has restless ones now.
   */
  isEdited(before: Passages, now: Passages): boolean {
    const steady = (passages: Passages): number[] => passages.filter((hash) => !this.#restless.has(hash));
    const [was, is] = [steady(before), steady(now)];
    const unseen = Math.max(0, now.length - is.length - (before.length - was.length)) + this.#slack;
    return without(is, was).length > 0 || without(was, is).length > (before.includes(RESTLESS) ? 0 : unseen);
  }
}

/** The items of `all` that are left when each item of `others` has taken one away. */
function without(all: Passages, others: Passages): number[] {
  const counts = new Map<number, number>();
  for (const hash of others) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return all.filter((hash) => {
    const left = counts.get(hash) ?? 0;
    counts.set(hash, left - 1);
    return left <= 0;
  });
}
