// `--force` accepts that the pages in doubt may be lost, so the guard does not count them when their grace ends. The
// pages that only they link to will be lost at the same time, so this file marks those as accepted too.

import type { Page } from '../core/model.ts';
import { Column } from '../store/column.ts';
import type { CrawlContext } from './context.ts';

/**
 * Call it after settling. Marks as accepted each listed page that cannot be reached from `starts` without following the
 * links of an accepted page.
 */
export function acceptPagesBehind(
  { pages, visits, judge, urls, frontier }: CrawlContext,
  starts: readonly number[],
): void {
  const isReached = new Column();
  const open = [...starts];
  for (let id = open.pop(); id !== undefined; id = open.pop()) {
    if (isReached.get(id)) continue;
    isReached.set(id, 1);
    const visit = frontier.wasTaken(id) ? visits.get(id) : undefined;
    if (!visit || visit.grace?.isAccepted) continue;
    for (const target of judge.targetsOf(urls.urlOf(id), visit)) open.push(target);
  }
  for (const id of pages.idsWith(null))
    if (!isReached.get(id)) pages.setVerdict(id, { ...(pages.byId(id) as Page).verdict, isAccepted: true });
}
