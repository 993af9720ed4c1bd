import { movesOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

export const orphan: Rule = {
  name: 'orphan',
  title: 'Pages that nothing links to',
  severity: 'warning',
  means:
    "A page is in the site's own sitemap or in production, and no page here links to it. The start URL does not count.",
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
    for (const page of pages.each({ reason: null })) {
      const { id, url, depth } = page;
      if (entrance.includes(url)) continue;
      const isLinked = [page, ...redirects.leadingTo(url)].some((target) => inlinks.countOf(target.id) > 0);
      if (!isLinked && survivors.has(id))
        yield { url, message: 'Production has this page, and here no page links to it.' };
      else if (!isLinked && sitemap?.urls.has(url)) yield { url, message: 'Only the sitemap leads here.' };
      else if (knowsReach && survivors.has(id) && depth === 0)
        yield { url, message: 'In production, links lead here from the start page. Here no followed links do.' };
    }
  },
};
