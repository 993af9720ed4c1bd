// `--split section`. Which part a URL is in follows from the URLs alone, so that a new URL leaves the other parts as they are.
import type { Entry } from '../core/entry.ts';
import { decodeSegment, tidyEscapes } from '../url/escapes.ts';
import { Part, type PartLayout } from './part.ts';

const MIN_SECTION_URLS = 10;
/** The label of the part that the smaller sections share. */
const OTHER = 'other';
/** A segment that can be its own label. Numbers are left to the default layout, and `--` to the labels with a hash. */
const PLAIN = /^(?!\d+$)(?!.*--)[a-z\d_][a-z\d_-]{0,39}$/;
const HASH_BITS = 32;
/** Only a URL that is given twice gets this deep. */
const MAX_BITS = 3 * HASH_BITS;

interface LabelledPart {
  /** What follows `sitemap-` in the file's name. */
  readonly label: string;
  readonly part: Part;
}

/** FNV-1a with MurmurHash3's last step, as a browser has no synchronous hash. Changing it renames users' files. */
function hashOf(text: string, seed: number): number {
  let hash = 0x811c9dc5 ^ Math.imul(seed, 0x9e3779b1);
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function segmentOf({ loc }: Entry): string {
  return tidyEscapes(/^[^/]*\/\/[^/?]*\/([^/?]*)/.exec(loc)?.[1] ?? '');
}

/** What can be read of the segment in lower-case ASCII, and a hash of the whole of it. */
function hashedLabel(segment: string): string {
  const words = decodeSegment(segment)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const hash = [0, 1].map((seed) => hashOf(segment, seed).toString(36).padStart(7, '0').slice(-5)).join('');
  return `${words?.join('-').slice(0, 24).replace(/-$/, '') ?? 'section'}--${hash}`;
}

/** Holds every entry, since the size of a section is known only at the end. */
export class Sections {
  readonly #layout: PartLayout;
  readonly #bySegment = new Map<string, Entry[]>();

  constructor(layout: PartLayout) {
    this.#layout = layout;
  }

  /** The entry must fit in a part by itself. */
  add(entry: Entry): void {
    const segment = segmentOf(entry);
    const entries = this.#bySegment.get(segment);
    if (entries) entries.push(entry);
    else this.#bySegment.set(segment, [entry]);
  }

  /** In the order of their labels, with the shared part last. `isTaken` tells which labels name another file. */
  *parts(isTaken: (label: string) => boolean): Generator<LabelledPart> {
    const byLabel = new Map<string, Entry[]>();
    const others: Entry[][] = [];
    for (const [segment, entries] of this.#bySegment) {
      if (segment === '' || entries.length < MIN_SECTION_URLS) {
        others.push(entries);
        continue;
      }
      const label = PLAIN.test(segment) && segment !== OTHER && !isTaken(segment) ? segment : hashedLabel(segment);
      // Two segments whose hashes agree share a file, and neither is lost.
      byLabel.set(label, byLabel.get(label)?.concat(entries) ?? entries);
    }
    for (const label of [...byLabel.keys()].sort())
      yield* this.#divide(byLabel.get(label) as Entry[], label, '', ({ loc }) => loc, isTaken);
    // A small section stays together, so that only one shared part changes when it gets its tenth URL and leaves.
    yield* this.#divide(others.flat(), OTHER, '', (entry) => segmentOf(entry) || entry.loc, isTaken);
  }

  /** Halves the entries on the next bit of a hash until each half fits. `bits` are those that they have in common. */
  *#divide(
    entries: Entry[],
    section: string,
    bits: string,
    keyOf: (entry: Entry) => string,
    isTaken: (label: string) => boolean,
  ): Generator<LabelledPart> {
    if (entries.length === 0) return;
    const part = this.#partOf(entries);
    if (part) {
      // Long runs of bits come only with tiny limits, and are written in base 36 to keep the name short.
      let label = bits ? `${section}.${bits.length > 24 ? `x${BigInt(`0b1${bits}`).toString(36)}` : bits}` : section;
      while (isTaken(label)) label += '._';
      return yield { label, part };
    }
    const round = Math.floor(bits.length / HASH_BITS);
    const halves: [Entry[], Entry[]] = [[], []];
    entries.forEach((entry, i) => {
      const hash = hashOf(round === 0 ? keyOf(entry) : entry.loc, round);
      const bit = bits.length < MAX_BITS ? hash >>> (bits.length % HASH_BITS) : i;
      halves[bit & 1]?.push(entry);
    });
    for (const [bit, half] of halves.entries()) yield* this.#divide(half, section, bits + bit, keyOf, isTaken);
  }

  /** Sorted, so that the order of a list changes no file. Nothing comes back when they do not fit. */
  #partOf(entries: Entry[]): Part | undefined {
    if (entries.length > this.#layout.maxUrls) return undefined;
    const part = new Part(this.#layout);
    entries.sort((a, b) => (a.loc < b.loc ? -1 : Number(a.loc > b.loc)));
    return entries.every((entry) => part.add(entry)) ? part : undefined;
  }
}
