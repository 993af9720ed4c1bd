// Finds the URLs that differ between this run and the previous one. Events and alerts are both made from these.

import type { Page } from '../core/model.ts';
import { type DifferingPair, differingPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { State } from '../store/state.ts';
import { comparePage, type Difference } from './compare.ts';
import type { PreviousRun } from './previous-run.ts';
import { profileOf } from './profile.ts';

export interface PageChange extends DifferingPair, Difference {
  readonly url: string;
  /** Undefined where this run did not meet it. */
  readonly page: Page | undefined;
}

/** Yields nothing if there is no previous run. */
export function* pageChanges({ urls }: State, pages: Pages, previous: PreviousRun): Generator<PageChange> {
  if (!previous.pages) return;
  for (const pair of differingPairs(pages, previous.pages)) {
    const { id, before, after } = pair;
    // Do not report an unlisted URL as new if the previous run recorded only its listed pages, since that run may have
    // met it too.
    if (!previous.isComplete && !before && after?.reason !== null) continue;
    const page = after && pages.byId(id);
    const difference = comparePage(
      before && { ...before, profile: profileOf(previous.visitOf(id)?.outcome) },
      after && { ...after, profile: profileOf(page?.outcome) },
      previous.canCompareText,
    );
    yield { ...pair, ...difference, url: page?.url ?? urls.urlOf(id), page };
  }
}
