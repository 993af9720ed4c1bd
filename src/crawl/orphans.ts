import { orphansOf } from '../history/unlinked.ts';
import type { CrawlContext } from './context.ts';
import { wouldRefuse } from './second-look.ts';

/** Makes starting points of the pages that were listed and that no link has led to. Returns their ids. */
export function addOrphans(context: CrawlContext): number[] {
  const { previous, frontier, traps, requests, unlinked, settings, progress, site, urls, indexing } = context;
  const { keepUnlinked } = settings;
  // If the site's sitemap could not be read whole, an orphan may be a page that only that sitemap names. A previous run
  // with older defaults did not record which pages those are.
  const mayMissNamed = !context.siteSitemap.isWhole && previous.mayHaveOlderDefaults;
  const mayMissLinks = requests.isSample || mayMissNamed || progress.hasUnknownLinks;
  const wasMet = (id: number): boolean => frontier.hasMet(id);
  // A crawl that was cut short knows nothing of the links that it did not reach.
  if (frontier.queued > 0) return [];
  // If so many pages are missing that the guard will refuse the run anyway, the orphans are not worth requesting.
  const shrink = previous.listed - progress.indexable - (previous.pages?.countAccepted() ?? 0);
  // Request them all the same if the previous run may have had older defaults. They may turn out to be parts of a trap,
  // which the guard does not count as lost.
  const isUpgrade = previous.mayHaveOlderDefaults && previous.pages !== undefined;
  if (!keepUnlinked && !mayMissLinks && !isUpgrade && wouldRefuse(context, shrink, 0)) return [];

  const orphans = orphansOf(previous, { site, urls, nowMs: indexing.nowMs, keepUnlinked, mayMissLinks, wasMet });
  for (const { id, isKept, isNew } of orphans) {
    // Under --revisit, only a page that has just lost its links must be requested now. Older orphans wait their turn.
    if (isNew) requests.insistOn(id);
    if (!isKept) unlinked.add(id);
    traps?.noteOrphan(id);
    frontier.seed(id);
  }
  return orphans.map(({ id }) => id);
}
