// What is said about a list or an entry. It travels as a code with values, so that the browser page can word it in any language.
import { SitemapsmithError } from '../core/errors.ts';
import { grouped } from '../core/text.ts';
import type { Warning, WarningCode } from '../core/warnings.ts';

/** Why a text is no date. Each follows the text in a sentence. */
export const DATE_FAULTS = {
  notDate: 'is not a date; write it as YYYY-MM-DD',
  notDay: 'is not a day in the calendar',
  notTime: 'is not a time of day',
  dayNumber: "looks like a spreadsheet's day number; format the column as YYYY-MM-DD",
  ambiguousDate: 'is ambiguous; write it as YYYY-MM-DD',
} as const;
export type DateFault = keyof typeof DATE_FAULTS;

const ENCODING_CURE = 'Save the file as UTF-8, or name its encoding with --encoding, such as windows-1252 or gbk.';

/** `{name}` is a blank for a value, and `{one|many}` is chosen by the value `count`. */
export const ENGLISH = {
  // Why a line is skipped or a cell ignored
  notUrl: '{value} is not a URL that starts with http:// or https://',
  noUrl: 'the URL is missing',
  path: '{value} is a path; pass --public-url to say where it lives',
  noHost: '{value} has no valid host',
  password: '{value} holds a user name or password',
  tooLong: 'the URL has {length} characters; the limit is {limit}',
  tooShort: '{value} is shorter than the {limit} characters that the schema asks for',
  badBytes: "{value} has bytes that are not in the file's encoding; pass --encoding",
  columns: '{value} has several columns; add a header row that names each, or put the URL in quotes',
  twoUrls: '{value} holds a control character or a second URL; write one URL a line',
  runTogether: '{value} is two URLs run together; write one URL a line',
  aboveTable: '{value} stands above the table; if it is a page, give it a row',
  otherOrigin: '{value} is not on {origin}, and a sitemap lists one origin; --public-url chooses which',
  subdomain: '{value} is not on {origin}, and a sitemap lists one origin; for Baidu, --domain admits subdomains',
  otherDomain: '{value} is not on {domain} or a subdomain of it',
  indexPart: '{value} is a part of an index, not a page; give that file itself',
  notDate: `lastmod {value} ${DATE_FAULTS.notDate}`,
  notDay: `lastmod {value} ${DATE_FAULTS.notDay}`,
  notTime: `lastmod {value} ${DATE_FAULTS.notTime}`,
  dayNumber: `lastmod {value} ${DATE_FAULTS.dayNumber}`,
  ambiguousDate: `lastmod {value} ${DATE_FAULTS.ambiguousDate}, or pass --date-order dmy or mdy`,
  notChangefreq: 'changefreq {value} is not one of {choices}',
  notMobile: 'mobile {value} is not one of {choices} or "pc"',
  notPriority: 'priority {value} is not a number from 0 to 1',
  notJson: 'the line is not valid JSON',
  notListed: 'the line says "listed": false',
  openQuote: 'a quote opens and never closes',
  extraCells: 'the row has more cells than the table has columns; put quotes around a value that holds {value}',
  /** For what only a program's entries or a flag can cause, which the page never meets. */
  untranslated: '{english}',

  // Warnings
  baiduLongUrl: 'Baidu may ignore URLs over {limit} bytes. This sitemap has {count}, the first being {value}.',
  extensionsDropped:
    'The images, videos, news or alternates of {count} {entry|entries} were not carried over. A crawl can fill them in.',
  decomposed:
    'The URL on line {line} has an accent as a character of its own, as file names from a Mac do. It is taken that way, so check that it opens.',
  lastmodGuessed:
    'Column {column} holds dates, and was read as lastmod. Head it "lastmod" if they say when each page last changed, and remove it if not.',
  datesUnused:
    'The dates in {column|columns} {column} were not used. If a column says when each page last changed, head it "lastmod".',
  otherSheets:
    'Only the sheet {value} was read. There are URLs in {others} too. To read another sheet, move it to the front.',
  passedOver:
    'Text beside the URL was passed over on {count} {line|lines}. If it is part of the URL, put the whole URL in quotes.{lines}',
  noteInUrl:
    'What may be a note was kept as part of the URL on {count} {line|lines}. Remove it if it is one, and write a space in a URL as %20.{lines}',
  titles: 'Read as a title or a header, not as a page:{lines}',
  urlColumnGuessed:
    'Several columns hold URLs, and column {column} was read. If that is wrong, head the right one "url".',
  keptWhole:
    'Every line has a {value}, which was read as part of its URL. If it parts columns, add a header row that names each.',
  cutAtMark:
    'Each URL was taken to end at its first {value}, and the rest to be another column. If that is wrong, put the URLs in quotes.',
  rowsLeftOut:
    "This is a crawler's export, so only its indexable pages and documents are listed. Rows left out: {status} for their HTTP status, {type} for their content type, {marked} marked as not indexable.{lines}",

  // Why a file cannot be read
  bytesInUrl: `Line {line} has bytes that are not valid in the file's encoding, in the URL {value}. ${ENCODING_CURE}`,
  bytesInHeading: `Line {line} has bytes that are not valid in the file's encoding, in the heading {value} of a column of dates. ${ENCODING_CURE}`,
  oldWorkbook:
    'This is an old workbook (.xls), or one that has a password. Save it as .xlsx without a password, or as CSV.',
  otherArchive:
    'This is a zip archive or a workbook of another kind, such as .ods. Save the sheet as .xlsx or CSV, or unpack the archive.',
  damagedWorkbook:
    'This workbook or zip archive is damaged or incomplete ({english}). Save the sheet again, as .xlsx or CSV.',
  largeWorkbook:
    'This workbook is too large: it inflates to over {limit} MiB, or its sheets span over {count} cells. Save the sheet as CSV.',
  jsonDocument: 'This is one JSON document. Write JSON Lines instead: one {"url": …} object a line.',
  binary: 'This is a binary file, not a list of URLs. If it is text, save it as UTF-8.',
  fewUrls: 'Over {count} lines hold no URL, and under 1% hold one. Remove the empty lines, or give another file.',
  longLine: 'Line {line} is over a million characters long. A list has one URL a line.',
  otherXml: 'This is a {root} document, not a sitemap or a feed.',
  brokenXml: 'Line {line} is not well-formed XML: {english}',
} as const;

export type MessageCode = keyof typeof ENGLISH;

/** The first few of some lines, each with its text in quotes. */
export interface Excerpt {
  readonly shown: readonly { readonly line: number; readonly text: string }[];
  readonly total: number;
}

/** A number is an amount, and is written with its thousands grouped. So a line's number is given as a string. */
type Value = string | number | Excerpt;

/** The names of the values that a wording needs. */
type Blanks<Wording> = Wording extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${string}|${string}` ? 'count' : Name extends `"${string}` ? never : Name) | Blanks<Rest>
  : never;

export class Message<Code extends MessageCode = MessageCode> {
  readonly code: Code;
  readonly values: Readonly<Record<string, Value>>;

  constructor(code: Code, values: Record<Blanks<(typeof ENGLISH)[Code]>, Value>) {
    this.code = code;
    this.values = values;
  }

  /** A message again, after it has been through JSON. */
  static from({ code, values }: Pick<Message, 'code' | 'values'>): Message {
    return new Message(code, values as ConstructorParameters<typeof Message<MessageCode>>[1]);
  }

  /** In English, as the command and the library say it. */
  toString(): string {
    return fillBlanks(ENGLISH[this.code], this.values, 'line')
      .map(({ text }) => text)
      .join('');
  }
}

/** Cuts a wording into its own words and its filled blanks. `lineWord` goes before each number in an excerpt. */
export function fillBlanks(
  wording: string,
  values: Message['values'],
  lineWord: string,
): { readonly text: string; readonly blank?: string }[] {
  return wording.split(/\{([@\w|]+)\}/).map((piece, index) => {
    if (index % 2 === 0) return { text: piece };
    const [one = '', many] = piece.split('|');
    if (many !== undefined) return { text: values.count === 1 ? one : many };
    const value = values[piece] ?? '';
    if (typeof value !== 'object') return { text: typeof value === 'number' ? grouped(value) : value, blank: piece };
    const lines = value.shown.map(({ line, text }) => `\n${lineWord} ${line}: ${text}`);
    return { text: lines.join('') + (value.total > lines.length ? '\n…' : '') };
  });
}

export interface ListWarning extends Warning {
  /** What `message` was made from. Warnings that the page never shows have none. */
  readonly coded?: Message;
}

export function listWarning(code: WarningCode, coded: Message): ListWarning {
  return { code, message: String(coded), coded };
}

export class UnreadableList extends SitemapsmithError {
  readonly coded: Message;
  /** Naming the file's encoding would mend it. */
  readonly needsEncoding: boolean;

  constructor(coded: Message) {
    super('unreadable-list', String(coded));
    this.coded = coded;
    this.needsEncoding = coded.code === 'bytesInUrl' || coded.code === 'bytesInHeading';
  }
}
