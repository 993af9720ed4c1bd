import type { Content } from '../../core/outcome.ts';
import type { StoredVisit } from '../../store/visits.ts';
import type { CrawlContext } from '../context.ts';
import { hasWordsOfItsOwn } from './variants.ts';

/** A URL taken apart at what may be its page number. */
interface Numbered {
  readonly number: number;
  /** `bare` has no word such as "page" before the number. An `offset` counts items, not pages. */
  readonly form: 'named' | 'bare' | 'offset';
  /** The addresses that the listing's first page may have. */
  readonly firstPages: readonly string[];
  withNumber(number: number): string;
}

const PAGE = '(?:page[ds]?|pg|pn|pagina|seite|strona|sayfa)';
const IN_QUERY = new RegExp(
  `^(.*[?&])((?:[\\w-]*[-_])?${PAGE}(?:[-_]?(?:num|number|no|index))?|p|(start|offset))=(\\d{1,6})(&.*)?$`,
  'i',
);
const IN_PATH = new RegExp(
  `^([^?]*?/)(${PAGE}[/_-]?|index[_-]?|p(?=\\d))?(\\d{1,4})(/|\\.html?|/index\\.html)?(\\?.*)?$`,
  'i',
);
/** A parameter that numbers the pages of one list among several, as `a1b2_page=2`, `page_news=2` or `news[page]=2` does. */
const PAGE_OF_A_LIST = new RegExp(`^(?![^=]*(?:per|size|limit|max|[-_]id))[^=]*${PAGE}[^=]*=\\d{1,4}$`, 'i');
const MONTH_OR_DAY = /\/(?:19|20)\d\d\/(?:\d\d?\/)?$/;
const PAGE_IN_TITLE = new RegExp(`${PAGE}|\\bof\\b|\\bvon\\b|[第页]|\\P{L}`, 'giu');

function numberedOf(url: string): Numbered | undefined {
  const [, lead, name, offset, inQuery, rest = ''] = IN_QUERY.exec(url) ?? [];
  if (lead && inQuery)
    return {
      number: Number(inQuery),
      form: offset ? 'offset' : name === 'p' ? 'bare' : 'named',
      firstPages: [rest ? lead + rest.slice(1) : lead.slice(0, -1)],
      withNumber: (number) => `${lead}${name}=${number}${rest}`,
    };
  const [, folder, word = '', inPath, ending = '', query = ''] = IN_PATH.exec(url) ?? [];
  if (!folder || !inPath || (word === '' && MONTH_OR_DAY.test(folder))) return undefined;
  return {
    number: Number(inPath),
    form: word.length > 1 ? 'named' : 'bare',
    firstPages: [folder, folder.slice(0, -1), `${folder}index.html`].map((path) => path + query),
    withNumber: (number) => `${folder}${word}${number}${ending}${query}`,
  };
}

export type PageAt = (url: string) => (StoredVisit & { readonly linked: ReadonlySet<number> }) | undefined;

const plainTitle = (title = ''): string => title.replace(PAGE_IN_TITLE, '');

/** Whether a URL has the page numbers of two or more lists, and shows nothing else than the page without them does. */
export function combinesPageNumbers(url: string, content: Content, pageAt: PageAt): boolean {
  const [path = '', query = ''] = url.split(/\?(.*)/);
  const pairs = query.split('&');
  const others = pairs.filter((pair) => !PAGE_OF_A_LIST.test(pair));
  if (pairs.length - others.length < 2) return false;
  const first = pageAt(others.length > 0 ? `${path}?${others.join('&')}` : path)?.outcome.content;
  return (
    first !== undefined && plainTitle(first.title) === plainTitle(content.title) && !hasWordsOfItsOwn(content, first)
  );
}

/** Whether a URL is another's with a page number, as /blog/page/2 is /blog's. */
export function isNumberedPageOf(url: string, first: string): boolean {
  const numbered = numberedOf(url);
  return numbered !== undefined && numbered.form !== 'bare' && numbered.firstPages.includes(first);
}

/** The pages of a listing share a title, apart from their numbers. Page 1 may have only the beginning of it. */
function isId({ number, withNumber }: Numbered, pageAt: PageAt): boolean {
  const [one, ...later] = [1, 2, 3, Math.max(2, number)].map((n) => pageAt(withNumber(n))?.outcome.content);
  const [title, other] = new Set(later.flatMap((content) => (content ? plainTitle(content.title) : [])));
  if (other !== undefined) return true;
  const isOnlyLater = new Set(later.filter(Boolean)).size === 1;
  return isOnlyLater && one !== undefined && !title?.includes(plainTitle(one.title));
}

/** A page such as /issues/ may show the latest of a series, "Issue 6", whose number the others do not have. */
function hasTitleOfListing(title = '', ofFirstPage = ''): boolean {
  const numbers = title.match(/\d+/g) ?? ([] as string[]);
  const hasItsNumbers = (ofFirstPage.match(/\d+/g) ?? []).every((number) => number === '1' || numbers.includes(number));
  return hasItsNumbers && plainTitle(title) === plainTitle(ofFirstPage);
}

/** A number alone proves nothing: it may be a year or an id. So the page must also stand and act as a listing's does. */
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

  // Ids start at 1, where a listing has its first page again or nothing. Some count from 0, but only in a query.
  const [firstWords, ownWords] = [first, visit].map(({ outcome }) => outcome.content);
  const one = url.includes('?') && form !== 'bare' ? undefined : pageAt(withNumber(1))?.outcome.content;
  if (one && plainTitle(one.title) !== plainTitle(firstWords?.title)) return false;
  if (form === 'bare' && one && one.gist !== firstWords?.gist) return false;
  if (form === 'bare' && !hasTitleOfListing(ownWords?.title, firstWords?.title)) return false;
  if (ownWords?.gist === firstWords?.gist && ownWords?.fingerprint === firstWords?.fingerprint) return true;

  // The second half of an article has words of its own, but leads nowhere new.
  const leadsTo = (id: number): boolean => {
    if (first.linked.has(id)) return false;
    const link = urls.urlOf(id);
    return (
      !link.startsWith(url.replace(/\/?$/, '/')) &&
      !firstPages.includes(link) &&
      numberedOf(link)?.withNumber(0) !== withNumber(0)
    );
  };
  if (!visit.links.follow.some(leadsTo)) return false;
  if (!url.includes('?') || !ownWords || !firstWords || !hasWordsOfItsOwn(ownWords, firstWords)) return true;

  // Where the pages that it leads to have its title too, the titles have proved nothing, and its own words make it a page.
  return visit.links.follow.filter(leadsTo).some((id) => {
    const content = pageAt(urls.urlOf(id))?.outcome.content;
    return content !== undefined && content.title !== ownWords.title;
  });
}
