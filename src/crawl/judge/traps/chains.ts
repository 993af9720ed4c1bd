import { append } from '../../../core/append.ts';
import type { Trap } from '../../../core/model.ts';
import { Column } from '../../../store/column.ts';
import type { QueuedUrl } from '../../../store/urls.ts';
import { pathOf } from '../../../url/normalise.ts';
import { patternMatcher } from '../../../url/patterns.ts';
import { isCalendarUrl, shapeOf } from '../../../url/shape.ts';

/** Shorter chains are not looked at, which spares nearly every page the work. */
const UNWATCHED = 8;
/** A chain is cut when at most half of its last so many pages are different from each other. */
const WINDOW = 200;
/** A calendar whose months link to their days grows thirty times as fast, so it is cut sooner. */
const WINDOW_OF_MONTHS = 48;
/** All calendar URLs count as one kind, whatever their shape. */
const CALENDAR = 1;
const MAX_CHAIN = 50_000;
/** The months around today may soon have events. */
const EMPTY_PAGES_KEPT = 24;
const MIN_ALIKE = 3;

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

function kindOf(url: string): number {
  return isCalendarUrl(url) ? CALENDAR : hashOf(shapeOf(url));
}

/**
 * Finds endless chains: pages of one shape, each found on the one before, that only repeat themselves.
 *
 * Pages are compared by a signature, made of their words without numbers and of their new links to pages outside the chain.
 * A series of articles has new words on each page, and a long listing has new links. An empty calendar has neither, so it has
 * only a few signatures, one for each name of a month or a weekday.
 */
export class Chains {
  readonly #kinds = new Column();
  readonly #lengths = new Column();
  readonly #previous = new Column();
  readonly #signatures = new Column();
  readonly #wordsHashes = new Column();
  readonly #linkedFromKind = new Column();
  readonly #opensDays = new Column();
  readonly #trapsByKind = new Map<number, Trap>();

  /** The trap, if a chain of URLs with this one's shape was cut. */
  trapWithShapeOf(url: string): Trap | undefined {
    return this.#trapsByKind.get(kindOf(url));
  }

  get hasCutAny(): boolean {
    return this.#trapsByKind.size > 0;
  }

  /**
   * A chain is cut only after hundreds of its pages were requested. Returns those among them that repeat each other, except
   * for the two dozen nearest to the start. `listed` are all listed pages, in the order of URLs.
   */
  emptyPagesAmong(listed: Iterable<QueuedUrl & { readonly depth: number }>): { id: number; url: string; trap: Trap }[] {
    const empty: { id: number; url: string; trap: Trap }[] = [];
    const byTrap = new Map<string, (QueuedUrl & { depth: number; trap: Trap })[]>();
    for (const { id, url, depth } of listed) {
      const trap = this.trapWithShapeOf(url);
      if (trap) append(byTrap, trap.pattern, { id, url, depth, trap });
    }
    for (const [pattern, members] of byTrap) {
      const matches = patternMatcher([pattern]);
      const byWords = new Map<number, typeof members>();
      for (const page of members) if (matches(pathOf(page.url))) append(byWords, this.#wordsHashes.get(page.id), page);
      const repeating = [...byWords.values()].filter((alike) => alike.length >= MIN_ALIKE).flat();
      for (const page of repeating
        .sort((a, b) => a.depth - b.depth || (a.url < b.url ? -1 : 1))
        .slice(EMPTY_PAGES_KEPT))
        empty.push(page);
    }
    return empty;
  }

  lengthAt(id: number): number {
    return this.#lengths.get(id);
  }

  /** Called before a URL is requested. `foundOn` is 0 for a starting point. */
  trapOf(id: number, url: string, foundOn: number): Trap | undefined {
    const kind = kindOf(url);
    // Two shapes may take turns, as a day and its "next" button do.
    const goesOn = [foundOn, this.#previous.get(foundOn)].some((at) => at !== 0 && this.#kinds.get(at) === kind);
    const length = goesOn ? this.#lengths.get(foundOn) + 1 : 0;
    this.#kinds.set(id, kind);
    this.#lengths.set(id, length);
    this.#previous.set(id, foundOn);
    const window = this.#opensDays.get(foundOn) ? WINDOW_OF_MONTHS : WINDOW;
    if (length < UNWATCHED + window) return undefined;
    const seen = new Set<number>();
    for (let at = foundOn, steps = 0; steps < window; at = this.#previous.get(at), steps++)
      seen.add(this.#signatures.get(at));
    if (seen.size * 2 > window && length < MAX_CHAIN) return undefined;
    const path = pathOf(url);
    const pattern = path.includes('?')
      ? `${path.split('=', 1)[0]}=`.replace(/\d+(?=.*\?)/g, '*')
      : path.replace(/-?\d.*/, '');
    const trap: Trap = { kind: 'chain', pattern: pattern === '/' ? `${path.slice(0, 3)}*` : pattern };
    this.#trapsByKind.set(kind, trap);
    return trap;
  }

  /** Called after a page was read. `linksOf` gives the links that may be followed, and is asked only deep in a chain. */
  note(id: number, wordsHash: number, linksOf: () => readonly QueuedUrl[]): void {
    this.#wordsHashes.set(id, wordsHash);
    if (this.#lengths.get(id) < UNWATCHED) return;
    const kind = this.#kinds.get(id);
    const kindBefore = this.#kinds.get(this.#previous.get(id));
    let signature = wordsHash;
    let alike = 0;
    for (const link of linksOf()) {
      if ([kind, kindBefore].includes(kindOf(link.url))) alike++;
      else if (this.#linkedFromKind.get(link.id) !== kind) signature = (signature + hashOf(link.url)) | 0;
      this.#linkedFromKind.set(link.id, kind);
    }
    this.#signatures.set(id, signature);
    if (kind === CALENDAR && alike > 20) this.#opensDays.set(id, 1);
  }
}
