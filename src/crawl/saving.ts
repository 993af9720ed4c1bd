import { codeOf } from '../errors.ts';
import type { CrawlContext } from './setup.ts';

/** Commits what `work` stores a few times a second, with the time of the last progress, so that the run can be resumed. */
export async function savingProgress<T>(
  { state, run, visits, outages, call }: CrawlContext,
  work: () => Promise<T>,
): Promise<T> {
  const atStart = state.get('attempt');
  let savedAt = 0;
  const beforeCommit = (): void => {
    const { progressAt } = visits;
    if (progressAt > savedAt) state.set('attempt', { ...run, progressAt });
    savedAt = progressAt;
  };
  try {
    return await state.batched(work, { beforeCommit, onError: call.abort });
  } catch (error) {
    const doubtful = codeOf(error) === 'outage' ? outages?.doubtful() : undefined;
    if (doubtful) state.atomically(() => visits.forget(doubtful.ids));
    // Runs that only repeat an outage must not keep an old crawl resumable.
    if (doubtful?.isAll) state.set('attempt', atStart);
    throw error;
  }
}
