// The pages that a CMS's own sitemap leaves out, and `--lean` too: later pages of a listing, and attachment pages.
import type { MinorKind } from '../../model.ts';
import type { StoredVisit } from '../../store/visits.ts';
import type { CrawlContext } from '../context.ts';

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
  if (!folder || !inPath) return undefined;
  return {
    number: Number(inPath),
    form: word.length > 1 ? 'named' : 'bare',
    firstPages: [folder, folder.slice(0, -1), `${folder}index.html`].map((path) => path + query),
    withNumber: (number) => `${folder}${word}${number}${ending}${query}`,
  };
}

type Parts = Pick<CrawlContext, 'urls' | 'frontier' | 'visits'>;
type PageAt = (url: string) => (StoredVisit & { readonly linked: ReadonlySet<number> }) | undefined;

const PAGES_REMEMBERED = 200;

/** A number alone proves nothing: it may be a year or an id. So the page must also stand and act as a listing's does. */
function isLaterPage(url: string, visit: StoredVisit, { urls, frontier }: Parts, pageAt: PageAt): boolean {
  const numbered = /\d/.test(url.slice(url.indexOf('/', 8))) ? numberedOf(url) : undefined;
  if (!numbered) return false;
  const { number, form, firstPages, withNumber } = numbered;
  const wasMet = (other: number): boolean => frontier.hasMet(urls.find(withNumber(other)));
  if (form !== 'offset' && number > 2 && !(wasMet(number - 1) && wasMet(2))) return false;
  const first = firstPages.map(pageAt).find(Boolean);
  if (!first) return false;

  // Ids start at 1, where a listing has its first page again or nothing. Some count from 0, but only in a query.
  const [firstWords, ownWords] = [first, visit].map(({ outcome }) => outcome.content);
  const one = url.includes('?') && form !== 'bare' ? undefined : pageAt(withNumber(1))?.outcome.content;
  const plainTitle = (title = ''): string => title.replace(PAGE_IN_TITLE, '');
  if (one && plainTitle(one.title) !== plainTitle(firstWords?.title)) return false;
  if (form === 'bare' && plainTitle(ownWords?.title) !== plainTitle(firstWords?.title)) return false;
  if (ownWords?.gist === firstWords?.gist && ownWords?.fingerprint === firstWords?.fingerprint) return true;

  // The second half of an article has words of its own, but leads nowhere new.
  return visit.links.follow.some((id) => {
    if (first.linked.has(id)) return false;
    const link = urls.urlOf(id);
    return (
      !link.startsWith(url.replace(/\/?$/, '/')) &&
      !firstPages.includes(link) &&
      numberedOf(link)?.withNumber(0) !== withNumber(0)
    );
  });
}

export function minorKindFinder(parts: Parts): (url: string, visit: StoredVisit) => MinorKind | undefined {
  const { urls, frontier, visits } = parts;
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
  return (url, visit) =>
    visit.outcome.content?.minor ?? (isLaterPage(url, visit, parts, pageAt) ? 'paging' : undefined);
}
