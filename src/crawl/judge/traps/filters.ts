import type { Trap } from '../../../core/model.ts';

interface Script {
  urls: number;
  readonly sequences: Set<string>;
  /** Parameters that a link on the same path set or changed while leaving the others as they were, with their values. */
  readonly filters: Map<string, Set<string>>;
}

const MIN_URLS = 1000;
const MANY_SEQUENCES = 20;
const COUNTLESS_SEQUENCES = 100;
/** A parameter with more values names items. */
const MAX_VALUES = 100;
const MAX_SCRIPTS = 50_000;
const PAGING = /^(?:p|pg|page|paged|pagenum|page_?no|start|limitstart|offset)$/i;

function split(url: string): { path: string; pairs: string[] } {
  const at = url.indexOf('?');
  return at < 0 ? { path: url, pairs: [] } : { path: url.slice(0, at), pairs: url.slice(at + 1).split('&') };
}

function nameOf(pair: string): string {
  return pair.split('=', 1)[0] as string;
}

/**
 * Finds paths whose filters multiply. On such a path, URLs that combine filters are cut; a catalogue behind the same
 * script stays whole, since its URLs name an item rather than combine filters.
 */
export class Filters {
  readonly #scripts = new Map<string, Script>();

  /** Takes paths with their queries. */
  note(url: string, foundOn: string): void {
    if (!url.includes('&')) return;
    const { path, pairs } = split(url);
    if (pairs.length < 2 || (this.#scripts.size >= MAX_SCRIPTS && !this.#scripts.has(path))) return;
    const script = this.#scripts.get(path) ?? { urls: 0, sequences: new Set(), filters: new Map() };
    this.#scripts.set(path, script);
    script.urls++;
    if (script.sequences.size <= COUNTLESS_SEQUENCES) script.sequences.add(pairs.map(nameOf).join());
    const parent = split(foundOn);
    const [only, another] = pairs.filter((pair) => !parent.pairs.includes(pair));
    if (parent.path !== path || only === undefined || another !== undefined || PAGING.test(nameOf(only))) return;
    const values = script.filters.get(nameOf(only)) ?? new Set<string>();
    if (values.size <= MAX_VALUES) script.filters.set(nameOf(only), values.add(only));
  }

  trapOf(url: string): Trap | undefined {
    if (!url.includes('&')) return undefined;
    const { path, pairs } = split(url);
    const script = this.#scripts.get(path);
    if (!script || script.urls <= MIN_URLS) return undefined;
    const { sequences, filters } = script;
    if (sequences.size <= MANY_SEQUENCES) return undefined;
    const combined = pairs.filter(
      (pair) => (filters.get(nameOf(pair))?.size ?? Number.POSITIVE_INFINITY) <= MAX_VALUES,
    ).length;
    return combined >= (sequences.size > COUNTLESS_SEQUENCES ? 2 : 3)
      ? { kind: 'filters', pattern: `${path}?*&` }
      : undefined;
  }
}
