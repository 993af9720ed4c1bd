// Tells the later pages of a listing from pages whose number is an id or a year.

import type { Content } from '../../core/outcome.ts';
import { wordsHashOf } from '../../extract/facts/words.ts';
import type { StoredVisit } from '../../store/visits.ts';
import { isPageOfAList, type Numbered, numberedOf, titleWithoutPaging } from '../../url/paging.ts';
import { splitQuery } from '../../url/shape.ts';
import type { CrawlContext } from '../context.ts';
import { hasWordsOfItsOwn } from './variants.ts';

/** The visit to a URL and the ids of its links, if this crawl read a page there. */
export type PageAt = (url: string) => (StoredVisit & { readonly linked: ReadonlySet<number> }) | undefined;

/** Whether a URL has the page numbers of two or more lists, and has the same title and text as the page without them. */
export function combinesPageNumbers(url: string, content: Content, pageAt: PageAt): boolean {
  const { path, pairs } = splitQuery(url);
  const others = pairs.filter((pair) => !isPageOfAList(pair));
  if (pairs.length - others.length < 2) return false;
  const first = pageAt(others.length > 0 ? `${path}?${others.join('&')}` : path)?.outcome.content;
  return (
    first !== undefined &&
    titleWithoutPaging(first.title) === titleWithoutPaging(content.title) &&
    !hasWordsOfItsOwn(content, first)
  );
}

/** The numbers are ids if their pages have different titles. A listing's pages share one, though page 1 may have a shorter form of it. */
function isId({ number, withNumber }: Numbered, pageAt: PageAt): boolean {
  const [one, ...later] = [1, 2, 3, Math.max(2, number)].map((n) => pageAt(withNumber(n))?.outcome.content);
  const [title, other] = new Set(later.flatMap((content) => (content ? titleWithoutPaging(content.title) : [])));
  if (other !== undefined) return true;
  const isOnlyLater = new Set(later.filter(Boolean)).size === 1;
  return isOnlyLater && one !== undefined && !title?.includes(titleWithoutPaging(one.title));
}

/** Numbers in the first page's title must match too. If /volumes/ is titled "Volume 6", then "Volume 2" is not its second page. */
function hasTitleOfListing(title = '', ofFirstPage = ''): boolean {
  const numbers = title.match(/\d+/g) ?? ([] as string[]);
  const hasItsNumbers = (ofFirstPage.match(/\d+/g) ?? []).every((number) => number === '1' || numbers.includes(number));
  return hasItsNumbers && titleWithoutPaging(title) === titleWithoutPaging(ofFirstPage);
}

/** A number alone proves nothing: it may be a year or an id. So the numbers before it must exist, and the page must link to new items. */
export function isLaterPage(
  url: string,
  visit: StoredVisit,
  { urls, frontier }: Pick<CrawlContext, 'urls' | 'frontier'>,
  pageAt: PageAt,
): boolean {
  const numbered = /\d/.test(url.slice(url.indexOf('/', 8))) ? numberedOf(url) : undefined;
  if (!numbered) return false;
  const { number, form, firstPages, withNumber } = numbered;
  const wasMet = (other: number): boolean => frontier.hasMet(urls.find(withNumber(other)));
  if (form !== 'offset' && number > 2 && !(wasMet(number - 1) && wasMet(2))) return false;
  const first = firstPages.map(pageAt).find(Boolean);
  if (!first || (form === 'named' && isId(numbered, pageAt))) return false;

  // If number 1 differs from the page without a number, the numbers are ids. `?page=1` is exempt, since it may count from 0.
  const [firstContent, ownContent] = [first, visit].map(({ outcome }) => outcome.content);
  const one = url.includes('?') && form !== 'bare' ? undefined : pageAt(withNumber(1))?.outcome.content;
  if (one && titleWithoutPaging(one.title) !== titleWithoutPaging(firstContent?.title)) return false;
  if (form === 'bare' && one && wordsHashOf(one) !== wordsHashOf(firstContent)) return false;
  if (form === 'bare' && !hasTitleOfListing(ownContent?.title, firstContent?.title)) return false;
  if (ownContent?.textHash === firstContent?.textHash && ownContent?.fingerprint === firstContent?.fingerprint)
    return true;

  // A listing's later page links to pages that its first does not. The second half of an article does not, and stays listed.
  const isNewItem = (id: number): boolean => {
    if (first.linked.has(id)) return false;
    const link = urls.urlOf(id);
    return (
      !link.startsWith(url.replace(/\/?$/, '/')) &&
      !firstPages.includes(link) &&
      numberedOf(link)?.withNumber(0) !== withNumber(0)
    );
  };
  if (!visit.links.follow.some(isNewItem)) return false;
  if (!url.includes('?') || !ownContent || !firstContent || !hasWordsOfItsOwn(ownContent, firstContent)) return true;

  // This page has text of its own. If the pages that it links to all have its title, the site uses one title everywhere, so
  // sharing it with the first page proves nothing, and the page stays listed.
  return visit.links.follow.filter(isNewItem).some((id) => {
    const content = pageAt(urls.urlOf(id))?.outcome.content;
    return content !== undefined && content.title !== ownContent.title;
  });
}
