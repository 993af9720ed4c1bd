// A URL with tracking parameters gives way to its clean twin, which may come on any later line.

/** How many items may queue behind a tracked URL so that it keeps its place. Beyond that it moves to the end of the list. */
const MAX_QUEUED = 50_000;

/** Whether the URL has parameters that its normal form lacks. */
export function isTracked(loc: string, normal: string): boolean {
  return loc !== normal && loc.split(/[?&;]/).length > normal.split(/[?&;]/).length;
}

interface Place<Item> {
  item: Item;
  isTracked: boolean;
}

/** Passes items on in their order, and holds back those that a twin may still replace. */
export class TwinQueue<Item> {
  readonly #onReady: (item: Item) => void;
  /** By the id of the URL. */
  readonly #tracked = new Map<number, Place<Item>>();
  readonly #moved: Place<Item>[] = [];
  readonly #queue: Place<Item>[] = [];

  constructor(onReady: (item: Item) => void) {
    this.#onReady = onReady;
  }

  add(id: number, item: Item, isTracked: boolean): void {
    if (!isTracked && this.#queue.length === 0) {
      this.#onReady(item);
      return;
    }
    const place = { item, isTracked };
    if (isTracked) this.#tracked.set(id, place);
    if (this.#queue.push(place) < MAX_QUEUED) return;
    for (const queued of this.#queue.splice(0)) {
      if (queued.isTracked) this.#moved.push(queued);
      else this.#onReady(queued.item);
    }
  }

  /** Puts a clean item in the place of its tracked twin, and returns that twin. Undefined if none is waiting. */
  replace(id: number, clean: Item): Item | undefined {
    const place = this.#tracked.get(id);
    if (!place) return undefined;
    const { item } = place;
    this.#tracked.delete(id);
    place.item = clean;
    place.isTracked = false;
    return item;
  }

  finish(): void {
    for (const { item } of [...this.#queue.splice(0), ...this.#moved.splice(0)]) this.#onReady(item);
  }
}
