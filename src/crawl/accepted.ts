// `--force` accepts the loss of the pages in doubt. They stay listed through their grace, and so do the pages behind them.

import type { Page } from '../core/model.ts';
import { Column } from '../store/column.ts';
import type { CrawlContext } from './context.ts';

/** After settling. Accepts the loss of the listed pages to which only accepted ones lead. `starts` are the ids that need no link. */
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
    const { follow, redirect } = judge.exitsOf(visit, judge.judge(urls.urlOf(id), visit.outcome));
    for (const link of follow.concat(redirect ?? [])) open.push(link);
  }
  for (const id of pages.idsWith(null))
    if (!isReached.get(id)) pages.setVerdict(id, { ...(pages.byId(id) as Page).verdict, isAccepted: true });
}
