// Each URL about which a run differs from the run before. Events and alerts are both drawn from these.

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

/** There are none in a first run. */
export function* pageChanges({ urls }: State, pages: Pages, previous: PreviousRun): Generator<PageChange> {
  if (!previous.pages) return;
  for (const pair of differingPairs(pages, previous.pages)) {
    const { id, before, after } = pair;
    // A run that recorded only its listed pages may well have met this URL too.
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
