// Puts the runs that published nothing into the history, so that they are not taken for quiet ones.

import { errorJsonOf } from '../core/errors.ts';
import type { LostGroup, Page } from '../core/model.ts';
import type { Pages } from '../store/pages.ts';
import { addRefusedRun } from '../store/refused-runs.ts';
import { State } from '../store/state.ts';
import type { PreviousRun } from './previous-run.ts';

/** Never fails: the run's own error is the one to report, and may be that the state cannot be written. */
export async function recordRefusedRun(
  statePath: string,
  site: string,
  error: unknown,
  losses: readonly LostGroup[],
): Promise<void> {
  await State.use(statePath, 'write', (state) => {
    const job = state.get('job');
    if (job?.kind !== 'crawl' || job.site !== site) return;
    const afterRun = state.get('published')?.serial ?? 0;
    addRefusedRun(state.db, { at: new Date().toISOString(), afterRun, ...errorJsonOf(error), losses });
  }).catch(() => {});
}

/** The pages of the previous run that this one does not list or has in doubt, the largest group first. */
export function lostGroupsOf(pages: Pages, previous: PreviousRun): LostGroup[] {
  const groups = new Map<string, LostGroup>();
  for (const id of previous.listedIds()) {
    const page = pages.byId(id);
    if (page?.listed && !page.verdict.failedRuns) continue;
    const [reason, status] = [lostAs(page), page?.verdict.failure?.status ?? 0];
    const key = `${reason} ${status}`;
    groups.set(key, { reason, status: status >= 400 ? status : null, count: (groups.get(key)?.count ?? 0) + 1 });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}

function lostAs(page: Page | undefined): LostGroup['reason'] {
  if (!page) return 'not-found';
  return page.reason ?? (page.verdict.isReplaced ? 'replaced' : 'unreachable');
}
