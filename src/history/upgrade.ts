// A stored run may have listed kinds of page that today's defaults leave out. The site has not lost those pages, so their
// leaving must not refuse the run or be announced to search engines.

import type { Page, Reason } from '../core/model.ts';
import { redirectTargetOf } from '../core/outcome.ts';
import { lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { Urls } from '../store/urls.ts';
import type { PreviousRun } from './previous-run.ts';

const NEVER_A_FAULT: readonly Reason[] = ['paging', 'attachment', 'variant', 'search', 'trap'];
/**
 * A fault of the site can also turn pages into these. So they are put down to the defaults only if the page's text is
 * unchanged, or it was left out as a twin.
 */
const MAY_BE_A_FAULT: readonly Reason[] = ['sign-in', 'duplicate'];

/** Sets `isByNewDefault` in the verdict of each page that the previous run listed, and that only today's defaults leave out. */
export function markLeftByNewDefaults(pages: Pages, previous: PreviousRun, startUrl: string, urls: Urls): void {
  if (!previous.mayHaveOlderDefaults || !previous.pages) return;
  const unchanged = new Set<number>();
  for (const { id, hasSameWords } of lostPairs(pages, previous.pages))
    if (hasSameWords || !previous.canCompareText) unchanged.add(id);
  for (const reason of [...NEVER_A_FAULT, ...MAY_BE_A_FAULT])
    for (const id of pages.idsWith(reason).filter(previous.wasListed)) {
      const { verdict } = pages.byId(id) as Page;
      if (NEVER_A_FAULT.includes(reason) || verdict.isTwin || unchanged.has(id))
        pages.setVerdict(id, { ...verdict, isByNewDefault: true });
    }

  // The previous run may have reached a page only through `seeds` or `allFiles`, which the user may since have dropped
  // from the config. Such a page never had a link, so it is not counted as having lost one.
  const unlinked = previous.isComplete ? pages.idsWith('unlinked').filter(previous.wasListed) : [];
  const linked = unlinked.length > 0 ? linkedIn(previous, urls.find(startUrl), urls) : undefined;
  for (const id of unlinked) if (!linked?.has(id)) pages.setVerdict(id, { reason: 'unlinked', isByNewDefault: true });
}

/** The ids that links and redirects led to from the start URL. */
function linkedIn(run: PreviousRun, start: number, urls: Urls): Set<number> {
  const reached = new Set([start]);
  for (const id of reached) {
    const { outcome, links } = run.visitOf(id) ?? {};
    const target = outcome && redirectTargetOf(urls.urlOf(id), outcome);
    for (const link of [...(links?.follow ?? []), ...(target ? [urls.find(target)] : [])]) reached.add(link);
  }
  return reached;
}
