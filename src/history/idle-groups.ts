// Finds the URLs that a run has seen to be of no use to the sitemap, such as the edit form of each page of a wiki. The
// next run requests only a few of them.

import { append } from '../core/append.ts';
import { Column } from '../store/column.ts';
import type { Pages } from '../store/pages.ts';
import { linkedListedIdsOf, type QueryUrl, queryUrlsOf, startingPointsOf } from '../store/revisits.ts';
import type { Urls } from '../store/urls.ts';
import { firstPagesOf } from '../url/paging.ts';
import { parameterNameOf, splitQuery } from '../url/shape.ts';
import { CHOICE, type RequestPlan, sortByTurn } from './request-plan.ts';

const FEWEST_IN_A_GROUP = 10;
/** A run requests this percentage of each idle group. */
const PERCENT_IN_TURN = 10;

/** A run that has its verdicts. */
export interface SettledRun {
  readonly pages: Pages;
  readonly urls: Pick<Urls, 'find'>;
  /** The ids of the URLs that a URL links or redirects to. */
  targetsOf(id: number): readonly number[];
}

/**
 * Returns the ids in each idle group. A group is the URLs whose queries have the same parameter names. It is idle if it is
 * large, none of it is listed, and the listed pages can be reached without it.
 */
export function idleGroupsOf(run: SettledRun): number[][] {
  const groups = new Map<string, number[]>();
  const withListedUrl = new Set<string>();
  const neverIdle = new Set<number>();
  for (const page of queryUrlsOf(run.pages)) {
    if (!page.isListed && isPlainLaterPage(page, run)) continue;
    const names = [...new Set(splitQuery(page.url).pairs.map(parameterNameOf))].sort().join('&');
    if (page.isListed) withListedUrl.add(names);
    else append(groups, names, page.id);
    if (page.hasFailed || page.isStartingPoint) neverIdle.add(page.id);
  }
  const unlisted = [...groups].flatMap(([names, ids]) =>
    ids.length >= FEWEST_IN_A_GROUP && !withListedUrl.has(names) ? [ids] : [],
  );
  return withoutNeededGroups(unlisted, run).map((ids) => ids.filter((id) => !neverIdle.has(id)));
}

/**
 * Whether a URL is a later page of a listing, with no order or filter. New items push old ones onto such pages, so their
 * links change all the time. Any other parameter is taken for an order or a filter unless the first page is listed with it.
 */
function isPlainLaterPage({ url, status }: QueryUrl, { pages, urls }: SettledRun): boolean {
  // In WordPress, `?p=7` is no page number, but a short link that redirects to a post.
  if (status !== 200) return false;
  return firstPagesOf(url).some((first) => !first.includes('?') || pages.isListed(urls.find(first)));
}

/**
 * Follows the run's links without entering any of the groups. Where that misses a listed page, the groups on the path by
 * which the run found it are needed. The groups that are left can all be done without at the same time.
 */
function withoutNeededGroups(groups: readonly number[][], { pages, targetsOf }: SettledRun): number[][] {
  if (groups.length === 0) return [];
  /** For each URL, the place of its group in `groups`, counted from 1. The URLs outside them have 0, and are always needed. */
  const groupOf = new Column();
  for (const [i, ids] of groups.entries()) for (const id of ids) groupOf.set(id, i + 1);
  const needed = new Set([0]);
  const [MET, ENTERED] = [1, 2];
  const states = new Column();

  function follow(ids: number[]): void {
    for (let id = ids.pop(); id !== undefined; id = ids.pop()) {
      if (states.get(id) === ENTERED) continue;
      states.set(id, needed.has(groupOf.get(id)) ? ENTERED : MET);
      if (states.get(id) === ENTERED) for (const target of targetsOf(id)) if (!states.get(target)) ids.push(target);
    }
  }

  follow(startingPointsOf(pages));
  for (const listed of linkedListedIdsOf(pages))
    for (let id: number | undefined = listed; id && states.get(listed) !== ENTERED; id = pages.referrerOf(id)) {
      const group = groupOf.get(id);
      if (needed.has(group)) continue;
      needed.add(group);
      follow((groups[group - 1] as number[]).filter((member) => states.get(member) === MET));
    }
  return groups.filter((_, i) => !needed.has(i + 1));
}

/** Plans to carry over the URLs of the idle groups, but for those whose turn it is. */
export function planIdleGroups(plan: RequestPlan, waited: Column): void {
  const turns = 100 / Math.min(PERCENT_IN_TURN, plan.percent);
  for (const ids of plan.idleGroups)
    for (const [place, id] of sortByTurn(ids, waited).entries()) {
      const isDue = place < ids.length / turns || waited.get(id) + 1 >= turns;
      plan.choose(id, isDue ? CHOICE.insisted : CHOICE.idle);
    }
}
