// An accent can be part of its letter or a character of its own. The two look alike, and are different URLs.
import type { Warning } from '../warnings.ts';

export function hasDecomposedLetter(url: string): boolean {
  return /[^\0-\xff]/.test(url) && url !== url.normalize();
}

export function decomposedWarning(line: number): Warning {
  return {
    code: 'decomposed-letters',
    message: `The URL on line ${line} has an accent as a character of its own, as file names from a Mac do. It is taken that way, so check that it opens.`,
  };
}
