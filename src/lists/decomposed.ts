export function hasDecomposedLetter(url: string): boolean {
  return /[^\0-\xff]/.test(url) && url !== url.normalize();
}

export function decomposedMessage(line: number): string {
  return `The URL on line ${line} has an accent as a character of its own, as file names from a Mac do. It is taken that way, so check that it opens.`;
}
