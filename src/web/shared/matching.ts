// How a search finds its words, and how an address is spelt for people.

/** Tells whether each word of the query is in one of the texts, in any case. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const words = (query.match(/\S+/g) ?? []).map((word) => new RegExp(word.replace(/[$(-+.?[-^{-}]/g, '\\$&'), 'i'));
  return (...texts) => words.every((word) => texts.some((text) => word.test(text)));
}

export function readable(url: string): string {
  try {
    return url.includes('%') ? decodeURI(url) : url;
  } catch {
    return url;
  }
}
