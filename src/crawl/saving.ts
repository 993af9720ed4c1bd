// Keeps a crawl resumable.
import { codeOf } from '../core/errors.ts';
import type { Run } from '../store/state.ts';
import type { CrawlContext } from './context.ts';

/**
 * Runs `work`, and commits what it stores a few times a second, together with the time of the last progress. If an
 * outage or too many pages in doubt stop it, the suspect answers are deleted, so that a resumed run requests them
 * again.
 */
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
    // If this attempt stored no more pages than were just deleted, put the time of progress back. Otherwise daily
    // attempts during a long outage would keep ever older answers resumable.
    if (visits.pagesStored <= distrusted.length) saveTime(startedAt);
    throw error;
  }
}
