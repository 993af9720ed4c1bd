import { Column } from '../../store/column.ts';
import type { Audited } from '../audited.ts';
import { movesOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

export const orphan: Rule = {
  name: 'orphan',
  title: 'Pages that nothing links to',
  titleIfPassed: 'Links lead to every page',
  severity: 'warning',
  means:
    "A page is in the site's own sitemap or in production, and no links lead to it from the start page. Links from other such pages do not count.",
  matters: 'Visitors cannot get there, and engines take it for unimportant.',
  fix: 'Link to it, or retire it.',
  needs: ['audit', 'otherWayIn', 'wholeCrawl', 'nothingExcluded', 'listed'],
  *find(audited): Generator<Fault> {
    const { sitemap, production, settings, pages, inlinks, redirects, entrance } = audited;
    const survivors = new Set<number>();
    for (const { page, fate, isLinked } of movesOf(audited))
      if (page && fate === 'kept' && isLinked !== false) survivors.add(page.id);
    // In a production that was crawled, links led to each survivor. Here, a page that they do not lead to has depth 0.
    const knowsReach = production?.isCrawled && settings.seeds.length === 0 && !settings.allFiles;
    let reached: Column | undefined;
    for (const page of pages.each({ reason: null })) {
      const { id, url, depth } = page;
      // The crawl gave a depth to each page that followed links lead to from the start page.
      if (entrance.includes(url) || !(survivors.has(id) || sitemap?.urls.has(url))) continue;
      if (depth > 0 && settings.seeds.length === 0) continue;
      reached ??= reachedFromStart(audited);
      const isLinked = [page, ...redirects.leadingTo(url)].some((target) => inlinks.countOf(target.id) > 0);
      if (!isLinked && survivors.has(id))
        yield { url, message: 'Production has this page, and here no page links to it.' };
      else if (!isLinked) yield { url, message: 'Only the sitemap leads here.' };
      else if (!reached.get(id))
        yield { url, message: 'Other pages link here, but no links lead to any of them from the start page.' };
      else if (knowsReach && survivors.has(id) && depth === 0)
        yield { url, message: 'In production, links lead here from the start page. Here no followed links do.' };
    }
  },
};

/** Holds 1 for each URL that a visitor can get to from the start page, by redirects and by links with or without nofollow. */
function reachedFromStart({ pages, inlinks, entrance, root }: Audited): Column {
  const reached = new Column();
  const idsOf = (urls: readonly string[]): number[] => urls.flatMap((url) => pages.byUrl(url)?.id ?? []);
  const waiting: number[] = [];
  const reach = (ids: readonly number[]): void => {
    for (const id of ids) {
      if (!reached.get(id)) waiting.push(id);
      reached.set(id, 1);
    }
  };
  reach(idsOf([...entrance, root]));
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    const targets = inlinks.targetsOf(id);
    const page = targets.length === 0 ? pages.byId(id) : undefined;
    reach(page?.reason === 'redirect' && page.verdict.target ? idsOf([page.verdict.target]) : targets);
  }
  return reached;
}
