// The shape of a URL is what remains when the parts that differ among pages of one template are masked. From fine to coarse,
// for /repo/tree/v2/readme?id=7:
//
//   withoutQueryValues   /repo/tree/v2/readme?id=*
//   shapeOf              /repo/tree/v0/readme?id=
//   folderPatternOf      /repo/tree/*?id=*
//   sectionShapeOf       /repo/*/*/*?id=
import { pathOf } from './normalise.ts';

/** What stands before the query, and each `name=value` of it. A URL without a `?` has no pairs. */
export function splitQuery(url: string): { path: string; pairs: string[] } {
  const at = url.indexOf('?');
  return at < 0 ? { path: url, pairs: [] } : { path: url.slice(0, at), pairs: url.slice(at + 1).split('&') };
}

export function parameterNameOf(pair: string): string {
  return pair.split('=', 1)[0] as string;
}

/** Takes a path with its query. The result is a pattern that `--exclude` accepts. */
export function withoutQueryValues(pathAndQuery: string): string {
  return pathAndQuery.replace(/=[^&]*/g, '=*');
}

/** Masks numbers and query values. States hold hashes of this, so a change needs a new `EXTRACTOR_VERSION`. */
export function shapeOf(url: string): string {
  return pathOf(url)
    .replace(/=[^&]*/g, '=')
    .replace(/\d+/g, '0');
}

/** Keeps the first two folders and the names in the query. The result is a pattern that `--exclude` accepts. */
export function folderPatternOf(url: string): string {
  const [path = '', query] = pathOf(url).split('?', 2);
  const folders = (/^(?:\/[^/]*(?=\/)){0,2}\//.exec(path)?.[0] ?? '/').replace(/[\da-f]{7,}|\d+/g, '*');
  return `${folders}*${query === undefined ? '' : `?${withoutQueryValues(query)}`}`;
}

/** Masks slugs too. Keeps only the first folder, the depth and the names in the query. */
export function sectionShapeOf(url: string): string {
  const [path = '', query = ''] = shapeOf(url).split('?', 2);
  const segments = path.split('/').slice(1);
  return `/${segments.map((segment, i) => (i === 0 && segments.length > 1 ? segment : '*')).join('/')}?${query}`;
}

const MONTH = '(?:\\d\\d?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE_AT_THE_END = new RegExp(`[/_-]\\d{4}[/_-]${MONTH}(?:[/_-]\\d\\d?)?(?:/|\\.\\w+)?(?:\\?|$)`, 'i');
const DATE_IN_THE_QUERY = /=\d{4}(?:-|\/|%2F)\d\d?\b|[?&][\w-]*(?:year|month|date|week)=-?\d/i;

/** Whether a URL names a month or a day and nothing within it, as the pages of a calendar do. */
export function isCalendarUrl(url: string): boolean {
  return DATE_AT_THE_END.test(url) || DATE_IN_THE_QUERY.test(url);
}
