// Each URL about which a run differs from the run before. Events and alerts are both drawn from these.

import type { Page } from '../core/model.ts';
import { runOfDatedPages } from '../store/dated-pages.ts';
import { type DifferingPair, differingPairs } from '../store/page-pairs.ts';
import { Pages } from '../store/pages.ts';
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
export function* pageChanges({ db, urls }: State, pages: Pages, previous: PreviousRun): Generator<PageChange> {
  const { baseline, fingerprints, knowsLinks } = previous;
  if (!baseline) return;
  const earlier =
    baseline instanceof Pages
      ? baseline
      : runOfDatedPages(
          db,
          urls,
          Array.from(baseline.each(), (url) => ({ url })),
        );
  for (const pair of differingPairs(pages, earlier)) {
    const { id, before, after } = pair;
    const page = after && pages.byId(id);
    const difference = comparePage(
      before && { ...before, profile: knowsLinks ? profileOf(previous.visitOf(id)?.outcome) : undefined },
      after && { ...after, profile: profileOf(page?.outcome) },
      fingerprints,
    );
    yield { ...pair, ...difference, url: page?.url ?? urls.urlOf(id), page };
  }
}
