import { type Fate, fateFinder } from '../audit/moves.ts';
import { Redirects } from '../audit/redirects.ts';
import type { Watched } from '../audit/watch.ts';
import type { Page } from '../core/model.ts';
import type { CrawlJob } from '../crawl/context.ts';
import type { Crawled } from '../crawl/crawled.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import type { Harm } from '../store/alerts.ts';
import { Column } from '../store/column.ts';
import { carriedIdsOf } from '../store/page-pairs.ts';

/** Most runs have no harm to look into, so whatever takes a pass over the site waits until a rule asks for it. */
export function watchedOf({ state, settings, previous }: CrawlJob, crawled: Crawled, open: readonly Harm[]): Watched {
  const { site, root, pages, robots } = crawled;
  let linked: Column | undefined;
  let starts: Set<number> | undefined;
  let findFate: ((url: string, target?: string) => Fate) | undefined;
  let isCutShort: boolean | undefined;
  let linkedBefore: Column | undefined;
  /** A list or a sitemap that is only remembered goes on naming a page that was deleted along with its links. */
  function mayBeDeletedOnPurpose(id: number): boolean {
    const { entries, recordsRead = 0 } = crawled.siteSitemap;
    linkedBefore ??= linkTargetsOf(previous);
    return linkedBefore.get(id) === 1 || (entries.get(id)?.sitemap ?? -1) >= recordsRead;
  }
  function hasLinkAbove(least: number, { id, url, reason }: Page): boolean {
    linked ??= linkedIn(crawled);
    starts ??= new Set(crawled.links.startingPoints);
    if (starts.has(id) && (reason !== 'http-error' || !mayBeDeletedOnPurpose(id))) return true;
    return crawled.entrance.includes(url) || linked.get(id) > least;
  }
  return {
    site,
    pages,
    robots,
    engine: settings.engine,
    readsRobots: !settings.ignoreRobots,
    robotsBefore: state.get('robots'),
    wasListed: (url) => !previous.pages || previous.wasListed(state.urls.find(url)),
    pageAt: (url) => pages.byId(state.urls.find(url)),
    *wantedUrls() {
      yield* pages.listedUrls();
      const alerted = new Set(open.map(({ url }) => url));
      for (const id of pages.idsWith('robots')) {
        const url = state.urls.urlOf(id);
        const page = previous.wasListed(id) || alerted.has(url) ? pages.byId(id) : undefined;
        if (page && hasLinkAbove(UNLINKED, page)) yield url;
      }
    },
    // A page that this run did not read may have lost its link to a deleted page.
    isLinked: (page) => hasLinkAbove(page.reason === 'http-error' ? BY_CARRIED_PAGE : UNLINKED, page),
    mayBeLinked: (page) => hasLinkAbove(UNLINKED, page),
    isUnchecked(url) {
      const id = state.urls.find(url);
      const page = pages.byId(id);
      if (page) return page.reason === 'max-pages' || page.reason === 'max-depth';
      const referrer = previous.pages?.referrerOf(id);
      if (referrer !== undefined && pages.isListed(referrer)) return false;
      isCutShort ??= pages.idsWith('max-pages').length > 0;
      return isCutShort || (referrer !== undefined && pages.byId(referrer)?.reason === 'max-depth');
    },
    fateOf({ url, listed, verdict }) {
      findFate ??= fateFinder({ site, root, pages, redirects: new Redirects(pages) });
      // A page in its grace is listed as it was, and only its verdict says where it redirects to.
      return findFate(url, listed ? verdict.target : undefined);
    },
  };
}

function linkTargetsOf(run: PreviousRun): Column {
  const targets = new Column();
  for (const source of run.listedIds())
    for (const id of run.visitOf(source)?.links.follow ?? []) if (id !== source) targets.set(id, 1);
  return targets;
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
