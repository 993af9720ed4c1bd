// `--revisit`: chooses which known URLs a run asks for. It carries the others over as they were.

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
  /** The part that goes round all pages. */
  readonly inTurn: SampleTally;
  /** That part, and the pages that were chosen because they are likely to have news. */
  readonly chosen: SampleTally;
}

/** How many changed pages are requested again, to see whether they differ from themselves. */
export const ASKED_TWICE = { usually: 7, inASample: 2 };

/** robots.txt, the made-up URL, the start page, one page that is asked for twice, and the search for the site's own sitemap. */
const FIXED_REQUESTS = 4 + USUAL_NAMES.length + ASKED_TWICE.inASample;
/** The rate of change that a page is given although none was seen. */
const UNSEEN_CHANGE_RATE = 0.02;
/** A page that has led to a new page is watched for about ten runs. */
const MIN_LEAD_RATE = 0.02;
/** Pages that only look like listings may take this share of the requests that are free. */
const LISTINGS_SHARE = 0.5;

export interface CarriedOver {
  readonly urls: number;
  /** The longest that one of them has waited: in runs, and since when. Null when none was carried over. */
  readonly oldest: { readonly runs: number; readonly askedAt: string } | null;
}

/** Why a known URL is asked for, or that it is not. A URL that is not known has 0, and is always asked for. */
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
    // A page's grace lasts two runs only if each run asks for it.
    ask(inDoubt, inDoubt.length, INSISTED);
    // About half of the requests go round all pages, the longest waiting first, so that none becomes overdue. Neighbours have
    // neighbouring ids, so ties are scattered to make that round a fair sample of the site.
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

  /** What the pages that were asked for say about those that were not. */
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

/** A URL's record after one more run. Each visit counts half for the rate of change, and a fifth for that of new pages, which are rarer. */
export function nextRecord(record: UrlRecord, news: UrlNews, runMs: number, lastRunMs: number): UrlRecord {
  if (news.isCarried) return { ...record, waited: record.waited + 1, askedAt: record.askedAt ?? lastRunMs };
  return {
    waited: 0,
    askedAt: runMs,
    changeRate: record.changeRate / 2 + Number(news.hasChanged) / 2,
    leadRate: record.leadRate * 0.8 + Number(news.ledToNewPage) * 0.2,
  };
}
