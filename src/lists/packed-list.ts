// A long list that takes next to no room on the JavaScript heap, whose limit is far below a machine's memory.

const BLOCK_BYTES = 1 << 20;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Keeps JSON-safe items as bytes. Each reading gives a new copy of the item. */
export class PackedList<Item> implements Iterable<Item> {
  readonly #blocks: Uint8Array[] = [];
  /** Three numbers for each item: its block, and where it starts and ends there. */
  #places = new Uint32Array(3 * 64);
  #usedBytes = 0;
  #length = 0;

  get length(): number {
    return this.#length;
  }

  push(item: Item): void {
    if (this.#length * 3 === this.#places.length) {
      const larger = new Uint32Array(this.#places.length * 2);
      larger.set(this.#places);
      this.#places = larger;
    }
    this.set(this.#length++, item);
  }

  /** `index` is from 0, and below `length`. */
  set(index: number, item: Item): void {
    const json = JSON.stringify(item);
    // A UTF-16 unit takes at most three bytes in UTF-8.
    const mostBytes = json.length * 3;
    let block = this.#blocks.at(-1);
    if (!block || this.#usedBytes + mostBytes > block.length) {
      block = new Uint8Array(Math.max(BLOCK_BYTES, mostBytes));
      this.#blocks.push(block);
      this.#usedBytes = 0;
    }
    const start = this.#usedBytes;
    this.#usedBytes += encoder.encodeInto(json, block.subarray(start)).written;
    this.#places.set([this.#blocks.length - 1, start, this.#usedBytes], index * 3);
  }

  /** `index` is from 0, and below `length`. */
  at(index: number): Item {
    const place = (offset: number): number => this.#places[index * 3 + offset] as number;
    return JSON.parse(decoder.decode(this.#blocks[place(0)]?.subarray(place(1), place(2))));
  }

  *[Symbol.iterator](): Generator<Item> {
    for (let index = 0; index < this.#length; index++) yield this.at(index);
  }
}
