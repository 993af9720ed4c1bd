// A URL with tracking parameters gives way to its clean twin, which may come on any later line.

import { UrlIndex } from '../url/url-index.ts';
import { PackedList } from './packed-list.ts';

/** How many items may queue behind a tracked URL so that it keeps its place. Beyond that it moves to the end of the list. */
const MAX_QUEUED = 50_000;

/** Whether the URL has parameters that its normal form lacks. */
export function isTracked(loc: string, normal: string): boolean {
  return loc !== normal && loc.split(/[?&;]/).length > normal.split(/[?&;]/).length;
}

interface Place<Item> {
  readonly url: string;
  item: Item;
  isTracked: boolean;
}

/** Passes JSON-safe items on in their order, and holds back those that a twin may still replace. Twins have the same `url`. */
export class TwinQueue<Item> {
  readonly #onReady: (item: Item) => void;
  readonly #queue: Place<Item>[] = [];
  /** The tracked items of the queue, by URL. */
  readonly #tracked = new Map<string, Place<Item>>();
  /** Every URL of a list may be tracked, so the items that move to the end are kept off the heap. Their numbers start at 1. */
  readonly #moved = new PackedList<Item>();
  readonly #movedNumbers = new UrlIndex();
  readonly #replacedNumbers = new Set<number>();

  constructor(onReady: (item: Item) => void) {
    this.#onReady = onReady;
  }

  add(url: string, item: Item, isTracked: boolean): void {
    if (!isTracked && this.#queue.length === 0) {
      this.#onReady(item);
      return;
    }
    const place = { url, item, isTracked };
    if (isTracked) this.#tracked.set(url, place);
    if (this.#queue.push(place) < MAX_QUEUED) return;
    this.#tracked.clear();
    for (const queued of this.#queue.splice(0)) {
      if (queued.isTracked) this.#moveToEnd(queued);
      else this.#onReady(queued.item);
    }
  }

  /** Puts a clean item in the place of its tracked twin, and returns that twin. Undefined if none is waiting. */
  replace(url: string, clean: Item): Item | undefined {
    const place = this.#tracked.get(url);
    if (!place) return this.#replaceMoved(url, clean);
    const { item } = place;
    this.#tracked.delete(url);
    place.item = clean;
    place.isTracked = false;
    return item;
  }

  /** Yields after each item that it passes on, so that the caller can hand on what that completed. */
  *finish(): Generator<void> {
    for (const { item } of this.#queue.splice(0)) yield this.#onReady(item);
    for (const item of this.#moved) yield this.#onReady(item);
  }

  #moveToEnd({ url, item }: Place<Item>): void {
    this.#moved.push(item);
    this.#movedNumbers.intern(url, this.#moved.length);
  }

  #replaceMoved(url: string, clean: Item): Item | undefined {
    const number = this.#moved.length > 0 ? this.#movedNumbers.intern(url, 0) : 0;
    if (number === 0 || this.#replacedNumbers.has(number)) return undefined;
    const twin = this.#moved.at(number - 1);
    this.#moved.set(number - 1, clean);
    this.#replacedNumbers.add(number);
    return twin;
  }
}
