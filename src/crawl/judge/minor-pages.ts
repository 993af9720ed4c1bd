// The pages that a CMS's own sitemap leaves out, and `--lean` too.
import type { Content, MinorKind } from '../../outcome.ts';
import type { StoredVisit } from '../../store/visits.ts';
import type { CrawlContext } from '../context.ts';
import { isLaterPage, type PageAt } from './paging.ts';
import { isVariantOf, plainerUrlsOf } from './variants.ts';

const PAGES_REMEMBERED = 200;
/** Its labels, its buttons and a sentence or two. */
const MAX_WORDS_OF_SIGN_IN = 50;

export function minorKindFinder(parts: CrawlContext): (url: string, visit: StoredVisit) => MinorKind | undefined {
  const { urls, frontier, visits, judge, entrance } = parts;
  // Thousands of numbered pages may share one first page, which links to them all.
  const remembered = new Map<number, ReturnType<PageAt>>();
  const pageAt: PageAt = (url) => {
    const id = urls.find(url);
    if (!frontier.wasTaken(id)) return undefined;
    if (!remembered.has(id)) {
      if (remembered.size >= PAGES_REMEMBERED) remembered.clear();
      const found = visits.get(id);
      remembered.set(id, found?.outcome.content && { ...found, linked: new Set(found.links.follow) });
    }
    return remembered.get(id);
  };
  const isVariant = (url: string, content: Content): boolean =>
    plainerUrlsOf(url).some((plainer) => {
      const base = pageAt(plainer)?.outcome;
      return base?.content && isVariantOf(content, base.content) && judge.judge(plainer, base).verdict.reason === null;
    });
  let isFormInFrame: boolean | undefined;
  function isSignIn({ hasPassword, words = 0 }: Content): boolean {
    if (!hasPassword || words > MAX_WORDS_OF_SIGN_IN) return false;
    // A form that the home page has too, or most pages, is part of the site's frame.
    if (isFormInFrame === undefined) {
      const { all, withPassword } = visits.countTitles();
      const isOnHome = pageAt(entrance.at(-1) ?? parts.root)?.outcome.content?.hasPassword === true;
      isFormInFrame = isOnHome || (withPassword > 2 && withPassword * 2 > all);
    }
    return !isFormInFrame;
  }

  return (url, visit) => {
    const { content } = visit.outcome;
    if (!content || content.minor) return content?.minor;
    if (isLaterPage(url, visit, parts, pageAt)) return 'paging';
    return isSignIn(content) ? 'sign-in' : isVariant(url, content) && !entrance.includes(url) ? 'variant' : undefined;
  };
}
