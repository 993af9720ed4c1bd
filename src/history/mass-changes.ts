// Changes that nearly all pages share come from a template or a build, and not from an editor.
import { isOneInstant } from './lastmod.ts';

const MASS_CHANGE_MIN_PAGES = 100;
const BUILD_DATES_MIN_PAGES = 3;

/**
 * Counts among the pages that both runs list and that this run requested. A page's own date is the date of change that
 * the page itself states.
 */
export interface ChangeTally {
  compared: number;
  /** Their content differs. */
  changed: number;
  /** They have an own date in both runs. */
  dated: number;
  /** Their own date moved, and their content did not. */
  redated: number;
  /** The new value of each own date that moved, whether or not the page's content changed. */
  readonly movedDates: string[];
}

export function isMassChange({ compared, changed }: Pick<ChangeTally, 'compared' | 'changed'>): boolean {
  return compared >= MASS_CHANGE_MIN_PAGES && changed * 2 > compared;
}

/**
 * How many pages seem to state the time of the site's build as their date of change. 0 if they are too few for a build
 * to be the likely cause.
 */
export function countBuildDates(tally: ChangeTally): number {
  const { dated, redated, movedDates } = tally;
  // Usually the sign of a build is a new date on unchanged content. A new template changes all content, so then the
  // sign is that the new dates are all nearly the same instant.
  const suspect = isMassChange(tally) && isOneInstant(movedDates) ? movedDates.length : redated;
  return areBuildDates(suspect, dated) ? suspect : 0;
}

/** Whether so many of the pages that have a date got a new one at once that a build is the likely cause. */
export function areBuildDates(moved: number, dated: number): boolean {
  return moved >= BUILD_DATES_MIN_PAGES && moved * 2 > dated;
}
