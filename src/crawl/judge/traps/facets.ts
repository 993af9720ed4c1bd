import type { Trap } from '../../../core/model.ts';

const MIN_LENGTHS = 3;
const MIN_COMBINED = 4;
const MIN_URLS = 500;
const MAX_WORDS = 50_000;

function wordsOf(url: string): string[] {
  return url.split(/[/,+?=&]|%2C|%7C/).filter(Boolean);
}

/**
 * Finds filters that are written into the path or into one value, as in /shop/red/large/ or ?colour=red,blue. A facet is a
 * word that links add to URLs of many lengths; a folder or a page has its one place.
 */
export class Facets {
  /** For each word that a link added to its page's URL, a bit for each length at which that happened. */
  readonly #lengths = new Map<string, number>();
  readonly #facets = new Set<string>();
  #combinations = 0;

  /** Takes paths with their queries. */
  note(url: string, foundOn: string): void {
    if (url.length <= foundOn.length) return;
    const words = wordsOf(url);
    const before = wordsOf(foundOn);
    const [added, another] = words.length === before.length + 1 ? words.filter((word) => !before.includes(word)) : [];
    if (added === undefined || another !== undefined || !/^[^.]*[a-z][^.]*$/i.test(added)) return;
    const lengths = (this.#lengths.get(added) ?? 0) | (1 << words.length);
    if (this.#lengths.size < MAX_WORDS) this.#lengths.set(added, lengths);
    if (lengths.toString(2).replaceAll('0', '').length >= MIN_LENGTHS) this.#facets.add(added);
    if (this.#combines(words)) this.#combinations++;
  }

  trapOf(url: string): Trap | undefined {
    const words = this.#combinations > MIN_URLS ? wordsOf(url) : [];
    if (!this.#combines(words)) return undefined;
    const start = url.slice(0, url.indexOf(words.find((word) => this.#facets.has(word)) as string, 1));
    const separator = start.includes('?') ? (/,|\+|%2C|%7C/.exec(url)?.[0] ?? ',') : '/';
    return { kind: 'filters', pattern: `${start}*${separator}*${separator}*${separator}` };
  }

  /** An item below the filters has a name of its own at the end, and is no combination. */
  #combines(words: readonly string[]): boolean {
    return (
      words.length > MIN_COMBINED &&
      words.slice(1 - MIN_COMBINED).every((word) => this.#facets.has(word)) &&
      words.filter((word) => this.#facets.has(word)).length >= MIN_COMBINED
    );
  }
}
