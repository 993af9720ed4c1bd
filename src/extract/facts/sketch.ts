import { crc32 } from 'node:zlib';
import type { Fact } from '../fact.ts';
import { wordsIn } from '../word-list.ts';

/** A text that keeps less of another than this is no version of it. */
export const LEAST_SHARE_OF_A_VERSION = 0.25;
const KEPT = { words: 64, pairs: 96 };

/**
 * A sample of a page's words and pairs of words: those with the smallest hashes (a bottom-k sketch). Two pages pick the same
 * ones from the text that they share, so their samples are about as alike as their texts.
 */
export const sketch: Fact<string> = {
  name: 'sketch',
  queries: [],
  read({ main }) {
    const words = wordsIn(main.text.toLowerCase()).map(hashOfWord);
    const pairs = words.slice(1).map((word, i) => mixed(Math.imul(words[i] as number, 31) + word));
    const smallest = (hashes: number[], most: number): Uint32Array =>
      Uint32Array.from(new Set(hashes)).sort().slice(0, most);
    const kept = Uint32Array.from([...smallest(words, KEPT.words), ...smallest(pairs, KEPT.pairs)]);
    return Buffer.from(kept.buffer).toString('base64');
  },
};

export function hashesIn(packed = ''): Uint32Array {
  return new Uint32Array(new Uint8Array(Buffer.from(packed, 'base64')).buffer);
}

export function hashOfWord(word: string): number {
  return mixed(crc32(word));
}

/** MurmurHash3's finaliser. A CRC alone gives similar words similar values. */
function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** The share of one text's pairs of words that another also has. Undefined where either has no sketch. */
export function shareKept(from: string | undefined, to: string | undefined): number | undefined {
  if (from === undefined || to === undefined) return undefined;
  // Each of the two samples is in order, so the pairs begin where the hashes start over.
  const [old, now] = [hashesIn(from), hashesIn(to)].map((hashes) =>
    hashes.subarray(
      Math.max(
        0,
        hashes.findIndex((hash, i) => hash < (hashes[i - 1] ?? 0)),
      ),
    ),
  ) as [Uint32Array, Uint32Array];
  const largest = now[KEPT.pairs - 1] ?? Number.POSITIVE_INFINITY;
  const [comparable, known] = [old.filter((hash) => hash <= largest), new Set(now)];
  return comparable.length === 0 ? undefined : comparable.filter((hash) => known.has(hash)).length / comparable.length;
}
