// Releases before 0.3 listed more kinds of page. Their leaving is no loss of the site's, so it must not refuse the run or be
// announced to search engines.

import type { Page, Reason } from '../model.ts';
import { lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { PreviousRun } from './previous-run.ts';

const NEVER_A_FAULT: readonly Reason[] = ['paging', 'attachment', 'variant', 'search', 'trap'];
/** A broken site turns its pages into these too, so they count only for a page that still has its words, or is a twin. */
const MAY_BE_A_FAULT: readonly Reason[] = ['sign-in', 'duplicate'];

/** Sets `isByNewDefault` in the verdict of each page that the previous run listed, and that only today's defaults leave out. */
export function markLeftByNewDefaults(pages: Pages, previous: PreviousRun): void {
  if (!previous.mayHaveOlderDefaults || !previous.baseline) return;
  const unchanged = new Set<number>();
  for (const { id, hasSameWords } of lostPairs(pages, previous.pages)) if (hasSameWords) unchanged.add(id);
  for (const reason of [...NEVER_A_FAULT, ...MAY_BE_A_FAULT])
    for (const id of pages.idsWith(reason).filter(previous.wasListed)) {
      const { verdict } = pages.byId(id) as Page;
      if (NEVER_A_FAULT.includes(reason) || verdict.isTwin || unchanged.has(id))
        pages.setVerdict(id, { ...verdict, isByNewDefault: true });
    }
}
