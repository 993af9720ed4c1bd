// Finds minor pages, such as search results and later pages of a listing. Their links are followed, but they are not listed,
// just as a CMS leaves them out of its own sitemap.
import type { Content, MinorKind } from '../../core/outcome.ts';
import type { StoredVisit } from '../../store/visits.ts';
import { isNumberedPageOf } from '../../url/paging.ts';
import { splitQuery } from '../../url/shape.ts';
import type { CrawlContext } from '../context.ts';
import { combinesPageNumbers, isLaterPage, type PageAt } from './paging.ts';
import { isVariantOf, plainerUrlsOf } from './variants.ts';

const PAGES_REMEMBERED = 200;

export function minorKindFinder(parts: CrawlContext): (url: string, visit: StoredVisit) => MinorKind | undefined {
  const { urls, frontier, visits, judge, entrance, searchFields } = parts;
  // Cached, since thousands of numbered pages may each look up the same first page and its thousands of links.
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
  let isFormInTemplate: boolean | undefined;
  function isSignIn({ isLittleButForm }: Content): boolean {
    if (!isLittleButForm) return false;
    // A password field on the home page, or on most pages, belongs to the site's template and marks no sign-in page.
    if (isFormInTemplate === undefined) {
      const { all, withPassword } = visits.countTitles();
      const isOnHome = pageAt(entrance.at(-1) ?? parts.root)?.outcome.content?.hasPassword === true;
      isFormInTemplate = isOnHome || (withPassword > 2 && withPassword * 2 > all);
    }
    return !isFormInTemplate;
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

/** Whether the URL fills in a field of a search form. Each of `fields` is a form's address and a field's name, as in `/search?q`. */
function carriesSearchField(url: string, fields: readonly string[]): boolean {
  const { path, pairs } = splitQuery(url);
  const names = pairs.flatMap((pair) => /^([^=]*)=./.exec(pair)?.[1] ?? []);
  const withoutSlash = (address: string): string => address.replace(/\/$/, '');
  return fields.some((field) => {
    const [address = '', name] = field.split(/\?(.*)/);
    return (
      names.includes(name as string) &&
      (withoutSlash(address) === withoutSlash(path) || isNumberedPageOf(path, address))
    );
  });
}
