import { pathOf } from './normalise.ts';

/** A URL's path and query with numbers and query values masked, so that pages of one template look alike. */
export function shapeOf(url: string): string {
  return pathOf(url).replace(/=[^&]*|\d+/g, (match) => (match[0] === '=' ? '=' : '0'));
}

const MONTH = '(?:\\d\\d?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE_AT_THE_END = new RegExp(`[/_-]\\d{4}[/_-]${MONTH}(?:[/_-]\\d\\d?)?(?:/|\\.\\w+)?(?:\\?|$)`, 'i');
const DATE_IN_THE_QUERY = /=\d{4}(?:-|\/|%2F)\d\d?\b|[?&][\w-]*(?:year|month|date|week)=-?\d/i;

/** Whether a URL names a month or a day and nothing within it, as the pages of a calendar do. */
export function isCalendarUrl(url: string): boolean {
  return DATE_AT_THE_END.test(url) || DATE_IN_THE_QUERY.test(url);
}
