// A page that leaves the sitemap is remembered for a while: it may come back and want its date, and one that has only lost
// its links may be deleted later, which search engines should hear of.

import type { Reason } from '../core/model.ts';
import { isDenied, MINOR_KINDS } from '../core/outcome.ts';
import type { FormerPage } from '../store/former-pages.ts';
import { formerPagesOf, setFormerPages } from '../store/former-pages.ts';
import { lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { State } from '../store/state.ts';
import type { PreviousRun } from './previous-run.ts';

const REMEMBERED_MS = 90 * 86_400_000;
/** Engines may well keep these pages, so they are not told that they are gone. */
const STILL_INDEXABLE: readonly (Reason | null)[] = ['unlinked', ...MINOR_KINDS];

/** Whether search engines are told that a URL is gone. Only what the crawl saw for itself is announced. */
export function isAnnouncedAsGone(reason: Reason | null, wasRequested: boolean): boolean {
  return wasRequested && !STILL_INDEXABLE.includes(reason);
}

export function recentFormerPages({ pages }: PreviousRun, nowMs: number): FormerPage[] {
  return formerPagesOf(pages).filter(({ leftOutAt }) => nowMs - leftOutAt < REMEMBERED_MS);
}

/** Stores the former pages that this run hands on. Returns the addresses of the unlinked ones that it found gone. */
export function rememberFormerPages({ urls }: State, pages: Pages, previous: PreviousRun, nowMs: number): string[] {
  const former: FormerPage[] = [];
  const gone: string[] = [];
  for (const page of recentFormerPages(previous, nowMs)) {
    const now = pages.byId(page.id);
    if (now?.listed) continue;
    const hasAnswered = now?.outcome !== undefined && now.reason !== 'unreachable' && !isDenied(now.verdict.failure);
    const isGone = page.isUnlinked && now !== undefined && isAnnouncedAsGone(now.reason, hasAnswered);
    if (isGone) gone.push(page.loc ?? now.url);
    former.push({ ...page, isUnlinked: page.isUnlinked && !isGone });
  }
  for (const { id, before, reason } of lostPairs(pages, previous.pages))
    former.push({ ...before, id, leftOutAt: nowMs, isUnlinked: reason === 'unlinked' });
  urls.keep(former.map(({ id }) => id));
  // A fingerprint that was made in another way would pass for a change.
  setFormerPages(pages, previous.canCompareText ? former : former.map((page) => ({ ...page, fingerprint: null })));
  return gone;
}
