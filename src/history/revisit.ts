// `--revisit`: chooses which of the known URLs a run requests. The others are carried over, which means that they keep
// their visit from the previous run.

import { USUAL_NAMES } from '../sources/site-sitemap/find.ts';
import { Column } from '../store/column.ts';
import { listedPairs, lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { UrlHistory, UrlNews, UrlRecord } from '../store/revisits.ts';
import type { Difference } from './compare.ts';
import { comparePage } from './compare.ts';
import type { PreviousRun } from './previous-run.ts';

/** Counts of pages that the previous run listed. */
export interface SampleTally {
  pages: number;
  lost: number;
  inDoubt: number;
  changed: number;
}

export interface Sample {
  /** How many listed pages were not asked for. */
  readonly carried: number;
  /** The pages that were requested because it was their turn. All pages take turns, so these are a fair sample. */
  readonly inTurn: SampleTally;
  /**
   * The pages of `inTurn`, plus those that were chosen because they are likely to have changed or to have new links.
   */
  readonly chosen: SampleTally;
}

/** How many further requests a run makes for its changed pages, to see whether they differ from themselves. */
export const ASKED_TWICE = { usually: 7, inASample: 3 };

/**
 * The requests that are set aside from the budget of every run: robots.txt, the made-up URL, the start page, the pages
 * that are requested twice, and the search for the site's own sitemap.
 */
const FIXED_REQUESTS = 4 + USUAL_NAMES.length + ASKED_TWICE.inASample;
/**
 * The least rate of change that is assumed for a page, so that one that never changed also gains priority as it waits.
 */
const UNSEEN_CHANGE_RATE = 0.02;
/**
 * A page is requested early while its `leadRate` is at least this. After it links to one new page, that lasts for about
 * ten requests.
 */
const MIN_LEAD_RATE = 0.02;
/**
 * Pages that look like listings, but have not led to a new page lately, may take this share of the requests that are
 * left.
 */
const LISTINGS_SHARE = 0.5;

export interface CarriedOver {
  readonly urls: number;
  /**
   * For the carried-over URL that has waited longest: how many runs it has waited, and when it was last requested. Null
   * when none was carried over.
   */
  readonly oldest: { readonly runs: number; readonly askedAt: string } | null;
}

/**
 * What the run does with a known URL: carries it over, or requests it for one of three reasons. A new URL has 0, and is
 * always requested.
 */
const [CARRIED, IN_TURN, LIKELY_NEWS, INSISTED] = [1, 2, 3, 4];

export class Revisit {
  readonly percent: number;
  readonly #waited = new Column();
  readonly #askedAtSeconds = new Column();
  readonly #choices = new Column();
  #carried = 0;
  #oldest = 0;

  /** `lastRunMs` is the time of the run that `known` comes from. */
  constructor(known: Iterable<UrlHistory>, percent: number, lastRunMs: number) {
    this.percent = percent;
    const longestWait = Math.floor(200 / percent);
    const [ids, overdue, inDoubt, leads]: [number[], number[], number[], number[]] = [[], [], [], []];
    const listings: UrlHistory[] = [];
    const chance = new Column();
    for (const page of known) {
      const { id, waited, changeRate } = page;
      ids.push(id);
      this.#choices.set(id, CARRIED);
      this.#waited.set(id, waited);
      this.#askedAtSeconds.set(id, (page.askedAt ?? lastRunMs) / 1000 - 2 ** 31);
      chance.set(id, 1000 * Math.max(changeRate, UNSEEN_CHANGE_RATE) * (waited + 1));
      if (page.isInDoubt) inDoubt.push(id);
      else if (waited + 1 >= longestWait) overdue.push(id);
      else if (page.leadRate >= MIN_LEAD_RATE || page.isUnreachable) leads.push(id);
      else if (page.children >= 2) listings.push(page);
    }

    let left = Math.floor((ids.length * percent) / 100) - FIXED_REQUESTS;
    const ask = (candidates: readonly number[], most: number, choice: number): void => {
      const chosen = candidates.filter((id) => this.carries(id)).slice(0, Math.max(0, most));
      for (const id of chosen) this.#choices.set(id, choice);
      left -= chosen.length;
    };
    // Always request the pages in doubt. Their grace is counted in requests, so skipping them would make it last longer
    // than two runs.
    ask(inDoubt, inDoubt.length, INSISTED);
    // About half of the requests go to the pages that have waited longest, so that every page gets its turn. Pages of
    // one section have neighbouring ids, so ties are broken by a hash of the id, which makes these pages a fair sample
    // of the site.
    const scattered = (id: number): number => Math.imul(id, 0x9e3779b9);
    ask(overdue, overdue.length, IN_TURN);
    ids.sort((a, b) => this.#waited.get(b) - this.#waited.get(a) || scattered(a) - scattered(b));
    ask(ids, Math.ceil(ids.length / longestWait) - overdue.length, IN_TURN);
    ask(leads, left, LIKELY_NEWS);
    listings.sort((a, b) => a.depth - b.depth || b.children - a.children);
    ask(
      listings.map(({ id }) => id),
      Math.ceil(left * LISTINGS_SHARE),
      LIKELY_NEWS,
    );
    ask(
      ids.sort((a, b) => chance.get(b) - chance.get(a)),
      left,
      LIKELY_NEWS,
    );
  }

  /** For a URL that must be asked for whatever the plan says. */
  insistOn(id: number): void {
    if (this.carries(id)) this.#choices.set(id, INSISTED);
  }

  carries(id: number): boolean {
    return this.#choices.get(id) === CARRIED;
  }

  carriedIds(): number[] {
    return [...this.#choices.idsWith(CARRIED)];
  }

  /**
   * Counts how many of the requested pages were lost, in doubt or changed, from which `trust/sample.ts` estimates the
   * same for the others.
   */
  sampleOf(pages: Pages, previous: PreviousRun): Sample {
    const tally = (): SampleTally => ({ pages: 0, lost: 0, inDoubt: 0, changed: 0 });
    const sample = { carried: 0, inTurn: tally(), chosen: tally() };
    const add = (id: number, { listing, isNewlyInDoubt, hasNewContent }: Difference): void => {
      const choice = this.#choices.get(id);
      if (choice === CARRIED && listing === 'kept') sample.carried++;
      const parts = choice === IN_TURN ? [sample.inTurn, sample.chosen] : choice === LIKELY_NEWS ? [sample.chosen] : [];
      for (const part of parts) {
        part.pages++;
        if (listing === 'removed') part.lost++;
        if (isNewlyInDoubt) part.inDoubt++;
        if (hasNewContent) part.changed++;
      }
    };
    for (const { id, before, after } of listedPairs(pages, previous.pages))
      if (before) add(id, comparePage(before, after, previous.canCompareText));
    for (const { id, before } of lostPairs(pages, previous.pages)) add(id, comparePage(before, undefined));
    return sample;
  }

  /** Called once for each URL that was carried over. */
  noteCarried(id: number): void {
    if (this.#carried++ === 0 || this.#waited.get(id) > this.#waited.get(this.#oldest)) this.#oldest = id;
  }

  summary(): CarriedOver {
    const askedAt = new Date((this.#askedAtSeconds.get(this.#oldest) + 2 ** 31) * 1000).toISOString();
    return {
      urls: this.#carried,
      oldest: this.#carried > 0 ? { runs: this.#waited.get(this.#oldest) + 1, askedAt } : null,
    };
  }
}

/**
 * Returns a URL's record after one more run. Both rates are moving averages. The latest visit weighs a half in
 * `changeRate`, but only a fifth in `leadRate`, because links to new pages are rarer and should be remembered for
 * longer.
 */
export function nextRecord(record: UrlRecord, news: UrlNews, runMs: number, lastRunMs: number): UrlRecord {
  if (news.isCarried) return { ...record, waited: record.waited + 1, askedAt: record.askedAt ?? lastRunMs };
  return {
    waited: 0,
    askedAt: runMs,
    changeRate: record.changeRate / 2 + Number(news.hasChanged) / 2,
    leadRate: record.leadRate * 0.8 + Number(news.ledToNewPage) * 0.2,
  };
}
