// Starts a run in the state, or takes up an unfinished one.
import { Pages } from '../store/pages.ts';
import type { Run, State } from '../store/state.ts';

const RESUME_WITHIN_MS = 36 * 3_600_000;

/** The state's latest attempt, if it can still be resumed. */
export function unfinishedRunIn(state: State): Run | undefined {
  const run = state.get('attempt');
  return run?.status === 'crawling' && Date.now() - run.progressAt < RESUME_WITHIN_MS ? run : undefined;
}

/**
 * Records the planned run as the state's latest attempt. If `unfinished` had the same options, it is resumed and its
 * visits are kept. Otherwise the slot is emptied.
 */
export function beginRun(
  state: State,
  planned: Pick<Run, 'address' | 'root' | 'start' | 'keys' | 'needs'>,
  unfinished: Run | undefined,
): { run: Run; isResumed: boolean } {
  const slot = state.get('published')?.slot === 0 ? 1 : 0;
  const isResumed = unfinished?.keys.resume === planned.keys.resume;
  const asksForAll = isResumed ? unfinished.asksForAll : undefined;
  const run: Run = { ...planned, slot, status: 'crawling', progressAt: Date.now(), asksForAll };
  state.atomically(() => {
    if (isResumed) new Pages(state.db, slot).clear();
    else state.emptySlot(slot);
    state.set('attempt', isResumed ? unfinished : run);
  });
  return { run, isResumed };
}
