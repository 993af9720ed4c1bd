// Changes that nearly all pages share come from a template or a build, and not from an editor.
import { isOneInstant } from './lastmod.ts';

const MASS_CHANGE_MIN_PAGES = 100;
const BUILD_DATES_MIN_PAGES = 3;

/** Counts of the pages that both runs list, and that this one asked for. */
export interface ChangeTally {
  compared: number;
  /** Their content differs. */
  changed: number;
  /** They have an own date in both runs. */
  dated: number;
  /** Their own date moved, and their content did not. */
  redated: number;
  /** Each own date that moved, with the content or without. */
  readonly movedDates: string[];
}

export function isMassChange({ compared, changed }: Pick<ChangeTally, 'compared' | 'changed'>): boolean {
  return compared >= MASS_CHANGE_MIN_PAGES && changed * 2 > compared;
}

/** How many pages give the time of the site's build as their own date, or 0 if too few do for that to be likely. */
export function countBuildDates(tally: ChangeTally): number {
  const { dated, redated, movedDates } = tally;
  // A new template changes the words of every page, so then only the dates themselves can show a build.
  const suspect = isMassChange(tally) && isOneInstant(movedDates) ? movedDates.length : redated;
  return areBuildDates(suspect, dated) ? suspect : 0;
}

/** Whether so many of the pages that have a date got a new one at once that a build is the likely cause. */
export function areBuildDates(moved: number, dated: number): boolean {
  return moved >= BUILD_DATES_MIN_PAGES && moved * 2 > dated;
}
