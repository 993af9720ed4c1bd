// How a rule is run against the last published run.

import type { Closure, Page, Reason } from '../core/model.ts';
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
  /** The listed pages, and those that robots.txt has taken out of the sitemap and that are still linked. */
  wantedUrls(): Iterable<string>;
  pageAt(url: string): Page | undefined;
  /** It is a starting point, or a page that this run read links to it. */
  isLinked(page: Page): boolean;
  /** As `isLinked`, but a link also counts on a page that this run did not read. */
  mayBeLinked(page: Page): boolean;
  /** A limit of the crawl kept this run from the URL, or may have. */
  isUnchecked(url: string): boolean;
  fateOf(page: Page): Fate;
}

type Found = Pick<Harm, 'cause' | 'status' | 'before' | 'isNews'>;

export type PresentCause = Pick<Harm, 'cause' | 'status'>;

/** Why an open alert closes for a URL, or else its present cause. */
export type Standing = Closure | PresentCause;

export interface Watch {
  /** What happened, in words for someone who knows none of the terms. */
  readonly headline: string;
  /** Called for each page that the last run listed, and that differs now. */
  ofPage?(change: PageChange & { readonly page: Page }, run: Watched): Found | undefined;
  /** For harm that no change of a page shows. */
  ofSite?(run: Watched): Iterable<Found & { readonly url: string }>;
  /** Called once for a run, and returns the test for each URL at which the rule's alert is open. */
  reviewIn(run: Watched): (harm: Harm) => Standing;
}

export interface AlertRule extends Pick<RuleText, 'name' | 'severity' | 'matters'> {
  readonly watch: Watch;
}

const LEFT_OUT_BY_USER: readonly (Reason | null)[] = ['excluded', 'not-included', 'filtered', 'out-of-scope'];

export function isDeleted({ reason, status }: Page): boolean {
  return reason === 'soft-404' || (reason === 'http-error' && (status === 404 || status === 410));
}

/** How a page has ceased to be part of the site that is watched. Undefined while it still is. */
export function departureOf(page: Page | undefined, run: Watched): Closure | undefined {
  if (!page || page.reason === 'unlinked' || page.reason === 'nofollow') return 'unlinked';
  if (LEFT_OUT_BY_USER.includes(page.reason)) return 'left-out';
  if (page.listed || run.mayBeLinked(page)) return undefined;
  return isDeleted(page) ? 'deleted' : page.reason === 'redirect' ? 'moved' : 'unlinked';
}

/** Watches the pages that are still listed for something that they had. `lossIn` names what is gone. */
export function watchForLoss(headline: string, lossIn: (difference: ProfileDifference) => string | undefined): Watch {
  return {
    headline,
    ofPage({ listing, profile }) {
      const cause = listing === 'kept' && profile ? lossIn(profile) : undefined;
      return cause === undefined ? undefined : { cause, before: { profile: profile?.before } };
    },
    reviewIn: (run) => (harm) => {
      const page = run.pageAt(harm.url);
      const departure = departureOf(page, run);
      if (departure || !page) return departure ?? 'unlinked';
      if (isDeleted(page)) return 'deleted';
      if (page.reason === 'redirect') return 'moved';
      if (page.reason === 'not-html') return 'left-out';
      const { profile } = comparePage(
        { reason: null, profile: harm.before?.profile },
        { reason: null, profile: profileOf(page.outcome) },
      );
      // A page that could not be read has not shown that it is well.
      if (!profile) return harm;
      const cause = lossIn(profile);
      return cause === undefined ? 'fixed' : { cause };
    },
  };
}
