// `--revisit`: chooses the sample of the known URLs that a run requests.

import { USUAL_NAMES } from '../sources/site-sitemap/find.ts';
import { Column } from '../store/column.ts';
import { listedPairs, lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { UrlHistory, UrlNews, UrlRecord } from '../store/revisits.ts';
import type { Difference } from './compare.ts';
import { comparePage } from './compare.ts';
import type { PreviousRun } from './previous-run.ts';
import { CHOICE, type Choice, type RequestPlan, sortByTurn } from './request-plan.ts';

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

/**
 * Makes a choice for each of the `known` URLs that has none yet, so that `plan.percent` of them all are requested.
 * `redated` are the pages whose date in the site's own sitemap has moved.
 */
export function planSample(plan: RequestPlan, known: Iterable<UrlHistory>, redated: readonly number[]): void {
  const longestWait = Math.floor(200 / plan.percent);
  const [ids, overdue, inDoubt, leads]: [number[], number[], number[], number[]] = [[], [], [], []];
  const listings: UrlHistory[] = [];
  const [waits, chances] = [new Column(), new Column()];
  let [knownCount, askedCount] = [0, 0];
  for (const page of known) {
    const { id, waited, changeRate } = page;
    knownCount++;
    if (plan.choiceFor(id) !== undefined) {
      if (!plan.carries(id)) askedCount++;
      continue;
    }
    ids.push(id);
    plan.choose(id, CHOICE.notSampled);
    waits.set(id, waited);
    chances.set(id, 1000 * Math.max(changeRate, UNSEEN_CHANGE_RATE) * (waited + 1));
    if (page.isInDoubt) inDoubt.push(id);
    else if (waited + 1 >= longestWait) overdue.push(id);
    else if (page.leadRate >= MIN_LEAD_RATE || page.isUnreachable) leads.push(id);
    else if (page.children >= 2) listings.push(page);
  }

  const budget = Math.floor((knownCount * plan.percent) / 100);
  const left = (): number => budget - FIXED_REQUESTS - askedCount;
  const ask = (candidates: readonly number[], most: number, choice: Choice): number => {
    const chosen = candidates.filter((id) => plan.carries(id)).slice(0, Math.max(0, most));
    for (const id of chosen) plan.choose(id, choice);
    askedCount += chosen.length;
    return chosen.length;
  };
  // Always request the pages in doubt. Their grace is counted in requests, so skipping them would make it last longer
  // than two runs.
  ask(inDoubt, inDoubt.length, CHOICE.insisted);
  ask(overdue, overdue.length, CHOICE.inTurn);
  // The site says that these have changed, so they may take the requests that all other choices would get.
  const redatedCount = ask(sortByTurn([...redated], waits), budget - askedCount, CHOICE.likelyNews);
  // About half of the requests go to the pages that have waited longest, so that every page gets its turn.
  const turns = Math.ceil(ids.length / longestWait) - overdue.length;
  ask(sortByTurn(ids, waits), Math.min(turns, Math.max(left(), turns - redatedCount)), CHOICE.inTurn);
  ask(leads, left(), CHOICE.likelyNews);
  const listingIds = listings.sort((a, b) => a.depth - b.depth || b.children - a.children).map(({ id }) => id);
  ask(listingIds, Math.ceil(left() * LISTINGS_SHARE), CHOICE.likelyNews);
  ids.sort((a, b) => chances.get(b) - chances.get(a));
  ask(ids, left(), CHOICE.likelyNews);
}

/**
 * Counts how many of the requested pages were lost, in doubt or changed, from which `trust/sample.ts` estimates the
 * same for the others.
 */
export function sampleOf(plan: RequestPlan, pages: Pages, previous: PreviousRun): Sample {
  const tally = (): SampleTally => ({ pages: 0, lost: 0, inDoubt: 0, changed: 0 });
  const sample = { carried: 0, inTurn: tally(), chosen: tally() };
  const add = (id: number, { listing, isNewlyInDoubt, hasNewContent }: Difference): void => {
    const choice = plan.choiceFor(id);
    if (choice === CHOICE.notSampled && listing === 'kept') sample.carried++;
    if (choice !== CHOICE.inTurn && choice !== CHOICE.likelyNews) return;
    for (const part of choice === CHOICE.inTurn ? [sample.inTurn, sample.chosen] : [sample.chosen]) {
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
