// One run cannot tell a passing fault from a page that was removed on purpose. So a listed page that fails stays in the
// sitemap unchanged for two runs, which is called its grace.
import type { Verdict } from '../core/model.ts';
import { failureIn } from '../core/outcome.ts';
import { GRACE_RUNS, type Grace, type StoredVisit } from '../store/visits.ts';

/** Whether a page can have one more run of grace. `before` is its visit in the previous run. */
export function hasGraceLeft(before: StoredVisit | undefined): before is StoredVisit {
  return before !== undefined && (before.grace?.runs ?? 0) < GRACE_RUNS;
}

/**
 * Returns the page's last good visit, with one more run of grace counted. `--force` marks its loss as accepted, and
 * later runs of the grace keep that mark.
 */
export function inGrace(before: StoredVisit, doubt: Omit<Grace, 'runs'>, isForced: boolean): StoredVisit {
  const { runs = 0, isAccepted } = before.grace ?? {};
  return { ...before, grace: { ...doubt, runs: runs + 1, isAccepted: isAccepted || isForced || undefined } };
}

/**
 * The verdict of a page that may be in its grace, given the `verdict` of its last good visit. A listed page stays
 * listed, with its failure noted. A page that was not listed gets the failure as its verdict, since its grace only
 * keeps its links.
 */
export function verdictInGrace(verdict: Verdict, grace: Grace | undefined): Verdict {
  if (grace?.reason) return { reason: grace.reason, failure: failureIn(grace) };
  if (!grace || verdict.reason !== null) return verdict;
  const { runs, isReplaced, isAccepted, target } = grace;
  return { reason: null, failure: failureIn(grace), failedRuns: runs, isReplaced, isAccepted, target };
}
