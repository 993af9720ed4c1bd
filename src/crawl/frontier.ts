import type { Reason } from '../core/model.ts';
import { MAX_REDIRECT_HOPS } from '../core/model.ts';
import { Column } from '../store/column.ts';
import type { QueuedUrl, Urls } from '../store/urls.ts';
import type { Gate } from './gate.ts';
import type { Traps } from './judge/traps/traps.ts';

/** Where a visited URL leads, by id. */
export interface Exits {
  readonly follow: readonly number[];
  readonly nofollow: readonly number[];
  readonly redirect?: number | undefined;
}

export interface Bounds {
  readonly gate: Gate;
  readonly traps: Traps | undefined;
  readonly maxDepth: number | undefined;
  readonly maxPages: number | undefined;
}

/**
 * The states of a URL. Their order matters, since the code compares them. NOFOLLOW has only nofollow links so far.
 * ASIDE is behind too many redirects, or was cut off as part of a trap for now. A later link can still queue either.
 * REFUSED is final.
 */
const [UNMET, NOFOLLOW, ASIDE, NEXT_LEVEL, THIS_LEVEL, REFUSED, TAKEN] = [0, 1, 2, 3, 4, 5, 6];

/**
 * Decides which URL is visited next, breadth first. It holds a few numbers for each URL and no text, and it is never saved:
 * a resumed crawl rebuilds it from the stored visits. Under a limit it finishes each level, in URL order, before the next,
 * so that what is cut does not depend on which answer came first.
 */
export class Frontier {
  queued = 0;
  readonly seeds: number[] = [];
  readonly #urls: Urls;
  readonly #bounds: Bounds;
  readonly #isOrdered: boolean;
  readonly #states = new Column();
  readonly #foundOn = new Column();
  readonly #hops = new Column();
  readonly #redirects = new Column();
  #wave: number[] = [];
  #thisLevel: number[] = [];
  #nextLevel: number[] = [];
  #depth = 0;
  #open = 0;
  #pages = 0;

  constructor(urls: Urls, bounds: Bounds) {
    this.#urls = urls;
    this.#bounds = bounds;
    this.#isOrdered = bounds.maxDepth !== undefined || bounds.maxPages !== undefined;
  }

  /** Adds a starting point. */
  seed(id: number): void {
    // If nothing is queued or being visited, count the depth from this new starting point.
    if (this.queued === 0 && this.#open === 0) this.#depth = 0;
    this.seeds.push(id);
    this.#offer(id, 0, 0, THIS_LEVEL);
  }

  /** Queues a starting point again, although it was already visited. */
  reopen(id: number): void {
    this.#states.set(id, UNMET);
    this.seed(id);
  }

  /**
   * Returns the next URL to visit. Undefined means that there is none until a running visit ends or, if none is
   * running, that the crawl is over.
   */
  take(): QueuedUrl | undefined {
    while (
      this.#pages < (this.#bounds.maxPages ?? Number.POSITIVE_INFINITY) &&
      (this.#wave.length > 0 || this.#nextWave())
    ) {
      const id = this.#wave.pop() as number;
      this.queued--;
      const url = this.#urls.urlOf(id);
      const cut = this.#bounds.gate(url) ? 'forGood' : this.#bounds.traps?.cuts(id, url, this.#foundOn.get(id));
      this.#states.set(id, cut === 'forGood' ? REFUSED : cut ? ASIDE : TAKEN);
      if (cut) continue;
      this.#open++;
      this.#pages++;
      return { id, url };
    }
    return undefined;
  }

  /** Ends the visit that `take` began. */
  finish(id: number, { follow, nofollow, redirect }: Exits, isRedirect: boolean): void {
    this.#open--;
    if (isRedirect) this.#pages--;
    if (redirect !== undefined) {
      this.#redirects.set(id, redirect);
      this.#offer(redirect, this.#foundOn.get(id), this.#hops.get(id) + 1, THIS_LEVEL);
    }
    for (const link of follow) this.#offer(link, id, 0, NEXT_LEVEL);
    for (const link of nofollow) if (this.#states.get(link) === UNMET) this.#states.set(link, NOFOLLOW);
  }

  hasMet(id: number): boolean {
    return this.#states.get(id) !== UNMET;
  }

  wasTaken(id: number): boolean {
    return this.#states.get(id) === TAKEN;
  }

  /** Why a URL that the gate admits was not visited. */
  reasonFor(id: number): Reason {
    const state = this.#states.get(id);
    if (state === NOFOLLOW) return 'nofollow';
    if (state === NEXT_LEVEL && this.#depth === this.#bounds.maxDepth) return 'max-depth';
    return state === NEXT_LEVEL || state === THIS_LEVEL ? 'max-pages' : 'trap';
  }

  #offer(id: number, foundOn: number, hops: number, level: number): void {
    const state = this.#states.get(id);
    if (state === REFUSED) return;
    const isShorter = state <= ASIDE || hops < this.#hops.get(id);
    if (isShorter) this.#hops.set(id, hops);
    if (state === TAKEN) {
      // This URL is now reached in fewer redirects than before, so offer its target again: it may now be within the
      // limit of hops.
      if (isShorter && this.#redirects.get(id)) this.#offer(this.#redirects.get(id), foundOn, hops + 1, THIS_LEVEL);
      return;
    }
    if (hops > MAX_REDIRECT_HOPS) {
      if (state < ASIDE) this.#states.set(id, ASIDE);
      return;
    }
    const chains = this.#bounds.traps?.chains;
    if (
      state <= ASIDE ||
      foundOn === 0 ||
      (chains && chains.lengthAt(foundOn) < chains.lengthAt(this.#foundOn.get(id)))
    )
      this.#foundOn.set(id, foundOn);
    if (state >= level) return;
    if (state <= ASIDE) this.queued++;
    this.#states.set(id, level);
    (level === THIS_LEVEL ? this.#thisLevel : this.#nextLevel).push(id);
  }

  #nextWave(): boolean {
    if (this.#isOrdered && this.#open > 0) return false;
    let wave = this.#thisLevel;
    this.#thisLevel = [];
    if (wave.length === 0 && this.#depth !== this.#bounds.maxDepth && this.#nextLevel.length > 0) {
      wave = this.#nextLevel.filter((id) => this.#states.get(id) === NEXT_LEVEL);
      for (const id of wave) this.#states.set(id, THIS_LEVEL);
      this.#nextLevel = [];
      this.#depth++;
    }
    this.#wave = (this.#isOrdered ? this.#urls.sorted(wave) : wave).reverse();
    return wave.length > 0;
  }
}
