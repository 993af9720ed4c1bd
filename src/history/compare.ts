// The one comparison of a page with its earlier self. Dates, the guard, the history, alerts and the audit's `--compare` all
// read its result.

import type { Reason } from '../core/model.ts';
import type { Profile } from '../core/outcome.ts';

/** A page with fewer words is never said to have lost its words, since a label or two could be half of them. */
export const FEWEST_WORDS = 20;

/** A page as one run saw it. A field is undefined where that run's record does not say. */
export interface PageVersion {
  /** Null for a listed page. */
  readonly reason: Reason | null;
  /** In how many runs in a row it has been in doubt. */
  readonly failedRuns?: number | undefined;
  readonly fingerprint?: string | null;
  readonly ownDate?: string | null;
  readonly profile?: Profile | undefined;
}

export interface Difference {
  /** `kept` is listed in both runs, and `absent` in neither. */
  readonly listing: 'added' | 'kept' | 'removed' | 'absent';
  readonly isNewlyInDoubt: boolean;
  /** Its title, main text or images are not the same. */
  readonly hasNewContent: boolean;
  /** Both versions have an own date, and the two differ. */
  readonly hasNewOwnDate: boolean;
  /** Known where both versions have a profile. */
  readonly profile: ProfileDifference | undefined;
}

export interface ProfileDifference {
  readonly before: Profile;
  readonly after: Profile;
  readonly hasNewTitle: boolean;
  /** Its main text or images are not the same. */
  readonly hasNewText: boolean;
  /** Over half of its words are gone. */
  readonly lostWords: boolean;
  readonly lostDescription: boolean;
  readonly lostHreflang: boolean;
  /** The types of structured data that described the page, and that it no longer mentions. */
  readonly lostTypes: readonly string[];
}

/** A version is undefined where its run did not meet the URL. `canCompareText` is as in `PreviousRun`. */
export function comparePage(
  before: PageVersion | undefined,
  after: PageVersion | undefined,
  canCompareText = true,
): Difference {
  const [wasListed, isListed] = [before?.reason === null, after?.reason === null];
  const [was, now] = [before?.fingerprint, after?.fingerprint];
  const isComparable = canCompareText && readerOf(was) === readerOf(now);
  return {
    listing: wasListed ? (isListed ? 'kept' : 'removed') : isListed ? 'added' : 'absent',
    isNewlyInDoubt: isListed && after?.failedRuns === 1,
    hasNewContent: isComparable && Boolean(was && now) && differ(was as string, now as string),
    hasNewOwnDate: Boolean(before?.ownDate && after?.ownDate && before.ownDate !== after.ownDate),
    profile: before?.profile && after?.profile && compareProfiles(before.profile, after.profile, isComparable),
  };
}

/** The words in `<noscript>` count only where both fingerprints have them. */
function differ(one: string, other: string): boolean {
  return one.includes('!') && other.includes('!') ? one !== other : one.split('!', 1)[0] !== other.split('!', 1)[0];
}

/** A fingerprint that was not made in the usual way says so before a colon, as `dom:` does for a page that a browser read. */
function readerOf(fingerprint: string | null | undefined): string | undefined {
  return fingerprint?.match(/^\w+:/)?.[0];
}

/** For a fingerprint that a run takes over from one that picked out the text in another way. */
export function incomparable(fingerprint: string): string {
  return `other:${fingerprint}`;
}

function compareProfiles(before: Profile, after: Profile, isComparable: boolean): ProfileDifference {
  const [was, now] = before.body && after.body ? [before.body, after.body] : [];
  return {
    before,
    after,
    hasNewTitle: before.title !== after.title,
    hasNewText: isComparable && was?.textHash !== now?.textHash,
    lostWords: isComparable && !!was && !!now && was.words >= FEWEST_WORDS && now.words * 2 < was.words,
    lostDescription: was?.description !== undefined && now?.description === undefined,
    lostHreflang: before.hasHreflang && !after.hasHreflang,
    lostTypes: was?.types.main.filter((type) => !now?.types.all.includes(type)) ?? [],
  };
}
