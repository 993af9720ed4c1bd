import type { Page } from '../core/model.ts';
import type { Outcome } from '../core/outcome.ts';
import { carriedOverIn } from '../store/revisits.ts';
import type { StoredVisit } from '../store/visits.ts';
import type { CrawlContext } from './context.ts';
import type { Crawled, FollowedLinks } from './crawled.ts';
import { restrictionsOf } from './judge/verdict.ts';

/** Returns a function that gives the ids of the URLs that a URL links or redirects to, in the run that `visitOf` reads. */
export function targetsIn(
  visitOf: (id: number) => StoredVisit | undefined,
  { urls, judge }: CrawlContext,
): FollowedLinks['targetsOf'] {
  return (id) => {
    const visit = visitOf(id);
    return visit ? judge.targetsOf(urls.urlOf(id), visit) : [];
  };
}

/** The part of a finished crawl that the other layers may see. */
export function resultOf(context: CrawlContext, startingPoints: readonly number[]): Crawled {
  const { site, root, robots, fetch, run, entrance, pages, pacer, plan, urls, visits, frontier } = context;
  const links: FollowedLinks = {
    startingPoints,
    visits: context.progress.done,
    targetsOf: targetsIn((id) => visits.get(id), context),
  };
  const startPage: Crawled['startPage'] = () => {
    const id = entrance.length > 0 ? urls.idOf(entrance.at(-1) as string) : (frontier.seeds[0] as number);
    const { follow = [], nofollow = [] } = visits.get(id)?.links ?? {};
    return { page: pages.byId(id) as Page, links: [...follow, ...nofollow].filter((link) => link !== id).length };
  };
  const allowsImages = (outcome: Outcome): boolean => !restrictionsOf(outcome, context.indexing).noimageindex;
  const carriedOver = carriedOverIn(pages, (context.previous.published ?? run).progressAt);
  const { folder, siteSitemap, needs, progress } = context;
  return {
    site,
    root,
    robots,
    fetch: pacer.spaced(fetch),
    folder,
    siteSitemap,
    needs,
    hasLoadMore: progress.hasLoadMore,
    run: { ...run, madeUpDenial: progress.madeUpDenial },
    entrance,
    pages,
    links,
    carriedOver,
    pacer,
    plan,
    startPage,
    allowsImages,
  };
}
