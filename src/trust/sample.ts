// Whether a `--revisit` sample may stand for the whole site.

import { isMassChange } from '../history/mass-changes.ts';
import type { Sample, SampleTally } from '../history/revisit.ts';
import { isTooMuchAtStake, type Stakes } from './stakes.ts';

/**
 * Whether the whole site would have too many lost, doubtful or changed pages, if the pages that were carried over are
 * like the sample. `seen` is what the run has found for certain.
 */
export function needsEveryPage({ carried, inTurn, chosen }: Sample, seen: Stakes, maxDropPercent: number): boolean {
  if (carried === 0) return false;
  const isTooMuch = ({ pages, lost, inDoubt }: SampleTally): boolean => {
    const scale = carried / Math.max(1, pages);
    const stakes = { ...seen, shrink: seen.shrink + lost * scale, newlyInDoubt: seen.newlyInDoubt + inDoubt * scale };
    return isTooMuchAtStake(stakes, maxDropPercent);
  };
  // Estimate the changed pages from `inTurn` alone, because the other pages were chosen for being likely to change.
  const changed = (seen.before * inTurn.changed) / Math.max(1, inTurn.pages);
  return isTooMuch(inTurn) || isTooMuch(chosen) || isMassChange({ compared: seen.before, changed });
}
