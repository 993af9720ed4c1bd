import type { CrawlJob } from '../../crawl/context.ts';
import type { Crawled } from '../../result/crawled.ts';
import { Column } from '../../store/column.ts';
import { carriedIdsOf } from '../../store/page-pairs.ts';
import { type Fate, fateFinder } from '../moves.ts';
import { Redirects } from '../redirects.ts';
import type { Watched } from './watch.ts';

/** Most runs have no harm to look into, so whatever takes a pass over the site waits until a rule asks for it. */
export function watchedOf({ state, settings, previous }: CrawlJob, crawled: Crawled): Watched {
  const { site, root, pages, robots } = crawled;
  let linked: Column | undefined;
  let findFate: ((url: string, target?: string) => Fate) | undefined;
  return {
    site,
    pages,
    robots,
    engine: settings.engine,
    readsRobots: !settings.ignoreRobots,
    robotsBefore: state.get('robots'),
    wasListed: (url) => !previous.baseline || previous.wasListed(state.urls.find(url)),
    pageAt: (url) => pages.byId(state.urls.find(url)),
    isLinked({ id, url, reason }) {
      linked ??= linkedIn(crawled);
      // A page that this run did not read may have lost its link to a deleted page.
      return crawled.entrance.includes(url) || linked.get(id) > (reason === 'http-error' ? BY_CARRIED_PAGE : UNLINKED);
    },
    fateOf({ url, listed, verdict }) {
      findFate ??= fateFinder({ site, root, pages, redirects: new Redirects(pages) });
      // A page in its grace is listed as it was, and only its verdict says where it redirects to.
      return findFate(url, listed ? verdict.target : undefined);
    },
  };
}

const [UNLINKED, BY_CARRIED_PAGE, BY_READ_PAGE] = [0, 1, 2];

/** A page's referrer does not tell this, since a seed has none. So the links are followed from the start and from every listed page. */
function linkedIn({ pages, links }: Crawled): Column {
  const linked = new Column();
  const carried = carriedIdsOf(pages);
  const sources = new Set([...links.startingPoints.slice(0, 1), ...pages.idsWith(null)]);
  for (const source of sources) {
    const by = carried.has(source) ? BY_CARRIED_PAGE : BY_READ_PAGE;
    for (const target of links.targetsOf(source)) {
      if (target !== source) linked.set(target, Math.max(by, linked.get(target)));
      sources.add(target);
    }
  }
  return linked;
}
