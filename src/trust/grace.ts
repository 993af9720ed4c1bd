// One look at a site cannot tell a fault from a decision, so a listed page that fails stays as it was for a while.
import type { Verdict } from '../core/model.ts';
import { failureIn } from '../core/outcome.ts';
import { GRACE_RUNS, type Grace, type StoredVisit } from '../store/visits.ts';

/** Whether a page that gave `before` in the previous run can still stay as it was. */
export function hasGraceLeft(before: StoredVisit | undefined): before is StoredVisit {
  return before !== undefined && (before.grace?.runs ?? 0) < GRACE_RUNS;
}

/** The visit of a page that is in doubt for one more run. A run with `--force` accepts its loss for good. */
export function inGrace(before: StoredVisit, doubt: Omit<Grace, 'runs'>, isForced: boolean): StoredVisit {
  const { runs = 0, isAccepted } = before.grace ?? {};
  return { ...before, grace: { ...doubt, runs: runs + 1, isAccepted: isAccepted || isForced || undefined } };
}

/** A page in its grace keeps the verdict of its last good visit if it was listed, and otherwise only its links. */
export function verdictInGrace(verdict: Verdict, grace: Grace | undefined): Verdict {
  if (grace?.reason) return { reason: grace.reason, failure: failureIn(grace) };
  if (!grace || verdict.reason !== null) return verdict;
  const { runs, isReplaced, isAccepted, target } = grace;
  return { reason: null, failure: failureIn(grace), failedRuns: runs, isReplaced, isAccepted, target };
}
