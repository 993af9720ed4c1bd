/** One number for each URL id, 0 until it is set. A million URLs take 4 MB. */
export class Column {
  #values = new Int32Array(1024);

  get(id: number): number {
    return id < this.#values.length ? (this.#values[id] as number) : 0;
  }

  *idsWith(value: number): Generator<number> {
    for (let id = this.#values.indexOf(value); id >= 0; id = this.#values.indexOf(value, id + 1)) yield id;
  }

  set(id: number, value: number): void {
    if (id >= this.#values.length) {
      const grown = new Int32Array(Math.ceil(id * 1.5));
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[id] = value;
  }
}
