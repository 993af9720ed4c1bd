import type { Content } from '../../core/outcome.ts';
import type { Fact, ParsedPage } from '../fact.ts';
import { textOf } from '../json-ld.ts';
import type { MarkedDate } from '../marked-date.ts';
import { markedDate, SAYS_UPDATED } from '../marked-date.ts';
import { query } from '../query.ts';

const MODIFIED_TIME = query('meta[content]:is([property="article:modified_time" i], [name="article:modified_time" i])');
const UPDATED_TIME = query('meta[content]:is([property="og:updated_time" i], [name="og:updated_time" i])');
const TIME = query('time');
const MICRODATA = query('[itemprop~=dateModified i]');

const isDate = (date: string | undefined): date is string => !!date && date.length < 80;

/** The dates of things that a page only mentions, such as its comments or related articles, are not its own. */
export const modified: Fact<Pick<Content, 'modified' | 'isDatedOutsideArticle'>> = {
  name: 'dates',
  queries: [MODIFIED_TIME, UPDATED_TIME, TIME, MICRODATA],
  read(page) {
    const described = page.jsonLd.filter(
      ({ depth, types }) => depth === 0 && !types.includes('WebSite') && !types.includes('Comment'),
    );
    const dates = [
      ...described.map(({ fields }) => textOf(fields.dateModified)),
      ...[MODIFIED_TIME, UPDATED_TIME].map((tags) => page.select(tags)[0]?.attribs.content?.trim()),
    ].filter(isDate);
    if (dates.length > 0) return { modified: dates.slice(0, 5) };
    const { date, isOutsideArticle } = dateInBody(page) ?? {};
    return isDate(date) ? { modified: [date], isDatedOutsideArticle: isOutsideArticle || undefined } : undefined;
  },
};

function dateInBody({ html, url, select, resolve, wholeTree }: ParsedPage): MarkedDate | undefined {
  const mayHaveOne = select(MICRODATA).length > 0 || (select(TIME).length > 0 && SAYS_UPDATED.test(html));
  return mayHaveOne ? markedDate(wholeTree().elements, (href) => resolve(href) !== url) : undefined;
}
