// Finds listings whose filters combine into countless URLs, whether each filter is a parameter or a word in the URL.
import type { Trap } from '../../../core/model.ts';
import { isPagingParameter } from '../../../url/paging.ts';
import { parameterNameOf, splitQuery } from '../../../url/shape.ts';

/** What is known of one path, over all its queries. */
interface Script {
  urls: number;
  /** Each different list of parameter names, such as `colour,size`. */
  readonly sequences: Set<string>;
  /** The values of each filter. A filter is a parameter that a link sets or changes while it keeps all the others. */
  readonly filters: Map<string, Set<string>>;
}

const MIN_URLS = 1000;
const MANY_SEQUENCES = 20;
const COUNTLESS_SEQUENCES = 100;
/** A parameter with more values than this is an item's id, not a filter. */
export const MAX_FILTER_VALUES = 100;
const MAX_SCRIPTS = 50_000;

/**
 * Finds filters that are parameters, as in /shop?colour=red&size=large. Only the URLs that combine several are cut, so
 * items on the same path, such as /shop?id=7, are still crawled.
 */
export class ParameterFilters {
  readonly #scripts = new Map<string, Script>();

  /** Takes paths with their queries. */
  note(url: string, foundOn: string): void {
    if (!url.includes('&')) return;
    const { path, pairs } = splitQuery(url);
    if (pairs.length < 2 || (this.#scripts.size >= MAX_SCRIPTS && !this.#scripts.has(path))) return;
    const script = this.#scripts.get(path) ?? { urls: 0, sequences: new Set(), filters: new Map() };
    this.#scripts.set(path, script);
    script.urls++;
    if (script.sequences.size <= COUNTLESS_SEQUENCES) script.sequences.add(pairs.map(parameterNameOf).join());
    const parent = splitQuery(foundOn);
    const [only, another] = pairs.filter((pair) => !parent.pairs.includes(pair));
    if (parent.path !== path || only === undefined || another !== undefined || isPagingParameter(parameterNameOf(only)))
      return;
    const values = script.filters.get(parameterNameOf(only)) ?? new Set<string>();
    if (values.size <= MAX_FILTER_VALUES) script.filters.set(parameterNameOf(only), values.add(only));
  }

  trapOf(url: string): Trap | undefined {
    if (!url.includes('&')) return undefined;
    const { path, pairs } = splitQuery(url);
    const script = this.#scripts.get(path);
    if (!script || script.urls <= MIN_URLS) return undefined;
    const { sequences, filters } = script;
    if (sequences.size <= MANY_SEQUENCES) return undefined;
    const combined = pairs.filter(
      (pair) => (filters.get(parameterNameOf(pair))?.size ?? Number.POSITIVE_INFINITY) <= MAX_FILTER_VALUES,
    ).length;
    return combined >= (sequences.size > COUNTLESS_SEQUENCES ? 2 : 3)
      ? { kind: 'filters', pattern: `${path}?*&` }
      : undefined;
  }
}

const MIN_LENGTHS = 3;
const MIN_COMBINED = 4;
const MIN_COMBINATIONS = 500;
const MAX_WORDS = 50_000;

function wordsOf(url: string): string[] {
  return url.split(/[/,+?=&]|%2C|%7C/).filter(Boolean);
}

/**
 * Finds filters that are written into the path or into one value, as in /shop/red/large/ or ?colour=red,blue. A word is a
 * filter if links add it to URLs of several lengths, since the name of a folder or a page always stands at the same depth.
 */
export class WordFilters {
  /** For each word that a link added to the URL of its page: bit n is set if that gave a URL of n words. */
  readonly #lengths = new Map<string, number>();
  readonly #filters = new Set<string>();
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
    if (lengths.toString(2).replaceAll('0', '').length >= MIN_LENGTHS) this.#filters.add(added);
    if (this.#combines(words)) this.#combinations++;
  }

  trapOf(url: string): Trap | undefined {
    const words = this.#combinations > MIN_COMBINATIONS ? wordsOf(url) : [];
    if (!this.#combines(words)) return undefined;
    const start = url.slice(0, url.indexOf(words.find((word) => this.#filters.has(word)) as string, 1));
    const separator = start.includes('?') ? (/,|\+|%2C|%7C/.exec(url)?.[0] ?? ',') : '/';
    return { kind: 'filters', pattern: `${start}*${separator}*${separator}*${separator}` };
  }

  /** The last words must all be filters, so that an item such as /shop/red/large/wool/sale/my-scarf is not cut. */
  #combines(words: readonly string[]): boolean {
    return (
      words.length > MIN_COMBINED &&
      words.slice(1 - MIN_COMBINED).every((word) => this.#filters.has(word)) &&
      words.filter((word) => this.#filters.has(word)).length >= MIN_COMBINED
    );
  }
}
