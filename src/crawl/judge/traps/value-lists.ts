import { append } from '../../../core/append.ts';
import type { Trap } from '../../../core/model.ts';
import { decodeSegment } from '../../../url/escapes.ts';
import { MAX_FILTER_VALUES } from './filters.ts';

const MIN_LONGER_LISTS = 200;
const MAX_PATHS = 50_000;
const SEPARATOR = /[,|;~+ ]+/;
/** The added marks may separate values, or join the words of one, as in `?topic=cats-food`. Many different titles show the latter. */
const SEPARATOR_OR_JOINER = /[,|;~+ ]+|(?<!\d)[-_./]|[-_./](?!\d)/;
const MOST_TITLES_OF_A_LISTING = 20;

interface Listing {
  /** How many URLs have one more value in a parameter than the page that links to them. */
  longerLists: number;
  hasJoinedLists: boolean;
  readonly titles: Set<string | undefined>;
  /** The values seen in each parameter whose list has grown. */
  readonly filters: Map<string, Set<string>>;
}

/** The part of a URL before its filters: up to the `?`, or without a query, the first folder. */
function listingOf(url: string): string {
  return url.slice(0, url.indexOf('?') + 1 || url.indexOf('/', 1) + 1);
}

/** The values of each parameter, as in `?colour=red,blue`, `?colour[0]=red&colour[1]=blue` or `/colour/red,blue/`. */
function valuesByName(url: string, listing: string): Map<string, string[]> {
  const rest = url.slice(listing.length);
  const segments = listing.endsWith('?') ? undefined : rest.split('/').map(decodeSegment);
  const pairs = segments?.map((segment, i) => [segments[i - 1] ?? '', segment]) ?? new URLSearchParams(rest);
  const values = new Map<string, string[]>();
  for (const [name = '', list = ''] of pairs)
    for (const value of list.split(segments ? SEPARATOR : SEPARATOR_OR_JOINER).filter(Boolean))
      append(values, name.replace(/\[\d*\]$/, ''), value);
  return values;
}

/** Finds filters that take several values. A URL with one value is still requested, and one with more is cut. */
export class ValueLists {
  readonly #listings = new Map<string, Listing>();

  /** Takes paths with their queries. */
  note(url: string, foundOn: string): void {
    if (url.length <= foundOn.length || !/[?,;~+]|%2[C0]|%7C/.test(url)) return;
    const path = listingOf(url);
    if (path === '' || listingOf(foundOn) !== path) return;
    const before = valuesByName(foundOn, path);
    for (const [name, values] of valuesByName(url, path)) {
      const old = before.get(name);
      if (!old || values.length <= old.length || !old.every((value) => values.includes(value))) continue;
      const listing = this.#listings.get(path) ?? {
        longerLists: 0,
        hasJoinedLists: false,
        titles: new Set(),
        filters: new Map(),
      };
      if (this.#listings.size < MAX_PATHS) this.#listings.set(path, listing);
      listing.longerLists++;
      listing.hasJoinedLists ||=
        path.endsWith('?') && /[-_./]/.test(new URLSearchParams(url.slice(path.length)).get(name) ?? '');
      const known = listing.filters.get(name) ?? new Set<string>();
      for (const value of values) if (known.size <= MAX_FILTER_VALUES) known.add(value);
      listing.filters.set(name, known);
    }
  }

  /** Called for each page that is read, unless its canonical is another page. */
  noteTitle(url: string, title: string | undefined): void {
    const titles = this.#listings.size > 0 ? this.#listings.get(listingOf(url))?.titles : undefined;
    if (titles && titles.size <= MOST_TITLES_OF_A_LISTING) titles.add(title);
  }

  trapOf(url: string): Trap | undefined {
    const path = this.#listings.size > 0 ? listingOf(url) : '';
    const listing = this.#listings.get(path);
    if (!listing || listing.longerLists <= MIN_LONGER_LISTS) return undefined;
    if (listing.hasJoinedLists && listing.titles.size > MOST_TITLES_OF_A_LISTING) return undefined;
    const chosen = [...valuesByName(url, path)].filter(
      ([name]) => (listing.filters.get(name)?.size ?? Number.POSITIVE_INFINITY) <= MAX_FILTER_VALUES,
    );
    if (chosen.flatMap(([, values]) => values).length < 2) return undefined;
    return { kind: 'filters', pattern: `${path}*${encodeURIComponent(chosen[0]?.[0] ?? '') || ','}` };
  }
}
