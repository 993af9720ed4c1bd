import { isDate } from '../sitemap/dates.ts';
import type { Cells } from './column.ts';
import { HINTS, isUrlHeading, plainHeading } from './headings.ts';
import { isComment, type TableRecord } from './records.ts';
import { isAddress } from './typed-url.ts';

export interface HeaderAndRows {
  readonly header: TableRecord | undefined;
  /** The records below it that hold an address. */
  readonly rows: readonly TableRecord[];
}

export function holdsAddress({ cells }: TableRecord): boolean {
  return cells.some((cell) => isAddress(cell.trim()));
}

/** For a line above a table. */
export function isTitle(record: TableRecord): boolean {
  return !holdsAddress(record) && !record.text.includes('://');
}

/** The most common number of cells. In a tie, the smaller number wins. */
export function usualSize(rows: readonly TableRecord[]): number {
  const sizes = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const times = (size: number): number => sizes.lastIndexOf(size) - sizes.indexOf(size);
  return sizes.reduce((best, size) => (times(size) > times(best) ? size : best), sizes[0] ?? 0);
}

/**
 * Tells the header from titles and notes. It has a heading that is known for URLs, or stands above the first row with as many
 * cells as the rows have. A title may hold a URL, so a few may come before a known heading.
 */
export function findHeader(records: readonly TableRecord[], minHeadings: number): HeaderAndRows {
  const all = records.filter((record) => !isComment(record) && holdsAddress(record));
  let best: HeaderAndRows & { merit: number } = { header: undefined, rows: all, merit: 0 };
  for (const header of records) {
    const headings = header.cells.map((cell) => cell.trim()).filter(Boolean);
    if (headings.length < minHeadings || headings.some((cell) => isAddress(cell) || isDate(cell))) continue;
    const rows = all.filter(({ line }) => line > header.line);
    const above = all.length - rows.length;
    if (above > rows.length) break;
    const known = knownHeadings(headings);
    const size = usualSize(rows);
    const fits =
      headings.some(isUrlHeading) && (header.cells.length >= size || known > 1)
        ? true
        : header.cells.length === size && size > 1 && !isComment(header) && (above === 0 || known > 1);
    // In a tie, the lower line is the header and the upper a title, unless rows lie between them.
    const merit = known + headings.length;
    if (fits && (merit > best.merit || (merit === best.merit && rows.length === best.rows.length)))
      best = { header, rows, merit };
  }
  return best;
}

export function knownHeadings(headings: Cells): number {
  const hints = [HINTS.url, HINTS.modified, HINTS.lastmod, HINTS.date, HINTS.otherDate, HINTS.priority, HINTS.mobile];
  return headings.filter((cell) => isUrlHeading(cell) || hints.some((hint) => hint.test(plainHeading(cell)))).length;
}

/**
 * Whether a record among the rows of a table reads as the header of another, and not as a row that lacks its URL. `hints` is how
 * many other signs of that there are, such as an empty line above it. The other table may have another delimiter.
 */
export function isLaterHeader(record: TableRecord, hints: number): boolean {
  if (holdsAddress(record) || isComment(record)) return false;
  const cells = record.cells.length === 1 ? record.text.replaceAll('"', '').split(/[\t,;|]/) : record.cells;
  const headings = cells.map((cell) => cell.trim()).filter(Boolean);
  if (headings.length < 2 || headings.some((cell) => isAddress(cell) || isDate(cell))) return false;
  return headings.some(isUrlHeading) || knownHeadings(headings) + hints >= 2;
}

/** The line at which a second table begins. A few lines with URLs above a header are more likely its title than a table. */
export function secondHeaderLine(records: readonly TableRecord[]): number | undefined {
  const firstRow = records.findIndex(holdsAddress);
  return records.find((record, at) => {
    if (firstRow < 0 || at <= firstRow || !isLaterHeader(record, 1)) return false;
    const { header, rows } = findHeader(records.slice(0, at), 2);
    if (record.text === header?.text) return false;
    const split = rows.filter(({ cells }) => cells.length > 1).length;
    return split > 0 && split + knownHeadings(header?.cells ?? []) >= 3;
  })?.line;
}
