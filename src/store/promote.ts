import { messageOf } from '../errors.ts';
import type { ChangeCounts, Warn } from '../model.ts';
import { recordDiff } from './diff.ts';
import { pileUpChanges } from './outbox.ts';
import { Pages } from './pages.ts';
import { keepsHistory, recordHistory } from './revisits.ts';
import type { PublishedRun, Run, State } from './state.ts';
import type { UrlList } from './url-list.ts';
import type { Urls } from './urls.ts';

/** Makes this run the published one, and forgets the one before. */
export function promote(
  {
    state,
    run,
    pages,
    urls,
    settings,
  }: { state: State; run: Run; pages: Pages; urls: Urls; settings: { revisit?: number | undefined } },
  baseline: Pages | UrlList | undefined,
  facts: Pick<PublishedRun, 'listed' | 'sitemaps' | 'stamps' | 'datesStamps'>,
): ChangeCounts | null {
  return state.atomically(() => {
    const last = state.get('published');
    const serial = (last?.serial ?? 0) + 1;
    const changes = recordDiff(pages, baseline);
    pileUpChanges(state.db, serial);
    if (settings.revisit !== undefined || keepsHistory(state.db))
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
    urls.prune();
    return baseline ? changes : null;
  });
}

/** For a run whose files are in place. An error would say that they are as they were, so a state that fails only warns. */
export function promoteOrWarn(
  ...[parts, baseline, facts, warn]: [...Parameters<typeof promote>, Warn]
): ChangeCounts | null {
  try {
    return promote(parts, baseline, facts);
  } catch (error) {
    warn(
      'state-not-saved',
      `The sitemap is published, but the state still has the run before, so the next run reports this one's changes. ${messageOf(parts.state.explain(error))}`,
    );
    return null;
  }
}
