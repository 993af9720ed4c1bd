import { append } from '../../../append.ts';
import type { Trap } from '../../../model.ts';

const MIN_LONGER_LISTS = 200;
/** A parameter with more values names items. */
const MAX_VALUES = 100;
const MAX_PATHS = 50_000;

interface Listing {
  /** How many URLs have one more value in a parameter than the page that links to them. */
  longerLists: number;
  /** For each parameter that was seen to grow so, the values that it has had. */
  readonly filters: Map<string, Set<string>>;
}

/** The values of each parameter, whether they stand in one list or the name is repeated, as in `colour[0]=red&colour[1]=blue`. */
function valuesByName(query: string): Map<string, string[]> {
  const values = new Map<string, string[]>();
  for (const [name, list] of new URLSearchParams(query))
    for (const value of list.match(/[\p{L}\p{N}]+/gu) ?? []) append(values, name.replace(/\[\d*\]$/, ''), value);
  return values;
}

/** Finds filters that take several values, as in `?colour=red,blue&size=s`. On such a path, each value is requested alone. */
export class ValueLists {
  readonly #listings = new Map<string, Listing>();

  /** Takes paths with their queries. */
  note(url: string, foundOn: string): void {
    const at = url.indexOf('?') + 1;
    const path = url.slice(0, at);
    if (at === 0 || url.length <= foundOn.length || !foundOn.startsWith(path)) return;
    const before = valuesByName(foundOn.slice(at));
    for (const [name, values] of valuesByName(url.slice(at))) {
      const old = before.get(name);
      if (!old || values.length <= old.length || !old.every((value) => values.includes(value))) continue;
      const listing = this.#listings.get(path) ?? { longerLists: 0, filters: new Map() };
      if (this.#listings.size < MAX_PATHS) this.#listings.set(path, listing);
      listing.longerLists++;
      const known = listing.filters.get(name) ?? new Set<string>();
      for (const value of values) if (known.size <= MAX_VALUES) known.add(value);
      listing.filters.set(name, known);
    }
  }

  trapOf(url: string): Trap | undefined {
    const at = url.indexOf('?') + 1;
    const listing = at === 0 ? undefined : this.#listings.get(url.slice(0, at));
    if (!listing || listing.longerLists <= MIN_LONGER_LISTS) return undefined;
    const chosen = [...valuesByName(url.slice(at))].filter(
      ([name]) => (listing.filters.get(name)?.size ?? Number.POSITIVE_INFINITY) <= MAX_VALUES,
    );
    if (chosen.flatMap(([, values]) => values).length < 2) return undefined;
    return { kind: 'filters', pattern: `${url.slice(0, at)}*${encodeURIComponent(chosen[0]?.[0] ?? '')}` };
  }
}
