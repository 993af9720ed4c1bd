import { decodeHTMLAttribute } from 'entities/decode';

export type Attributes = Record<string, string>;

/** Common attribute names, indexed by their first letter. A literal is a much faster key than a slice of the page. */
const USUAL_NAMES: string[] = [];
for (const name of ['href', 'class', 'title', 'rel', 'src', 'name']) USUAL_NAMES[name.charCodeAt(0)] = name;
export const MAX_ATTRIBUTES = 512;
const MAX_VALUE_CHARACTERS = 64 * 1024;

/** For each attribute, where its name and its value start and end. One tag is read at a time. */
const POSITIONS = new Int32Array(MAX_ATTRIBUTES * 4);

/** The attributes of the tag being read, as the tokenizer's positions. Most are never needed as strings. */
export class StartTag {
  readonly #html: string;
  #size = 0;
  /** A bit for the first letter of each attribute's name. */
  #initials = 0;

  constructor(html: string) {
    this.#html = html;
  }

  get attributeCount(): number {
    return this.#size / 4;
  }

  clear(): void {
    this.#size = 0;
    this.#initials = 0;
  }

  addName(start: number, end: number): void {
    // Past the limit, each new attribute overwrites the last one.
    if (this.attributeCount < MAX_ATTRIBUTES) this.#size += 4;
    this.#initials |= 1 << this.#html.charCodeAt(start);
    POSITIONS[this.#size - 4] = start;
    POSITIONS[this.#size - 3] = end;
    POSITIONS[this.#size - 2] = 0;
    POSITIONS[this.#size - 1] = 0;
  }

  /** A value may come in several pieces. */
  addValue(start: number, end: number): void {
    const first = POSITIONS[this.#size - 2] || start;
    POSITIONS[this.#size - 2] = first;
    POSITIONS[this.#size - 1] = Math.min(end, first + MAX_VALUE_CHARACTERS);
  }

  /** `name` is in lower case. Of two attributes with one name, the first counts. */
  get(name: string): string | undefined {
    const i = this.#find(name);
    return i < 0 ? undefined : this.#valueAt(i);
  }

  /** A hash of an attribute's value as it is written, which costs less than its text. 0 where there is none. */
  hashOf(name: string): number {
    const i = this.#find(name);
    if (i < 0) return 0;
    const [html, end] = [this.#html, POSITIONS[i + 3] as number];
    let hash = 0x811c9dc5 | 0;
    for (let at = POSITIONS[i + 2] as number; at < end; at++) hash = Math.imul(hash ^ html.charCodeAt(at), 0x01000193);
    return hash | 1;
  }

  #find(name: string): number {
    // A shift counts only the low five bits, which both cases of a letter share.
    if ((this.#initials & (1 << name.charCodeAt(0))) === 0) return -1;
    for (let i = 0; i < this.#size; i += 4) if (this.#isNamed(i, name)) return i;
    return -1;
  }

  #isNamed(i: number, name: string): boolean {
    const start = POSITIONS[i] as number;
    if (POSITIONS[i + 1] !== start + name.length) return false;
    for (let k = 0; k < name.length; k++)
      if ((this.#html.charCodeAt(start + k) | 0x20) !== name.charCodeAt(k)) return false;
    return true;
  }

  all(): Attributes {
    const attributes: Attributes = {};
    for (let i = 0; i < this.#size; i += 4) attributes[this.#nameAt(i)] ??= this.#valueAt(i);
    return attributes;
  }

  /** Each attribute's name, and where its value is in the page. Both places are 0 for one without a value. */
  spans(): { name: string; start: number; end: number }[] {
    return Array.from({ length: this.attributeCount }, (_, n) => ({
      name: this.#nameAt(n * 4),
      start: POSITIONS[n * 4 + 2] as number,
      end: POSITIONS[n * 4 + 3] as number,
    }));
  }

  #nameAt(i: number): string {
    const start = POSITIONS[i] as number;
    const end = POSITIONS[i + 1] as number;
    const usual = USUAL_NAMES[this.#html.charCodeAt(start)];
    return usual !== undefined && this.#isNamed(i, usual) ? usual : this.#html.slice(start, end).toLowerCase();
  }

  #valueAt(i: number): string {
    const value = this.#html.slice(POSITIONS[i + 2], POSITIONS[i + 3]);
    // `replaceAll` also makes V8 flatten the decoded string, which would otherwise take ten times the memory.
    return value.includes('&') ? decodeHTMLAttribute(value).replaceAll('\0', '\ufffd') : value;
  }
}
