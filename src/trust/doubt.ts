// Keeps track of the listed pages that are in doubt: those that fail, and those that are "replaced", which means that
// many of them now give the same page or redirect, such as a sign-in page.

import type { Outcome } from '../core/outcome.ts';
import { redirectTargetOf } from '../core/outcome.ts';
import { describeAnswer } from '../core/verdict-text.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import type { QueuedUrl, Urls } from '../store/urls.ts';
import type { Grace, StoredVisit } from '../store/visits.ts';
import { hasGraceLeft } from './grace.ts';
import {
  type AnswerSource,
  FEWEST_ALIKE,
  type FinalAnswer,
  isPageAt,
  mayBeReplaced,
  type Sameness,
} from './sameness.ts';

/**
 * How many readable pages that were not listed before are remembered. With this many, the site is taken to answer well.
 */
const OTHER_PAGES_KEPT = 50;
/** How many of the pages in doubt are requested again, to see whether their fault has passed. */
const PAGES_ASKED_AGAIN = 3;

export class Doubts {
  /** In this walk: the listed pages that are in their grace. */
  readonly inGrace = new Set<number>();
  readonly #previous: PreviousRun;
  readonly #urls: Urls;
  readonly #source: AnswerSource;
  readonly #sameness: Sameness;
  /**
   * In this walk: `#changed` has the listed pages that may have been replaced, and `#others` the first readable pages
   * that were not listed before.
   */
  readonly #changed = new Set<number>();
  readonly #others: string[] = [];
  /** The pages that were found to be replaced, each with a hash of the thing that it became. */
  readonly #replaced = new Map<number, { thing: number; doubt: Omit<Grace, 'runs'> }>();
  /**
   * The pages that were already known to be replaced when this walk began. If the walk did not put one in its grace, no
   * link reached it, so `findReplaced` skips it.
   */
  #knownBefore = new Set<number>();
  #newlyInGrace = 0;
  #hasPageAsBefore = false;

  constructor(previous: PreviousRun, urls: Urls, sameness: Sameness) {
    this.#previous = previous;
    this.#urls = urls;
    this.#source = sameness.source;
    this.#sameness = sameness;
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

  /**
   * Call it for each page that was requested. `listedAs` is the page's outcome in the previous run, if that run listed
   * it.
   */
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
   * Looks for groups of ten or more listed pages that are still linked and have become one thing. Returns the members that can
   * start or continue their grace. Under `--revisit`, a smaller group counts, in proportion to the sample.
   */
  async findReplaced(isLinked: (id: number) => boolean, percentAsked: number): Promise<number[]> {
    const fewest = Math.max(2, Math.ceil((FEWEST_ALIKE * percentAsked) / 100));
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

  /** Requests a few of these pages in doubt again. Resolves to whether one of them now gives a page of its own. */
  async hasAnyRecovered(ids: readonly number[]): Promise<boolean> {
    const step = Math.ceil(ids.length / PAGES_ASKED_AGAIN);
    for (const id of ids.filter((_, i) => i % step === 0)) {
      const url = this.#urls.urlOf(id);
      const [earlier, now] = [this.#source.stored(url) as Outcome, await this.#source.askAgain(url)];
      const textOf = (outcome: Outcome): number => this.#sameness.marksOf(url, outcome)[1];
      if (isPageAt(url, now) && (this.inGrace.has(id) || textOf(earlier) !== textOf(now))) return true;
    }
    return false;
  }

  /** Forgets that these pages were replaced, so that their next answers are judged afresh. */
  forget(ids: Iterable<number>): void {
    for (const id of ids) this.#replaced.delete(id);
  }

  /**
   * If no page of the site answers well, returns the id of a listed page to name as an example. Otherwise undefined.
   */
  async badPageIfAllAre(): Promise<number | undefined> {
    if (this.#hasPageAsBefore || this.#others.length === OTHER_PAGES_KEPT) return undefined;
    const groups = [...(await this.#groups(2)).values()];
    const endOf = (id: number): string => this.#answerTo(id).end;
    const isOwnEnd = (id: number): boolean => endOf(id) === this.#urls.urlOf(id);
    const sameWords = new Set(groups.flat().filter(isOwnEnd));
    const targets = new Set(groups.flat().map(endOf));
    const isNoPage = (id: number): boolean => this.#source.stored(this.#urls.urlOf(id))?.kind === 'not-html';
    const answersWell =
      this.#others.some((url) => !targets.has(url)) ||
      [...this.#changed].some((id) => isOwnEnd(id) && !sameWords.has(id) && !isNoPage(id));
    return answersWell ? undefined : [...this.inGrace, ...groups.flat(), ...[...this.#changed].filter(isNoPage)][0];
  }

  /**
   * Groups the changed pages by a hash of what they now give, and returns the groups with at least `fewest` members.
   */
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

    await this.#sameness.findRequestIds(this.#changedAnswers(), fewest);
    for (const id of this.#changed) {
      const answer = this.#answerTo(id);
      add(this.#replaced.get(this.#urls.find(answer.end))?.thing ?? this.#sameness.keyOf(answer), id);
    }
    for (const [thing, members] of groups) {
      // If one member serves this page itself and the others redirect to it, that member was not replaced, so take it
      // out of the group.
      const showing = members.filter((id) => this.#answerTo(id).status === 0 && !this.doubtAbout(id)?.target);
      const ids =
        showing.length === 1 && this.#changed.has(showing[0] as number)
          ? members.filter((id) => id !== showing[0])
          : members;
      if (ids.length < fewest || this.#wereAlreadySame(ids)) groups.delete(thing);
      else groups.set(thing, ids);
    }
    return groups;
  }

  #answerTo(id: number): FinalAnswer {
    return this.#sameness.answerTo(this.#urls.urlOf(id));
  }

  *#changedAnswers(): Generator<FinalAnswer> {
    for (const id of this.#changed) yield this.#answerTo(id);
  }

  /**
   * Whether these pages already had the same text as each other in the previous run, as those of a gallery may. An edit
   * of the template then changes them all alike, without replacing them.
   */
  #wereAlreadySame(ids: readonly number[]): boolean {
    const oldWords = (id: number): string | undefined => this.#previous.visitOf(id)?.outcome.content?.fingerprint;
    const first = oldWords(ids[0] as number);
    return ids.every((id) => oldWords(id) === first && this.#source.stored(this.#urls.urlOf(id))?.kind === 'page');
  }

  /** A page in doubt keeps its old links, so the members of its group that it led to count as linked too. */
  #withLinksFrom(linked: readonly number[], members: Set<number>): Set<number> {
    if (linked.some((id) => this.#previous.visitOf(id)?.hasUnknownLinks)) return members;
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
