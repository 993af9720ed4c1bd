import { crc32 } from 'node:zlib';
import type { Fact } from '../fact.ts';
import { wordsIn } from '../word-list.ts';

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
