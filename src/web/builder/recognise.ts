// The list code words its messages in English, for the command. This tells their kinds apart so that the page can reword them.
import type { Key } from './words/en.ts';

/** Each named group fills the blank of that name in the page's wording. */
export const MESSAGE_PATTERNS = {
  notUrl: /^(?<value>".*") is not a URL that starts with/s,
  noUrl: /^the URL is missing$/,
  path: /^(?<value>".*") is a path; pass --public-url/s,
  noHost: /^(?<value>".*") has no valid host$/s,
  password: /^(?<value>".*") holds a user name or password$/s,
  tooLong: /^the URL has (?<length>\S+) characters; the limit is (?<limit>\S+)$/,
  tooShort: /^(?<value>".*") is shorter than the (?<limit>\d+) characters/s,
  badBytes: /^(?<value>".*") has bytes that are not in the file's encoding/s,
  columns: /^(?<value>".*") has several columns/s,
  twoUrls: /^(?<value>".*") holds a control character or a second URL/s,
  runTogether: /^(?<value>".*") is two URLs run together/s,
  aboveTable: /^(?<value>".*") stands above the table/s,
  otherOrigin: /^(?<value>".*") is not on (?<origin>\S+), and a sitemap lists one origin; --public-url/s,
  subdomain: /^(?<value>".*") is not on (?<origin>\S+), and a sitemap lists one origin; for Baidu/s,
  otherDomain: /^(?<value>".*") is not on (?<domain>\S+) or a subdomain of it$/s,
  indexPart: /^(?<value>".*") is a part of an index/s,
  notDate: /^lastmod (?<value>".*") is not a date;/s,
  notDay: /^lastmod (?<value>".*") is not a day in the calendar$/s,
  notTime: /^lastmod (?<value>".*") is not a time of day$/s,
  dayNumber: /^lastmod (?<value>".*") looks like a spreadsheet's day number/s,
  ambiguousDate: /^lastmod (?<value>".*") is ambiguous/s,
  notChangefreq: /^changefreq (?<value>".*") is not one of (?<choices>.*)$/s,
  notMobile: /^mobile (?<value>".*") is not one of (?<choices>.*) or "pc"$/s,
  notPriority: /^priority (?<value>".*") is not a number from 0 to 1$/s,
  notJson: /^the line is not valid JSON$/,
  notListed: /^the line says "listed": false$/,
  openQuote: /^a quote opens and never closes$/,
  extraCells: /^the row has more cells than the table has columns; .* holds (?<value>".")$/s,
  lastmodGuessed: /^Column (?<column>.*) holds dates, and was read as lastmod/s,
  datesUnused: /^The dates in columns? (?<column>.*) were not used\./s,
  passedOver: /^Text beside the URL was passed over on (?<count>\S+) .*(?<lines>(?:\n.*)+)$/,
  noteInUrl: /^What may be a note was kept as part of the URL on (?<count>\S+) .*(?<lines>(?:\n.*)+)$/,
  titles: /^Read as a title or a header, not as a page:(?<lines>.*)$/s,
  urlColumnGuessed: /^Several columns hold URLs, and column (?<column>.*) was read\./s,
  keptWhole: /^Every line has a (?<value>"."), which was read as part of its URL/,
  cutAtMark: /^Each URL was taken to end at its first (?<value>".")/,
  rowsLeftOut:
    /^This is a crawler's export\D+(?<status>[\d,]+) \D+(?<type>[\d,]+) \D+(?<marked>[\d,]+) [^\n]*(?<lines>.*)$/s,
  baiduLongUrl:
    /^Baidu may ignore URLs over (?<limit>\d+) bytes\. \D+ (?<count>\S+), the first being (?<value>".*")\.$/s,
  extensionsDropped: /^The images, videos, news or alternates of (?<count>\S+) /,
  encodingGuessed: / is not UTF-8, and was read as (?<encoding>\S+)\. /,
  decomposed: /^The URL on line (?<line>\d+) has an accent as a character of its own/,
  workbook: /^This is a workbook /,
  jsonDocument: /^This is one JSON document\./,
  binary: /^This is a binary file/,
  longLine: /^Line (?<line>\d+) is over a million characters long/,
  otherXml: /^This is a (?<root><.*>) document, not a sitemap or a feed/,
  brokenXml: /^Line (?<line>\d+) is not well-formed XML: (?<english>.*)$/s,
} satisfies Partial<Record<Key, RegExp>>;

interface Recognised {
  readonly key: Key;
  readonly values: Readonly<Record<string, string>>;
}

export function recognise(message: string): Recognised | undefined {
  for (const [key, pattern] of Object.entries(MESSAGE_PATTERNS)) {
    const match = pattern.exec(message);
    if (match) return { key: key as Key, values: match.groups ?? {} };
  }
  return undefined;
}
