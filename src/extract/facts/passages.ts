// A short hash for each passage of a page: its title, each piece or sentence of its main text, and each image. Two answers can
// then be compared passage by passage, to tell an edit from text that differs in every request.

/** A page with more keeps its first and last passages apart, and one hash for all between them. */
const MAX_PASSAGES = 1000;
const BYTES = 3;

/** Stands for a passage that is known to differ from request to request. No real passage has this hash. */
export const RESTLESS = 0;

export function packPassages(hashes: readonly number[]): string {
  const ends = MAX_PASSAGES / 2;
  const middle = (): number => hashes.slice(ends, -ends).reduce((sum, hash) => (sum + hash) | 0);
  const kept = hashes.length > MAX_PASSAGES ? [...hashes.slice(0, ends), middle(), ...hashes.slice(-ends)] : hashes;
  const packed = Buffer.allocUnsafe(kept.length * BYTES);
  let at = 0;
  for (const hash of kept) {
    packed[at++] = hash >> 16;
    packed[at++] = hash >> 8;
    packed[at++] = hash;
  }
  return packed.toString('base64');
}

export function unpackPassages(text: string): number[] {
  const packed = Buffer.from(text, 'base64');
  return Array.from({ length: Math.floor(packed.length / BYTES) }, (_, i) => packed.readUIntBE(i * BYTES, BYTES));
}

/** Makes the hash of a passage from any 32-bit hash of it. */
export function passageHash(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> 8 || 1;
}
