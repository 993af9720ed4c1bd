import { append } from '../../../core/append.ts';
import type { Trap } from '../../../core/model.ts';
import { decodeSegment } from '../../../url/escapes.ts';

const MIN_LONGER_LISTS = 200;
/** A parameter with more values names items. */
const MAX_VALUES = 100;
const MAX_PATHS = 50_000;
const SEPARATOR = /[,|;~+ ]+/;
/** In a query, these may also join the parts of one name, as in `?topic=cats-food`. Then the pages have titles of their own. */
const SEPARATOR_OR_JOINER = /[,|;~+ ]+|(?<!\d)[-_./]|[-_./](?!\d)/;
const MOST_TITLES_OF_A_LISTING = 20;

interface Listing {
  /** How many URLs have one more value in a parameter than the page that links to them. */
  longerLists: number;
  hasJoinedLists: boolean;
  readonly titles: Set<string | undefined>;
  /** For each parameter that was seen to grow so, the values that it has had. */
  readonly filters: Map<string, Set<string>>;
}

/** Where the filters of a path with its query would start: at the query, or else below the first folder. */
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

/** Finds filters that take several values. Under such a listing, each value is requested alone. */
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
      for (const value of values) if (known.size <= MAX_VALUES) known.add(value);
      listing.filters.set(name, known);
    }
  }

  /** Takes each page that is read, and names no other as its canonical. */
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
      ([name]) => (listing.filters.get(name)?.size ?? Number.POSITIVE_INFINITY) <= MAX_VALUES,
    );
    if (chosen.flatMap(([, values]) => values).length < 2) return undefined;
    return { kind: 'filters', pattern: `${path}*${encodeURIComponent(chosen[0]?.[0] ?? '') || ','}` };
  }
}
