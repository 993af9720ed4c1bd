/**
 * A page in UTF-8. Loops run over the bytes, which is about twice as fast as over a string, and only the pieces
 * that are kept are decoded.
 */
export class Source {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** One character a byte, for searches and for cheap slices. */
  readonly latin1: string;
  readonly #buffer: Buffer;

  constructor(utf8: Buffer) {
    this.#buffer = utf8;
    this.bytes = new Uint8Array(utf8.buffer, utf8.byteOffset, utf8.length);
    this.view = new DataView(utf8.buffer, utf8.byteOffset, utf8.length);
    this.latin1 = utf8.toString('latin1');
  }

  /** The position of the next `byte`, or `end`. Testing four bytes at once halves the time of a plain loop. */
  find(byte: number, start: number, end: number): number {
    const { bytes, view } = this;
    const pattern = Math.imul(byte, 0x01010101);
    let at = start;
    for (; at + 4 <= end; at += 4) {
      const differences = view.getInt32(at, true) ^ pattern;
      // The lowest set bit is in the first byte that is zero.
      const zeros = ((differences - 0x01010101) | 0) & ~differences & 0x80808080;
      if (zeros !== 0) return at + ((31 - Math.clz32(zeros & -zeros)) >> 3);
    }
    while (at < end && bytes[at] !== byte) at++;
    return at;
  }

  text(start: number, end: number): string {
    const { bytes } = this;
    for (let at = start; at < end; at++)
      if ((bytes[at] as number) > 0x7f) return this.#buffer.toString('utf8', start, end);
    return this.latin1.slice(start, end);
  }

  /** Whether the bytes between two positions spell a lower-case ASCII name, in any case. */
  spells(name: string, start: number, end: number): boolean {
    if (end - start !== name.length) return false;
    for (let i = 0; i < name.length; i++) {
      const byte = this.bytes[start + i] as number;
      if ((byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte) !== name.charCodeAt(i)) return false;
    }
    return true;
  }
}
