// Finds the pages that were listed and that no link reaches any more. They are still requested, because a CMS removes
// the links to a page that it deletes, and only a request can tell a deleted page from an unlinked one.

import type { Urls } from '../store/urls.ts';
import type { Site } from '../url/site.ts';
import { recentFormerPages } from './former-pages.ts';
import type { PreviousRun } from './previous-run.ts';

/** A page that is or lately was listed, and that no link of this crawl has led to. */
export interface Orphan {
  readonly id: number;
  /**
   * If true, the page stays listed as long as it answers. If false, it is requested only to learn what became of it.
   */
  readonly isKept: boolean;
  /** The previous run still had a link to it. */
  readonly isNew: boolean;
}

interface OrphanRules {
  readonly site: Site;
  readonly urls: Urls;
  readonly nowMs: number;
  readonly keepUnlinked: boolean;
  /**
   * This crawl may have missed links, such as those on a page that `--revisit` carried over, or on a failed page whose
   * earlier links are unknown. An orphan may then still be linked, so it stays listed.
   */
  readonly mayMissLinks: boolean;
  wasMet(id: number): boolean;
}

export function orphansOf(previous: PreviousRun, rules: OrphanRules): Orphan[] {
  const { site, urls, keepUnlinked, mayMissLinks } = rules;
  const isOrphan = (id: number): boolean => {
    if (rules.wasMet(id)) return false;
    // A URL that is now spelt another way, as after a move to https, has lost no link.
    const url = urls.urlOf(id);
    return site.has(url) && site.toPublic(new URL(url)) === url;
  };
  const listed = previous.listedIds().filter(isOrphan);
  const unlinked = recentFormerPages(previous, rules.nowMs).filter(({ id, isUnlinked }) => isUnlinked && isOrphan(id));
  return [
    ...listed.map((id) => ({
      id,
      isKept: keepUnlinked || mayMissLinks,
      isNew: previous.pages?.referrerOf(id) !== undefined,
    })),
    ...unlinked.map(({ id }) => ({ id, isKept: keepUnlinked, isNew: false })),
  ];
}
