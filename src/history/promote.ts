import type { ChangeCounts } from '../model.ts';
import { recordDiff } from '../store/diff.ts';
import { pileUpChanges } from '../store/outbox.ts';
import { Pages } from '../store/pages.ts';
import { keepsHistory, recordHistory } from '../store/revisits.ts';
import type { PublishedRun, Run, State } from '../store/state.ts';
import type { PreviousRun } from './previous-run.ts';

/** Makes this run the published one, and forgets the one before. */
export function promote(
  state: State,
  { run, pages }: { readonly run: Run; readonly pages: Pages },
  { baseline }: PreviousRun,
  usesRevisit: boolean,
  facts: Pick<PublishedRun, 'listed' | 'sitemaps' | 'stamps' | 'datesStamps'>,
): ChangeCounts | null {
  return state.atomically(() => {
    const last = state.get('published');
    const serial = (last?.serial ?? 0) + 1;
    const changes = recordDiff(pages, baseline);
    pileUpChanges(state.db, serial);
    if (usesRevisit || keepsHistory(state.db))
      recordHistory(pages, last && new Pages(state.db, last.slot), run.progressAt, last?.progressAt ?? run.progressAt);
    const changedSerial = changes.added + changes.changed + changes.removed > 0 ? serial : (last?.changedSerial ?? 0);
    state.set('published', {
      ...run,
      ...facts,
      status: 'settled',
      serial,
      changedSerial,
      hadBaseline: baseline !== undefined,
    });
    state.set('attempt', undefined);
    if (last) state.emptySlot(last.slot);
    state.urls.prune();
    return baseline ? changes : null;
  });
}
