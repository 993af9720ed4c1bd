// How the later pages of a listing are numbered, in their URLs and their titles.

import { splitQuery } from './shape.ts';

/** A URL taken apart at what may be its page number. */
export interface Numbered {
  readonly number: number;
  /** `bare` has no word such as "page" before the number. An `offset` counts items, not pages. */
  readonly form: 'named' | 'bare' | 'offset';
  /** The addresses that the listing's first page may have. */
  readonly firstPages: readonly string[];
  withNumber(number: number): string;
}

/** The words for "page" that sites use. */
const PAGE = '(?:page[ds]?|pg|pn|pagina|seite|strona|sayfa)';
const IN_QUERY = new RegExp(
  `^(.*[?&])((?:[\\w-]*[-_])?${PAGE}(?:[-_]?(?:num|number|no|index))?|p|(start|offset))=(\\d{1,6})(&.*)?$`,
  'i',
);
const IN_PATH = new RegExp(
  `^([^?]*?/)(${PAGE}[/_-]?|index[_-]?|p(?=\\d))?(\\d{1,4})(/|\\.html?|/index\\.html)?(\\?.*)?$`,
  'i',
);
const PAGE_OF_A_LIST = new RegExp(`^(?![^=]*(?:per|size|limit|max|[-_]id))[^=]*${PAGE}[^=]*=\\d{1,4}$`, 'i');
const PLAINLY_PAGING = /^(?:p|pg|page|paged|pagenum|page_?no|start|limitstart|offset)$/i;
const PLACE_IN_A_LIST =
  /^(?:(?:p|pg|pn|start|limitstart|offset|skip|from)=\d+|(?:after|before|cursor|page_?token)=.+)$/i;
const SIZE_OF_A_PAGE = /^(?:limit|count|per_?page|page_?size)=\d+$/i;
/** In /2024/05/ and /2024/05/17/, the last number is part of a date. */
const MONTH_OR_DAY = /\/(?:19|20)\d\d\/(?:\d\d?\/)?$/;
const PAGE_IN_TITLE = new RegExp(`${PAGE}|\\bof\\b|\\bvon\\b|[第页]|\\P{L}`, 'giu');

export function numberedOf(url: string): Numbered | undefined {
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

/** Whether `url` is `first` with a page number added, as /blog/page/2 is for /blog. */
export function isNumberedPageOf(url: string, first: string): boolean {
  const numbered = numberedOf(url);
  return numbered !== undefined && numbered.form !== 'bare' && numbered.firstPages.includes(first);
}

/** Whether a `name=value` numbers the pages of one list among several, as `a1b2_page=2`, `page_news=2` or `news[page]=2` does. */
export function isPageOfAList(pair: string): boolean {
  return PAGE_OF_A_LIST.test(pair);
}

/** If a URL looks like a later page of a listing, by a number or a cursor, returns the addresses that its first page may have. */
export function firstPagesOf(url: string): readonly string[] {
  const { path, pairs } = splitQuery(url);
  const others = pairs.filter((pair) => !isPageOfAList(pair) && !PLACE_IN_A_LIST.test(pair));
  if (others.length === pairs.length) return numberedOf(url)?.firstPages ?? [];
  const withoutSize = others.filter((pair) => !SIZE_OF_A_PAGE.test(pair));
  return [others, withoutSize].map((rest) => (rest.length > 0 ? `${path}?${rest.join('&')}` : path));
}

/**
 * Whether `url` is `first` with a page's number or a cursor, or with another number in place of the first one.
 * A bare number, as in /blog/2, counts only with `mayBeBare`, since it may be an id.
 */
export function continuesListing(url: string, first: string, mayBeBare = false): boolean {
  const numbered = numberedOf(url);
  if (url === first || (numbered?.form === 'bare' && !mayBeBare)) return false;
  return firstPagesOf(url).includes(first) || [0, 1].some((number) => numbered?.withNumber(number) === first);
}

/** Whether a parameter's name alone shows that it turns pages. Unlike `numberedOf`, this has no page to confirm it, so it takes fewer names. */
export function isPagingParameter(name: string): boolean {
  return PLAINLY_PAGING.test(name);
}

/** The letters of a title without its paging, so that "Blog, page 2 of 9" and "Blog" are equal. */
export function titleWithoutPaging(title = ''): string {
  return title.replace(PAGE_IN_TITLE, '');
}
