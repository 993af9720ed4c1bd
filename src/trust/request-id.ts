// A request id is what differs when the same URL is requested twice. A part number or a price does not.

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD = /[\u3000-\u9fff\uff00-\uffef]|[^\s\u3000-\u9fff\uff00-\uffef]+/g;

/** The words of a page, with null in the place of each request id. */
export type Wording = readonly (string | null)[];

export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** What two texts share, if they differ in some of their words and in no more than half. Otherwise undefined. */
export function sharedWording(one: readonly string[], other: readonly string[]): Wording | undefined {
  if (one.length !== other.length) return undefined;
  const shared = one.map((word, i) => (word === other[i] ? word : null));
  const gaps = shared.filter((word) => word === null).length;
  return gaps > 0 && gaps * 2 <= shared.length ? shared : undefined;
}

export function fitsWording(words: readonly string[], wording: Wording): boolean {
  return words.length === wording.length && wording.every((word, i) => word === null || word === words[i]);
}
