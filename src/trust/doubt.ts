// Keeps track of the listed pages that a run has in doubt: those that fail, and those that became one and the same thing.

import { crc32 } from 'node:zlib';
import type { Outcome } from '../core/outcome.ts';
import { redirectTargetOf } from '../core/outcome.ts';
import { describeAnswer } from '../core/verdict-text.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import type { QueuedUrl, Urls } from '../store/urls.ts';
import type { Grace, StoredVisit } from '../store/visits.ts';
import { hasGraceLeft } from './grace.ts';
import type { AnswerSource } from './sameness.ts';
import { mayBeReplaced, Sameness } from './sameness.ts';

/** Fewer pages that become one thing are believed at once. */
const MIN_PAGES_REPLACED = 10;
/** A run that has read this many pages beside the listed ones has some that answer well. */
const OTHER_PAGES_KEPT = 50;

export class Doubts {
  /** In this walk: the listed pages that are in their grace. */
  readonly inGrace = new Set<number>();
  readonly #previous: PreviousRun;
  readonly #urls: Urls;
  readonly #source: AnswerSource;
  readonly #sameness: Sameness;
  /** In this walk: the listed pages that redirect or have other words, and the first pages that were not listed. */
  readonly #changed = new Set<number>();
  readonly #others: string[] = [];
  /** The pages that were found to be replaced, each with a hash of the thing that it became. */
  readonly #replaced = new Map<number, { thing: number; doubt: Omit<Grace, 'runs'> }>();
  /** The replaced pages that were known when this walk began. If the walk gave one no grace, it is not linked. */
  #knownBefore = new Set<number>();
  #newlyInGrace = 0;
  #hasPageAsBefore = false;

  constructor(previous: PreviousRun, urls: Urls, source: AnswerSource) {
    this.#previous = previous;
    this.#urls = urls;
    this.#source = source;
    this.#sameness = new Sameness(source);
  }

  /** How many pages are newly in doubt for certain, and how many more may be. */
  get counts(): { certain: number; possible: number } {
    return { certain: this.#newlyInGrace, possible: this.#changed.size };
  }

  get changed(): ReadonlySet<number> {
    return this.#changed;
  }

  startWalk(): void {
    for (const ids of [this.inGrace, this.#changed]) ids.clear();
    this.#others.length = 0;
    this.#knownBefore = new Set(this.#replaced.keys());
    this.#newlyInGrace = 0;
    this.#hasPageAsBefore = false;
  }

  /** Takes each page that was requested. `listedAs` is what it gave when the previous run listed it. */
  note(
    { id, url }: QueuedUrl,
    { outcome, grace }: StoredVisit,
    listedAs: Outcome | undefined,
    isLinked: boolean,
  ): void {
    if (grace) {
      if (listedAs) this.inGrace.add(id);
      if (listedAs && isLinked && grace.runs === 1) this.#newlyInGrace++;
    } else if (listedAs && mayBeReplaced(url, outcome, listedAs)) this.#changed.add(id);
    else if (outcome.content && listedAs) this.#hasPageAsBefore = true;
    else if (outcome.content && this.#others.length < OTHER_PAGES_KEPT) this.#others.push(url);
  }

  /** Why a page is in doubt, if `findReplaced` has found it to be replaced. */
  doubtAbout(id: number): Omit<Grace, 'runs'> | undefined {
    return this.#replaced.get(id)?.doubt;
  }

  /**
   * Looks for listed pages that are still linked, and are one of ten or more that became one thing. Returns those that are
   * not in their grace yet and can be. Under `--revisit`, fewer pages of the sample stand for as many.
   */
  async findReplaced(isLinked: (id: number) => boolean, percentAsked: number): Promise<number[]> {
    const fewest = Math.max(2, Math.ceil((MIN_PAGES_REPLACED * percentAsked) / 100));
    const found: number[] = [];
    for (const [thing, ids] of await this.#groups(fewest)) {
      const linked = this.#withLinksFrom(ids.filter(isLinked), new Set(ids));
      for (const id of linked.size >= fewest ? linked : []) {
        if (this.inGrace.has(id) || this.#knownBefore.has(id) || !hasGraceLeft(this.#previous.visitOf(id))) continue;
        const url = this.#urls.urlOf(id);
        this.#replaced.set(id, { thing, doubt: doubtOf(url, this.#source.stored(url) as Outcome) });
        found.push(id);
      }
    }
    return found;
  }

  /** The answers of these pages are forgotten, and will be judged afresh. */
  forget(ids: Iterable<number>): void {
    for (const id of ids) this.#replaced.delete(id);
  }

  /** A listed page that answers badly, if no page at all answers well. */
  async badPageIfAllAre(): Promise<number | undefined> {
    if (this.#hasPageAsBefore || this.#others.length === OTHER_PAGES_KEPT) return undefined;
    const groups = [...(await this.#groups(2)).values()];
    const endOf = (id: number): string => this.#sameness.thingAt(this.#urls.urlOf(id)).end;
    const isOwnEnd = (id: number): boolean => endOf(id) === this.#urls.urlOf(id);
    // A listed page that others merely redirect to still shows words of its own.
    const sameWords = new Set(groups.map((ids) => ids.filter(isOwnEnd)).flatMap((ids) => (ids.length > 1 ? ids : [])));
    const targets = new Set(groups.flat().map(endOf));
    const isNoPage = (id: number): boolean => this.#source.stored(this.#urls.urlOf(id))?.kind === 'not-html';
    const answersWell =
      this.#others.some((url) => !targets.has(url)) ||
      [...this.#changed].some((id) => isOwnEnd(id) && !sameWords.has(id) && !isNoPage(id));
    return answersWell ? undefined : [...this.inGrace, ...groups.flat(), ...[...this.#changed].filter(isNoPage)][0];
  }

  /** The changed pages by the thing that they became, where `fewest` or more share one. */
  async #groups(fewest: number): Promise<Map<number, number[]>> {
    const groups = new Map<number, number[]>();
    // After a change of template, nearly every page is alone in its group, and an array for each would be a waste.
    const firsts = new Map<number, number>();
    const add = (thing: number, id: number): void => {
      const first = firsts.get(thing);
      if (first === undefined) firsts.set(thing, id);
      else if (!groups.get(thing)?.push(id)) groups.set(thing, [first, id]);
    };
    for (const [id, { thing }] of this.#replaced) if (this.inGrace.has(id)) add(thing, id);
    if (this.#changed.size < fewest && firsts.size === 0) return groups;

    const urls = this.#urls;
    const changed = [...this.#changed];
    await this.#sameness.findRequestIds(
      (function* () {
        for (const id of changed) yield urls.urlOf(id);
      })(),
      fewest,
    );
    for (const id of changed) {
      const { key, end } = this.#sameness.thingAt(urls.urlOf(id));
      add(this.#replaced.get(urls.find(end))?.thing ?? crc32(key), id);
    }
    for (const [thing, ids] of groups) if (ids.length < fewest || this.#wereAlreadySame(ids)) groups.delete(thing);
    return groups;
  }

  /** The pages of a gallery may share their words before and after an edit of the template. */
  #wereAlreadySame(ids: readonly number[]): boolean {
    const oldWords = (id: number): string | undefined => this.#previous.visitOf(id)?.outcome.content?.fingerprint;
    const first = oldWords(ids[0] as number);
    return ids.every((id) => oldWords(id) === first && this.#source.stored(this.#urls.urlOf(id))?.kind === 'page');
  }

  /** A page in doubt keeps its old links, so the members of its group that it led to count as linked too. */
  #withLinksFrom(linked: readonly number[], members: Set<number>): Set<number> {
    if (linked.length > 0 && !this.#previous.knowsLinks) return members;
    const reached = new Set(linked);
    for (const id of reached)
      for (const link of this.#previous.visitOf(id)?.links.follow ?? []) if (members.has(link)) reached.add(link);
    return reached;
  }
}

function doubtOf(url: string, outcome: Outcome): Omit<Grace, 'runs'> {
  const target = redirectTargetOf(url, outcome);
  return {
    status: outcome.status,
    isReplaced: true,
    target,
    detail: `it and many others ${describeAnswer(url, outcome)}`,
  };
}
