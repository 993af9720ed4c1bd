// A page's own date of change, where it is marked in the body: by microdata, or as a `<time>` that says "updated".
import type { AnyNode, Element } from 'domhandler';
import { filterBy, textIn } from './query.ts';
import { namesAside } from './regions.ts';

export const SAYS_UPDATED = /updated|modified|lastmod|aktualisiert|mise? à jour|actualizad|更新/i;
const NOT_THE_PAGE =
  /(?:^|[\s/])(?:comments?(?:[-_]?(?:list|area|body|section))?|review|answer|reply|website)(?:\s|$)/i;
/** A page with more dates than this is a listing. */
const MAX_DATES = 200;
const MAX_ITEMS = 2000;

function ancestorsOf(element: Element): Element[] {
  const found: Element[] = [];
  for (let parent = element.parent; parent; parent = parent.parent) found.push(parent as Element);
  return found;
}

function isUpdatedTime(time: Element): boolean {
  const parent = time.parent as Element;
  const before: AnyNode | undefined = parent.children[parent.children.indexOf(time) - 1];
  const label = before?.type === 'text' ? /\D{0,25}$/.exec(before.data.trimEnd().slice(-25))?.[0] : '';
  const wraps = parent.children.filter((child) => child.type === 'tag' && child.name === 'time').length === 1;
  // An article's classes name its tags and state, not its time.
  const outer = wraps && parent.name !== 'article' && parent.name !== 'body' ? parent.attribs.class : '';
  return SAYS_UPDATED.test(`${time.attribs.class} ${outer} ${label}`);
}

export interface MarkedDate {
  readonly date: string;
  /** It may then be the date of the whole site, which only a look at other pages can tell. */
  readonly isOutsideArticle: boolean;
}

/** Comments, related items, and the site's frame have dates of their own. `isAlone` allows a footer or an aside anywhere. */
function isBesideContent(element: Element, isAlone = false): boolean {
  const chain = [element, ...ancestorsOf(element)].filter(({ name }) => name !== 'body');
  const isInArticle = chain.some(({ name }) => name === 'article');
  return chain.some(
    ({ name, attribs: { class: classes = '', id = '', itemtype = '' } }) =>
      name === 'nav' ||
      (!isInArticle && !isAlone && (name === 'aside' || name === 'footer')) ||
      NOT_THE_PAGE.test(`${classes} ${id} ${itemtype}`) ||
      namesAside(classes, id),
  );
}

const isItem = ({ name, attribs }: Element): boolean =>
  name !== 'body' &&
  (name === 'article' || 'itemscope' in attribs || /(?:^|\s)h-?entry(?:\s|$)/.test(attribs.class ?? ''));

/** `elements` must be every element of the page. `leadsAway` says whether a link goes to another page. */
export function markedDate(elements: readonly Element[], leadsAway: (href: string) => boolean): MarkedDate | undefined {
  const microdata = filterBy(elements, '[itemprop~=dateModified i]');
  const times = filterBy(elements, 'time');
  const items = elements.filter(isItem);
  if (microdata.length + times.length > MAX_DATES * 10 || items.length > MAX_ITEMS) return undefined;

  const headings = new Map<Element, Element>();
  for (const heading of filterBy(elements, 'h1, h2, h3, h4').slice(0, MAX_ITEMS))
    for (const item of ancestorsOf(heading)) if (!headings.has(item)) headings.set(item, heading);
  const isTeaser = (item: Element): boolean => {
    const heading = headings.get(item);
    const around = heading ? [heading.parent as Element, ...(heading.children as Element[])] : [];
    return around.some(({ name, attribs }) => name === 'a' && leadsAway(attribs.href ?? ''));
  };
  const rivals = items.filter((item) => !isBesideContent(item) && !ancestorsOf(item).some(isItem));

  const updated = times.filter(isUpdatedTime);
  const isOwn = (date: Element): boolean => {
    const ancestors = ancestorsOf(date);
    const item = ancestors.find(isItem);
    if (isBesideContent(date, updated.length === 1 && updated[0] === date) || (item && isTeaser(item))) return false;
    if (!item) return !ancestors.some(({ name }) => name === 'li' || name === 'tr');
    return headings.get(item)?.name === 'h1' || (rivals.length === 1 && rivals[0] === item);
  };
  for (const dates of [microdata, updated]) {
    const own = dates.length > MAX_DATES ? [] : dates.filter(isOwn);
    const values = new Set(own.map((date) => (date.attribs.content ?? date.attribs.datetime ?? textIn(date)).trim()));
    const isOutsideArticle = dates === updated && !own.some((date) => ancestorsOf(date).some(isItem));
    if (values.size === 1) return { date: [...values][0] as string, isOutsideArticle };
  }
  return undefined;
}
