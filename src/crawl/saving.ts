// Keeps a crawl resumable.
import { codeOf } from '../core/errors.ts';
import type { Run } from '../store/state.ts';
import type { CrawlContext } from './context.ts';

/** Commits what `work` stores a few times a second, with the time of the last progress. */
export async function savingProgress<T>(context: CrawlContext, work: () => Promise<T>): Promise<T> {
  const { state, visits, outages, doubts, call } = context;
  const { progressAt: startedAt } = state.get('attempt') as Run;
  const saveTime = (progressAt: number): void => state.set('attempt', { ...(state.get('attempt') as Run), progressAt });
  let savedAt = 0;
  const beforeCommit = (): void => {
    if (visits.progressAt > savedAt) saveTime(visits.progressAt);
    savedAt = visits.progressAt;
  };
  try {
    return await state.batched(work, { beforeCommit, onError: call.abort });
  } catch (error) {
    if (codeOf(error) !== 'outage' && codeOf(error) !== 'too-few-pages') throw error;
    const distrusted = [...new Set([...outages.recentNews(), ...doubts.changed])];
    state.atomically(() => visits.forget(distrusted));
    // Runs that only repeat an outage must not keep an old crawl resumable.
    if (visits.pagesStored <= distrusted.length) saveTime(startedAt);
    throw error;
  }
}
