// How a rule is run against the last published run.

import type { Page } from '../core/model.ts';
import { isMinorKind } from '../core/outcome.ts';
import type { PageChange } from '../history/changes.ts';
import { comparePage, type ProfileDifference } from '../history/compare.ts';
import { profileOf } from '../history/profile.ts';
import type { Harm } from '../store/alerts.ts';
import type { StoredRobots } from '../store/state.ts';
import type { Audited } from './audited.ts';
import type { Fate } from './moves.ts';
import type { RuleText } from './report.ts';

/** A run that is about to be published. */
export interface Watched extends Pick<Audited, 'site' | 'pages' | 'robots' | 'engine'> {
  readonly readsRobots: boolean;
  /** Undefined where no earlier run is known to have read one. */
  readonly robotsBefore: StoredRobots | undefined;
  /** True for every page of a first run. */
  wasListed(url: string): boolean;
  pageAt(url: string): Page | undefined;
  /** It is a starting point, or a page that this run read links to it. */
  isLinked(page: Page): boolean;
  fateOf(page: Page): Fate;
}

type Found = Pick<Harm, 'cause' | 'status' | 'before'>;

export interface Watch {
  /** What happened, in words for someone who knows none of the terms. */
  readonly headline: string;
  /** Called for each page that the last run listed, and that differs now. */
  ofPage?(change: PageChange & { readonly page: Page }, run: Watched): Found | undefined;
  /** For harm that no change of a page shows. */
  ofSite?(run: Watched): Iterable<Found & { readonly url: string }>;
  /** Called once for a run, and returns the test for each URL that the rule has fired for. */
  curedIn(run: Watched): (harm: Harm) => boolean;
}

export interface AlertRule extends Pick<RuleText, 'name' | 'severity' | 'matters'> {
  readonly watch: Watch;
}

/** The page is listed again and out of doubt, or has moved to one that is. */
export function isWellAgain(run: Watched): (harm: Harm) => boolean {
  return ({ url }) => {
    const page = run.pageAt(url);
    const end = page && run.fateOf(page);
    return (
      end?.fate === 'kept' &&
      (end.page?.listed === true || isMinorKind(end.page?.reason ?? null)) &&
      !end.page?.verdict.failedRuns
    );
  };
}

/** Watches the pages that are still listed for something that they had. `lossIn` names what is gone. */
export function watchForLoss(headline: string, lossIn: (difference: ProfileDifference) => string | undefined): Watch {
  return {
    headline,
    ofPage({ listing, profile }) {
      const cause = listing === 'kept' && profile ? lossIn(profile) : undefined;
      return cause === undefined ? undefined : { cause, before: { profile: profile?.before } };
    },
    curedIn:
      (run) =>
      ({ url, before }) => {
        const now = profileOf(run.pageAt(url)?.outcome);
        const { profile } = comparePage({ reason: null, profile: before?.profile }, { reason: null, profile: now });
        return profile !== undefined && lossIn(profile) === undefined;
      },
  };
}
