// Finds the URL in a line or a cell that has more: a bullet, a number, a note, or the cells of a stray row.
import { isDate } from '../sitemap/dates.ts';
import { hasStrayMark, withoutLastMarks } from './marks.ts';
import type { Row } from './row.ts';
import { isAddress, isWholeUrl, urlRow, withoutFullStop } from './typed-url.ts';

const BULLET = String.raw`(?:[-*+>]|(?![\0-\x7f，])[\p{P}\p{S}\p{No}\p{Co}])[\ufe0f]?|\[[ x]\]|o(?=\s)`;
const NUMBER = String.raw`[(（\[]?(?:\p{Nd}{1,7}(?:\.\d{1,3}){0,4}|[ivxlc]{2,6}|[一二三四五六七八九十]{2,3}|\p{L})[.):\]、．）]|#\d+|\d+(?= [-–])`;
const MARKER = new RegExp(
  String.raw`^\s*(?:(?:${BULLET}|${NUMBER})[^\S\t]*){1,3}(?=["'<\[]?https?://|(?<=\s)(?:/|www\.))`,
  'iu',
);
/** In a table, these would be a column of their own. */
const MARKER_CELL = new RegExp(String.raw`^(?:${BULLET}|${NUMBER}|[\d.]+)$`, 'iu');
/** A space may be a part of a file's or a folder's name. Bytes that could not be read may be a letter. */
const ENDS_AS_PATH = /\.[a-z][a-z\d]{1,3}(?:\?\S*)?$|^\S+ [\p{L}\d\ufffd][^\s/]*\/\S*$/iu;
/** `/about,About` may be a URL and its title. `/Paris,Texas` looks the same, so neither is cut. */
const ENDS_AS_TITLE = /[,;|](?:\p{Lu}\p{L}{2}|\p{Lo}[\p{L}\p{M}])[^/=]*$/u;
/** Nearly every line of a long list, also in Chinese, passes this test. It is much quicker than the others. */
const PLAINEST_URL = /^http[\w/:.%?=&\u4e00-\u9fff-]*[\w/\u4e00-\u9fff]$/;
const CLOSERS: Readonly<Record<string, string>> = { '"': '"', "'": "'", '<': '>', '(': ')', '“': '”', '`': '`' };

/** Takes the bullet or the number from an item of a list. */
export function withoutMarker(text: string): string {
  return text.startsWith('http') ? text : text.replace(MARKER, '');
}

/** `#12` and a spreadsheet's `#N/A` or `#REF!` are values, not comments. */
export function isCommentLine(text: string): boolean {
  return text.startsWith('#') && !/^#(?:\d|N\/A|[A-Z]+[!?])/.test(text);
}

export function isBareUrl(text: string): boolean {
  return PLAINEST_URL.test(text) || (text.startsWith('http') && !/[\s,;|]/.test(text) && !hasStrayMark(text));
}

/** A line that should hold a URL alone. */
export function plainRow(text: string, line: number): Row {
  const start = isAddress(text.replace(/^["'<]/, '')) ? Number(/^["'<]/.test(text)) : text.search(/https?:\/\//i);
  if (start < 0) return urlRow(line, text.replace(/^"(.*)"$/, '$1'));
  const rest = text.slice(start);
  const opener = text[start - 1] ?? '';
  const closer = CLOSERS[opener] ?? (/[,;|]/.test(opener) ? opener : '\n');
  // A URL may have apostrophes and brackets of its own.
  const closedAt = /[')]/.test(closer) ? rest.lastIndexOf(closer) : rest.indexOf(closer);
  const end = closedAt < 0 ? endOfUrl(rest) : closedAt;
  const before = text.slice(0, closedAt < 0 ? start : start - 1).trim();
  const after = withoutFullStop(rest.slice(closedAt < 0 ? end : end + 1).trim());
  // With nothing but marks between them, neither of two URLs is the note.
  if (/^[^\p{L}\d#]*https?:\/\//iu.test(after)) return urlRow(line, rest);
  const beside = [MARKER_CELL.test(before) ? '' : before, after.startsWith('#') ? '' : after];
  const url = rest.slice(0, end).trim();
  const isUnsure = closedAt < 0 && (mayHoldNote(url) || (ENDS_AS_TITLE.test(url.slice(-200)) && !isWholeUrl(url)));
  return rowWith(line, url, beside.filter(Boolean).join(' … '), isUnsure);
}

/** A table's cell. Its ends are known, so only what is plainly a note is cut from it. */
export function cellRow(text: string, line: number): Row {
  if (!mayHoldNote(text) || !isAddress(text)) return urlRow(line, text);
  const [, head = '', note = ''] = /^(\S*)\s*(.*)$/s.exec(text) ?? [];
  const isNote = isWholeUrl(head) || withoutLastMarks(head) !== head || /^[^\p{L}\d\ufffd]/u.test(note);
  return isNote ? plainRow(text, line) : rowWith(line, text, '', true);
}

function rowWith(line: number, url: string, passedOver: string, isUnsure: boolean): Row {
  const row = urlRow(line, url);
  return row.problem ? row : { ...row, passedOver, mayHoldNote: isUnsure && isAddress(url) };
}

function mayHoldNote(url: string): boolean {
  return /\s/.test(url) || hasStrayMark(withoutFullStop(url));
}

/** Where the URL at the start of the text ends. */
function endOfUrl(text: string): number {
  const [own = ''] = text.split(/\t|\s#/, 1);
  const row = own.slice(0, startOfCells(own)).trimEnd();
  const [head = ''] = row.split(/\s/, 1);
  const url = !isWholeUrl(head) && !/[,;|，]$/.test(head) && ENDS_AS_PATH.test(row) ? row : head;
  let end = url.length;
  while (/[,;|，；、]/.test(url[end - 1] ?? '')) end--;
  return withoutLastMarks(url.slice(0, end)).length;
}

/** Where the other cells begin in a row that has strayed into a plain list. A date or a title shows that it is one. */
function startOfCells(text: string): number | undefined {
  // In a query, a comma may well come before a date.
  for (const mark of text.includes('?') ? [';', '|', ', '] : [';', '|', ',']) {
    const [url = '', ...cells] = text.split(mark, 20);
    if (mark === ',' && opensDateRange(url)) continue;
    const hasDate = cells.some((cell) => /\d{4}/.test(cell) && /\D/.test(cell) && isDate(cell));
    const hasTitle =
      /^[\p{Lu}\p{Lo}][^=]*$/u.test(cells[0] ?? '') && (isWholeUrl(url) || (mark !== ',' && /\s/.test(cells[0] ?? '')));
    if ((hasDate || hasTitle) && !/\s/.test(url.trim()) && !goesOnToEnd([url, ...cells])) return url.length;
  }
  return undefined;
}

/** Whether the cells are one URL that was cut at its own commas, as `/news,2025-01-02,title.html` would be. */
export function goesOnToEnd([first = '', ...others]: readonly string[]): boolean {
  const last = others.at(-1) ?? '';
  return isAddress(first) && !isWholeUrl(first) && !isAddress(last) && !/\s/.test(others.join()) && isWholeUrl(last);
}

/** As in `?range=2024-01-01,2024-02-01`, where the second date belongs to the URL. */
export function opensDateRange(url = ''): boolean {
  return /[=/]\d{4}-\d\d-\d\d$/.test(url);
}
