import type { Entry } from '../core/entry.ts';
import type { Prefix } from './protocol.ts';
import { entryXml, OUR_MARK, openingXml, prefixesOf } from './xml.ts';

export interface PartLayout {
  readonly format: 'xml' | 'txt';
  readonly maxUrls: number;
  readonly maxBytes: number;
  readonly stylesheet?: string | undefined;
}

const encoder = new TextEncoder();
const ENCODE_AFTER_CHARACTERS = 1 << 16;

export function utf8Length(text: string): number {
  return /[^\x00-\x7f]/.test(text) ? encoder.encode(text).length : text.length;
}

/** One file being filled. It declares the namespaces that its entries use, and counts every byte that it will have. */
export class Part {
  urls = 0;
  /** The newest date, while every entry has one. */
  lastmod: string | undefined = '';
  readonly #layout: PartLayout;
  readonly #blocks: Uint8Array[] = [];
  #isMarked = true;
  #text = '';
  #prefixes: ReadonlySet<Prefix> = new Set();
  #frameBytes: number;
  #entryBytes = 0;

  constructor(layout: PartLayout) {
    this.#layout = layout;
    this.#frameBytes = utf8Length(this.#frame(this.#prefixes).join(''));
  }

  /** False when the entry would break a limit; the part is then as it was. */
  add(entry: Entry): boolean {
    return this.#take(entry, false);
  }

  /** Whether the entry would fit if the part had no mark. */
  fitsUnmarked(entry: Entry): boolean {
    return this.#take(entry, true);
  }

  dropMark(): void {
    this.#isMarked = false;
    this.#frameBytes = utf8Length(this.#frame(this.#prefixes).join(''));
  }

  #take(entry: Entry, isTrialWithoutMark: boolean): boolean {
    const { format, maxUrls, maxBytes } = this.#layout;
    const text = format === 'txt' ? `${entry.loc}\n` : entryXml(entry);
    const used = prefixesOf(entry);
    // Measuring the text would copy it, and without extensions only the URL can hold more than ASCII.
    const bytes = used.length > 0 ? utf8Length(text) : text.length - entry.loc.length + utf8Length(entry.loc);
    let prefixes = this.#prefixes;
    for (const prefix of used) if (!prefixes.has(prefix)) prefixes = new Set([...prefixes, prefix]);
    const frameBytes = prefixes === this.#prefixes ? this.#frameBytes : utf8Length(this.#frame(prefixes).join(''));
    const room = maxBytes + (isTrialWithoutMark && format === 'xml' ? OUR_MARK.length + 1 : 0);
    const fits = this.urls < maxUrls && frameBytes + this.#entryBytes + bytes <= room;
    if (!fits || isTrialWithoutMark) return fits;

    this.urls++;
    this.#prefixes = prefixes;
    this.#frameBytes = frameBytes;
    this.#entryBytes += bytes;
    if (!entry.lastmod) this.lastmod = undefined;
    else if (this.lastmod !== undefined && entry.lastmod > this.lastmod) this.lastmod = entry.lastmod;
    this.#text += text;
    if (this.#text.length > ENCODE_AFTER_CHARACTERS) {
      this.#blocks.push(encoder.encode(this.#text));
      this.#text = '';
    }
    return true;
  }

  content(): Uint8Array<ArrayBuffer> {
    const [opening, closing] = this.#frame(this.#prefixes);
    const content = new Uint8Array(this.#frameBytes + this.#entryBytes);
    let at = 0;
    for (const block of [encoder.encode(opening), ...this.#blocks, encoder.encode(this.#text + closing)]) {
      content.set(block, at);
      at += block.length;
    }
    return content;
  }

  #frame(prefixes: ReadonlySet<Prefix>): [opening: string, closing: string] {
    return this.#layout.format === 'txt'
      ? ['', '']
      : [openingXml('urlset', prefixes, { ...this.#layout, isMarked: this.#isMarked }), '</urlset>\n'];
  }
}
