import type { CrawlContext } from './setup.ts';

/**
 * Whether such a page stays listed if it is alive. It does where the run cannot know every link: the link may be on a page that
 * was carried over, or on one that failed and whose links no state has kept.
 */
export function keepsLostPages({ settings, revisit, previous, progress }: CrawlContext): boolean {
  return settings.keepUnlinked || revisit !== undefined || (progress.unread > 0 && !previous.knowsLinks);
}

/** The pages that were listed and that this crawl has not met. None when it was cut short, or will be refused anyway. */
export function lostPages(context: CrawlContext): number[] {
  const { previous, frontier, urls, site, settings, progress } = context;
  if (frontier.queued > 0 || (!keepsLostPages(context) && context.wouldRefuse?.(progress.indexable))) return [];
  const known = previous.listedIds();
  const keptBefore = (settings.keepUnlinked && previous.pages?.idsWith('unlinked')) || [];
  return known.concat(keptBefore).filter((id) => {
    if (frontier.hasMet(id)) return false;
    // A URL that is now spelt another way, as after a move to https, has lost no link.
    const url = urls.urlOf(id);
    return site.has(url) && site.toPublic(new URL(url)) === url;
  });
}
