// The pages that are followed and not listed, as a CMS's own sitemap leaves them out too.
import type { Content, MinorKind } from '../../core/outcome.ts';
import type { StoredVisit } from '../../store/visits.ts';
import type { CrawlContext } from '../context.ts';
import { combinesPageNumbers, isLaterPage, isNumberedPageOf, type PageAt } from './paging.ts';
import { isVariantOf, plainerUrlsOf } from './variants.ts';

const PAGES_REMEMBERED = 200;

export function minorKindFinder(parts: CrawlContext): (url: string, visit: StoredVisit) => MinorKind | undefined {
  const { urls, frontier, visits, judge, entrance, searchFields } = parts;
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
  function isSignIn({ isLittleButForm }: Content): boolean {
    if (!isLittleButForm) return false;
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
    if (url.includes('?') && !entrance.includes(url)) {
      if (carriesSearchField(url, [...searchFields, ...(content.searchFields ?? [])])) return 'search';
      if (combinesPageNumbers(url, content, pageAt)) return 'variant';
    }
    if (isLaterPage(url, visit, parts, pageAt)) return 'paging';
    return isSignIn(content) ? 'sign-in' : isVariant(url, content) && !entrance.includes(url) ? 'variant' : undefined;
  };
}

/** `fields` are as in `Content`. Later pages of the results have the field too, and an empty one searches for nothing. */
function carriesSearchField(url: string, fields: readonly string[]): boolean {
  const [path = '', query = ''] = url.split(/\?(.*)/);
  const names = query.split('&').flatMap((pair) => /^([^=]*)=./.exec(pair)?.[1] ?? []);
  const withoutSlash = (address: string): string => address.replace(/\/$/, '');
  return fields.some((field) => {
    const [address = '', name] = field.split(/\?(.*)/);
    return (
      names.includes(name as string) &&
      (withoutSlash(address) === withoutSlash(path) || isNumberedPageOf(path, address))
    );
  });
}
