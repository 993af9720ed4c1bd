// A page that leaves the sitemap is remembered for 90 days, for two reasons. If it comes back, it gets its old date
// again. And if it had only lost its links and is deleted later, search engines can still be told.

import type { Reason } from '../core/model.ts';
import { isDenied, MINOR_KINDS } from '../core/outcome.ts';
import type { FormerPage } from '../store/former-pages.ts';
import { formerPagesOf, setFormerPages } from '../store/former-pages.ts';
import { lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { State } from '../store/state.ts';
import type { PreviousRun } from './previous-run.ts';

const REMEMBERED_MS = 90 * 86_400_000;
/**
 * A page that is left out for one of these reasons still exists and may stay in a search index, so it is not announced
 * as gone.
 */
const STILL_INDEXABLE: readonly (Reason | null)[] = ['unlinked', ...MINOR_KINDS];

/**
 * Whether search engines are told that a URL is gone. They are told only if the crawl requested it, since otherwise it
 * may still exist.
 */
export function isAnnouncedAsGone(reason: Reason | null, wasRequested: boolean): boolean {
  return wasRequested && !STILL_INDEXABLE.includes(reason);
}

export function recentFormerPages({ pages }: PreviousRun, nowMs: number): FormerPage[] {
  return formerPagesOf(pages).filter(({ leftOutAt }) => nowMs - leftOutAt < REMEMBERED_MS);
}

/** The same by id, to find the last listed version of a page that has come back. */
export function formerPagesById(previous: PreviousRun, nowMs: number): Map<number, FormerPage> {
  return new Map(recentFormerPages(previous, nowMs).map((page) => [page.id, page]));
}

/**
 * Stores the former pages for the next run. Returns the addresses of those that had only lost their links, and that
 * this run found to be gone.
 */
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
  // If the old fingerprints were made in another way, drop them. Otherwise a page that comes back unchanged would seem
  // to have changed.
  setFormerPages(pages, previous.canCompareText ? former : former.map((page) => ({ ...page, fingerprint: null })));
  return gone;
}
