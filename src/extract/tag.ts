import { decodeHTMLAttribute } from 'entities/decode';
import type { Source } from './source.ts';
import type { SpanSet } from './span-set.ts';

export type Attributes = Record<string, string>;

const QUOTE = 0x22;
const HASH = 0x23;
const AMPERSAND = 0x26;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const SEMICOLON = 0x3b;
const EQUALS = 0x3d;
const GT = 0x3e;
/** Attributes past this many are passed over. */
const MAX_ATTRIBUTES = 512;

export function isSpace(byte: number): boolean {
  return byte <= 0x20 && (byte === 0x20 || byte === 0x0a || byte === 0x09 || byte === 0x0d || byte === 0x0c);
}

/** For each attribute, where its name and its value start and end. Scanning is synchronous, so one array serves all. */
const spans = new Int32Array(4 * MAX_ATTRIBUTES);

/** The tag that the scanner has just read. It holds positions, and makes a string only when asked for one. */
export class Tag {
  /** Empty for a name that is not in the scanner's vocabulary. */
  name = '';
  /** What the vocabulary says of the name, or 0. */
  roles = 0;
  isSelfClosing = false;
  /** Where its attributes start and end. */
  start = 0;
  end = 0;
  readonly #source: Source;
  #size = 0;

  constructor(source: Source) {
    this.#source = source;
  }

  /** Reads the attributes by the HTML standard. Returns the position of the closing `>`, or the page's length if there is none. */
  readFrom(bytes: Uint8Array, start: number): number {
    this.#size = 0;
    this.isSelfClosing = false;
    this.start = start;
    this.end = bytes[start] === GT ? start : this.#readAttributes(bytes, start);
    return this.end;
  }

  #readAttributes(bytes: Uint8Array, start: number): number {
    const { length } = bytes;
    let size = 0;
    let slashAt = -1;
    let at = start;
    while (at < length) {
      let byte = bytes[at] as number;
      if (byte === GT) break;
      const nameStart = at++;
      if (byte === SLASH) slashAt = nameStart;
      if (byte === SLASH || isSpace(byte)) continue;
      for (; at < length; at++) {
        byte = bytes[at] as number;
        if (byte <= GT && (byte === EQUALS || byte === GT || byte === SLASH || isSpace(byte))) break;
      }
      const nameEnd = at;
      while (at < length && isSpace(bytes[at] as number)) at++;
      let valueStart = at;
      let valueEnd = at;
      if (at < length && bytes[at] === EQUALS) {
        do at++;
        while (at < length && isSpace(bytes[at] as number));
        byte = at < length ? (bytes[at] as number) : GT;
        const isQuoted = byte === QUOTE || byte === APOSTROPHE;
        valueStart = isQuoted ? ++at : at;
        if (isQuoted) at = this.#source.find(byte, at, length);
        else while (at < length && bytes[at] !== GT && !isSpace(bytes[at] as number)) at++;
        valueEnd = isQuoted ? at++ : at;
      }
      if (size < spans.length) {
        spans[size++] = nameStart;
        spans[size++] = nameEnd;
        spans[size++] = valueStart;
        spans[size++] = valueEnd;
      }
    }
    this.#size = size;
    this.isSelfClosing = slashAt === at - 1;
    return Math.min(at, length);
  }

  /** The decoded value. Of two attributes with one name, the first counts. */
  attribute(name: string): string | undefined {
    const i = this.#find(name);
    return i < 0 ? undefined : this.#valueAt(i);
  }

  /** The same for a URL, which may lose its fragment. Nothing comes back for one that is in `seen`, which it then joins. */
  link(name: string, seen: SpanSet | undefined): string | undefined {
    const i = this.#find(name);
    if (i < 0) return undefined;
    const source = this.#source;
    const start = spans[i + 2] as number;
    const whole = spans[i + 3] as number;
    const hash = source.find(HASH, start, whole);
    const before = source.bytes[hash - 1] as number;
    // `&#` starts an entity, and white space counts before a fragment but not at the end.
    const end = before === AMPERSAND || before === SEMICOLON || before <= 0x20 ? whole : hash;
    if (seen?.has(start, end)) return undefined;
    seen?.add(start, end);
    return this.#decoded(start, end);
  }

  attributes(): Attributes {
    const attributes: Attributes = {};
    for (let i = 0; i < this.#size; i += 4)
      attributes[this.#source.latin1.slice(spans[i], spans[i + 1]).toLowerCase()] ??= this.#valueAt(i);
    return attributes;
  }

  #find(name: string): number {
    for (let i = 0; i < this.#size; i += 4)
      if (this.#source.spells(name, spans[i] as number, spans[i + 1] as number)) return i;
    return -1;
  }

  #valueAt(i: number): string {
    return this.#decoded(spans[i + 2] as number, spans[i + 3] as number);
  }

  #decoded(start: number, end: number): string {
    const value = this.#source.text(start, end);
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }
}
