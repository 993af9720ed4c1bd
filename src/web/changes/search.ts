// Finds the rows that a search asks for: by address, by day or by words.

import { MONTHS } from '../../reports/changes/report.ts';
import { matcher, readable } from '../shared/matching.ts';

export interface Searchable {
  readonly at: string;
  readonly url: string;
  readonly words: string;
  readonly kindName: string;
}

const MONTH = `(?<month>${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|Sept)`;
const [DAY, YEAR] = ['(?<day>\\d\\d?)(?:st|nd|rd|th)?', '(?:,? (?<year>\\d{4}))?'];
const DAY_SPELLINGS = [
  `${DAY} ${MONTH}${YEAR}`,
  `${MONTH} ${DAY}${YEAR}`,
  '(?<year>\\d{4})-(?<month>\\d\\d)(?:-(?<day>\\d\\d))?',
  `${MONTH}${YEAR}`,
].map((spelling) => new RegExp(`(?<!\\S)${spelling}(?:, \\d\\d:\\d\\d)?(?!\\S)`, 'i'));

/** The rows of the very page that the query names come first. The others keep their order. */
export function search<Row extends Searchable>(rows: readonly Row[], query: string, site: string): Row[] {
  const words = query
    .trim()
    .split(/\s+/)
    .map((word) => withoutHost(word, site));
  const typed = words.join(' ');
  const [matches, day] = [matcher(typed), dayIn(typed)];
  const matchesRest = matcher(day?.rest ?? '');
  const phrase = new RegExp(`(?<!\\d)${typed.replace(/[^\w ]/g, '.')}`, 'i');
  // "2 March" is not looked for word by word, or it would find every address with a 2 in it.
  const matchesDay = ({ at }: Row, texts: string[]): boolean =>
    (day?.has(at) === true && matchesRest(...texts)) || texts.some((text) => phrase.test(text));
  const wanted = new Set(words.flatMap((word) => (word === '' ? [] : spellingsOf(word))));
  const [exact, others]: [Row[], Row[]] = [[], []];
  for (const row of rows) {
    const path = withoutHost(row.url, site);
    const texts = [path, readable(path), row.words, row.kindName];
    const isExact = wanted.has(keyOf(path));
    const hasWords = day ? matchesDay(row, texts) : matches(...texts);
    const isFound = hasWords || (isExact && words.length === 1);
    if (isFound) (isExact ? exact : others).push(row);
  }
  return exact.concat(others);
}

/** A pasted URL may have a fragment, no scheme, or another scheme or `www.` than the sitemap has. */
function withoutHost(word: string, site: string): string {
  const bare = (url: string): string => url.replace(/^(?:https?:\/\/)?(?:www\.)?/i, '');
  const host = bare(site).split('/', 1)[0] ?? '';
  const [, named = '', path] = /^([^/?#]*)([^#]*)/.exec(bare(word)) ?? [];
  return named.toLowerCase() === host ? `/${path?.replace(/^\//, '')}` : word;
}

function keyOf(path: string): string {
  return readable(path)
    .toLowerCase()
    .replace(/^\/|\/(?=$|\?)/g, '');
}

/** A link that was copied from a mail or an advert has a query that the page's own address lacks. */
function spellingsOf(word: string): string[] {
  const path = word.split('#', 1)[0] ?? '';
  const untracked = path.replace(/(?<=[?&])(?:utm_\w+|\w*clid|mc_\w+|ref)=[^&]*&?/g, '').replace(/[?&]$/, '');
  return path === '' ? [] : [path, untracked].map(keyOf);
}

/** The day or month that a query names, and its other words. */
function dayIn(query: string): { has(time: string): boolean; rest: string } | undefined {
  const found = DAY_SPELLINGS.map((spelling) => spelling.exec(query)).find(Boolean);
  if (!found) return undefined;
  const { day, month = '', year } = found.groups ?? {};
  const monthNumber =
    Number(month) || MONTHS.findIndex((name) => name.toLowerCase().startsWith(month.toLowerCase())) + 1;
  return {
    has: (time) =>
      (!year || time.startsWith(year)) &&
      Number(time.slice(5, 7)) === monthNumber &&
      (!day || Number(time.slice(8, 10)) === Number(day)),
    rest: query.replace(found[0], ''),
  };
}
