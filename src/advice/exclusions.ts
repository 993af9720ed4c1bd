// Finds `--exclude` patterns that save requests, and proves on the stored links that they cost no page.

import { append } from '../append.ts';
import type { FollowedLinks } from '../result/crawled.ts';
import { Column } from '../store/column.ts';
import { pathOf } from '../url/normalise.ts';
import { patternMatcher } from '../url/patterns.ts';
import type { Situation } from './advice.ts';

const MAX_PATTERNS = 5;
const MAX_TRIES = 40;
/** Patterns are taken from about this many of the wasted URLs. */
const SAMPLE = 5000;

/**
 * The patterns that a person might write for a path: its folders, a namespace, its last segment, and its parameters. One for a
 * number ends there, since `page=1` would one day match page 10.
 */
function patternsFor(path: string): string[] {
  const [bare = '', query] = path.split(/\?(.*)/);
  const found = Array.from(bare.matchAll(/[/:]/g), ({ index }) => bare.slice(0, index + 1)).slice(1, 5);
  const ending = /\/[^/]+\/?$/.exec(bare)?.[0];
  if (query === undefined && ending && ending !== bare && /[a-z]/i.test(ending)) found.push(`/*${ending}$`);
  if (query !== undefined) found.push(`${bare}?`);
  for (const [pair, name] of `?${query ?? ''}`.matchAll(/([?&][^=&]+=)[^&]*/g))
    found.push(`/*${name}`, `/*${pair}${/=\d+$/.test(pair) ? '$' : ''}`);
  return /[*$]/.test(path) ? [] : [...new Set(found)];
}

/** The stored links, reduced to the part that an exclusion can change. */
class LinkGraph {
  readonly #links: FollowedLinks;
  readonly #exits = new Map<number, number[]>();
  /** The pages that a path of listed pages leads to are reached whatever is excluded. */
  readonly #isSafe = new Column();
  readonly #border = new Set<number>();

  constructor(links: FollowedLinks, startingPoints: readonly number[], isWasted: (id: number) => boolean) {
    this.#links = links;
    const open = [...startingPoints];
    for (let id = open.pop(); id !== undefined; id = open.pop()) {
      if (this.#isSafe.get(id) || !links.wasVisited(id)) continue;
      if (isWasted(id)) this.#border.add(id);
      else {
        this.#isSafe.set(id, 1);
        for (const link of this.#readExits(id)) open.push(link);
      }
    }
  }

  /** The other URLs that a crawl would request. */
  reachedWithout(excluded: ReadonlySet<number>): Set<number> {
    const reached = new Set([...this.#border].filter((id) => !excluded.has(id)));
    for (const id of reached) {
      const exits = this.#exits.get(id) ?? this.#readExits(id);
      this.#exits.set(id, exits);
      for (const link of exits) if (!excluded.has(link)) reached.add(link);
    }
    return reached;
  }

  #readExits(id: number): number[] {
    return this.#links.targetsOf(id).filter((link) => this.#links.wasVisited(link) && !this.#isSafe.get(link));
  }
}

/** Patterns with which this crawl would list exactly the same pages, and how many requests they save. None matches a `spared` URL. */
export function provenPatterns(
  { crawled, state: { urls } }: Situation,
  wasted: Set<number>,
  least: number,
  {
    spared = [],
    startingPoints = crawled.links.startingPoints,
  }: { spared?: readonly number[]; startingPoints?: readonly number[] } = {},
): { exclude: string[]; saved: number } {
  const { pages, links } = crawled;
  const [start] = crawled.entrance;
  const pathAt = (id: number): string => pathOf(urls.urlOf(id));
  const matches = new Map<string, number[]>();
  const step = Math.ceil(wasted.size / SAMPLE);
  for (const id of [...wasted].filter((_, i) => i % step === 0))
    for (const pattern of patternsFor(pathAt(id))) append(matches, pattern, id);

  // A trap shows only when enough of its URLs are met.
  const needed = [...pages.idsWith(null), ...pages.idsWith('trap'), ...links.neededRedirects, ...spared].filter(
    (id) => urls.urlOf(id) !== start,
  );
  for (const id of needed) for (const pattern of patternsFor(pathAt(id))) matches.delete(pattern);

  const graph = new LinkGraph(links, startingPoints, (id) => wasted.has(id));
  const exclude: string[] = [];
  let excluded = new Set<number>();
  let reached = graph.reachedWithout(excluded);
  const all = reached.size;
  for (let tries = 0; tries < MAX_TRIES && exclude.length < MAX_PATTERNS; tries++) {
    const ranked = Array.from(matches, ([pattern, ids]) => ({
      pattern,
      gain: ids.filter((id) => reached.has(id)).length * step,
    }));
    const [best] = ranked.sort(
      (a, b) => b.gain - a.gain || b.pattern.length - a.pattern.length || (a.pattern < b.pattern ? -1 : 1),
    );
    if (!best || best.gain < least) break;
    matches.delete(best.pattern);
    const excludes = patternMatcher([best.pattern]);
    if (needed.some((id) => excludes(pathAt(id)))) continue;
    const more = new Set([
      ...excluded,
      ...[...reached].filter((id) => urls.urlOf(id) !== start && excludes(pathAt(id))),
    ]);
    const left = graph.reachedWithout(more);
    if (needed.some((id) => reached.has(id) && !left.has(id))) continue;
    exclude.push(best.pattern);
    [excluded, reached] = [more, left];
  }
  return { exclude, saved: all - reached.size };
}
