// Tells a table from a plain list. A comma or a semicolon is legal in a URL, so it counts as a delimiter only with evidence.

import { quote } from '../core/text.ts';
import { type ListWarning, listWarning, Message } from '../sitemap/message.ts';
import { type Cells, cellAt } from './column.ts';
import { findFields, type Positions } from './fields-by-column.ts';
import { findHeader, isTitle, knownHeadings, secondHeaderLine, usualSize } from './header.ts';
import type { Lines } from './lines.ts';
import { goesOnToEnd, opensDateRange } from './plain-line.ts';
import { isComment, recordReader, type TableRecord } from './records.ts';
import { isAddress, isWholeUrl } from './typed-url.ts';
import { QuotedLines } from './unsure-lines.ts';

export interface Table {
  readonly delimiter: string;
  readonly positions: Positions;
  /** How many columns it has. */
  readonly size: number;
  readonly header: TableRecord | undefined;
  /** The heading of a column of dates, if it could not be read. */
  readonly unreadHeading: string | undefined;
  /** The first line below the header and any title. */
  readonly firstLine: number;
}

export interface FoundTable {
  /** Undefined for a plain list. */
  readonly table?: Table | undefined;
  /** The line of a plain list's heading, such as `URL`. */
  readonly headingLine?: number | undefined;
  readonly guesses: readonly ListWarning[];
}

/** The kinds of evidence that a character is the delimiter, from the weakest to the strongest. */
const SIGNS = ['none', 'onEveryLine', 'headerAlone', 'text', 'layout', 'values', 'header'] as const;
type Sign = (typeof SIGNS)[number];

interface Reading {
  readonly table: Table;
  readonly sign: Sign;
  readonly guesses: readonly ListWarning[];
  readonly urlCharacters: number;
  /** Where a second table begins. */
  readonly endLine: number | undefined;
}

const DELIMITERS = ['\t', ',', ';', '|', '，', ' '];
/** For a single column under its heading. */
const NO_DELIMITER = '\0';

/** `lines` are a sample, which begins at line `first`. */
export function findTable(lines: readonly string[], first = 1): FoundTable {
  const readings = [...DELIMITERS.filter((mark) => lines.some((line) => line.includes(mark))), NO_DELIMITER].map(
    (delimiter) => readWith(delimiter, { first, lines }),
  );
  // The rows of a second table say nothing about the columns of the first.
  const endLine = Math.min(...readings.map((reading) => reading.endLine ?? Number.POSITIVE_INFINITY));
  if (Number.isFinite(endLine)) return findTable(lines.slice(0, endLine - first), first);
  // Spaces follow other delimiters too, so they lose a tie. The wrong delimiter leaves other cells glued to the URLs.
  const rank = ({ sign, table }: Reading): number => SIGNS.indexOf(sign) * 2 + Number(table.delimiter !== ' ');
  readings.sort((a, b) => rank(b) - rank(a) || a.urlCharacters - b.urlCharacters);
  const { table, sign, guesses } = readings[0] as Reading;
  const doubt = (code: 'keptWhole' | 'cutAtMark'): ListWarning =>
    listWarning('columns-guessed', new Message(code, { value: quote(table.delimiter) }));
  if (sign === 'none') return { guesses: [] };
  if (table.delimiter === NO_DELIMITER) return { headingLine: table.header?.line, guesses: [] };
  if (sign === 'onEveryLine') return { guesses: [doubt('keptWhole')] };
  if (sign !== 'text') return { table, guesses };
  return { table, guesses: [doubt('cutAtMark'), ...guesses] };
}

function readWith(delimiter: string, sample: Lines): Reading {
  const records = recordReader(delimiter)(sample, true);
  const found = findHeader(records, delimiter === NO_DELIMITER ? 1 : 2);
  const { rows } = found;
  // Spaces also separate the words of a title.
  const isWords = delimiter === ' ' && knownHeadings(found.header?.cells ?? []) < 2;
  const header = isWords ? undefined : found.header;
  const cells = rows.map((row) => row.cells);
  const { positions, guesses, unreadHeading } = findFields(header?.cells, cells);
  const split = rows.filter((row) => row.cells.length > 1);
  const size = header?.cells.length ?? Math.max(usualSize(split), ...Object.values(positions).map((at = 0) => at + 1));
  const table = {
    delimiter,
    positions,
    size,
    header,
    unreadHeading,
    firstLine: header ? header.line + 1 : (rows[0]?.line ?? 1),
  };
  const urlCharacters = cells.reduce((sum, row) => sum + cellAt(row, positions.loc ?? 0).length, 0);
  const sign = signOf(table, rows, split);
  // With URLs above it and no columns below it, a line is a label in a list.
  const isLabel =
    sign === 'headerAlone' &&
    (delimiter === ' ' || records.some(({ line, text }) => line < table.firstLine && isAddress(text.trim())));
  const endLine = delimiter === ' ' ? undefined : secondHeaderLine(records);
  return {
    table,
    endLine,
    sign: isLabel ? 'none' : sign,
    guesses: [...guesses, ...titlesOf(records, table)],
    urlCharacters,
  };
}

/** Names the lines above the rows, since any may be a row that lacks its URL. So may a header that names no field. */
function titlesOf(records: readonly TableRecord[], { firstLine, header, positions }: Table): ListWarning[] {
  const headsField = (at = -1): boolean => cellAt(header?.cells ?? [], at) !== '';
  const isKnown =
    header && (knownHeadings(header.cells) > 0 || [positions.traffic, positions.lastmod].some(headsField));
  const titles = new QuotedLines();
  for (const record of records) {
    const { line, text } = record;
    if (line >= firstLine || (isKnown && record === header) || isComment(record) || !isTitle(record)) continue;
    // Excel's `sep=;` only names the delimiter.
    if (/[\p{L}\d]/u.test(text) && !/^"?sep=/i.test(text)) titles.add(line, text.replace(/\t+/g, ' ').trim());
  }
  return titles.total > 0 ? [listWarning('text-passed-over', new Message('titles', { lines: titles }))] : [];
}

function signOf(table: Table, rows: readonly TableRecord[], split: readonly TableRecord[]): Sign {
  const { delimiter, header, positions } = table;
  const { loc, lastmod, changefreq, priority, type, indexable } = positions;
  if (loc === undefined) return 'none';
  const isMostlySplit = split.length * 2 > rows.length;
  if (header) return isMostlySplit ? 'header' : 'headerAlone';
  const most = (test: (cells: Cells, text: string) => boolean): boolean =>
    split.filter(({ cells, text }) => test(cells, text)).length * 2 > split.length;
  if (delimiter === ',' && most(goesOnToEnd)) return 'none';
  const hasDates =
    lastmod !== undefined &&
    split.some(({ cells }) => /\D/.test(cellAt(cells, lastmod)) && !(delimiter === ',' && opensDateRange(cells[loc])));
  // Dates may be missing from many rows of a list that was typed by hand.
  if (hasDates && split.length * 2 >= rows.length) return 'values';
  if (!isMostlySplit || (delimiter !== '\t' && most((cells) => cells.every((cell) => isAddress(cell.trim())))))
    return 'none';

  const hasPriorities =
    priority !== undefined && most((cells) => /^\s*(?:[01]?[.,]\d+|1)?\s*$/.test(cells[priority] ?? ''));
  if ((changefreq ?? type ?? indexable) !== undefined) return 'values';
  // A path may end in `,1` or `,0.5` too.
  const isSure =
    delimiter !== ',' || loc > 0 || split.some(({ cells, text }) => isWholeUrl(cells[0]) || /[\s"]/.test(text));
  if (hasPriorities && isSure) return 'values';
  if (hasPriorities && split.some(({ cells }) => /^[01]\.\d\d?$/.test(cells[priority] ?? ''))) return 'text';
  if (delimiter === '\t') return 'layout';
  // A note after a space, and a mark at the end of a line, are cut from each line of a plain list.
  if (delimiter === ' ' || most((cells) => cells.slice(1).every((cell) => cell.trim() === ''))) return 'none';
  if (loc > 0 || most((_, text) => text.includes('"'))) return 'layout';
  // The mark is in a note.
  if (most(([url = '']) => /\S\s+\S/.test(url))) return 'none';

  // In `;jsessionid=1` and `?size=s,m`, the delimiter is part of the URL.
  const own = split.filter(({ cells: [url = '', next = ''] }) => /^\S*=/.test(next) || /\?\S*$/.test(url));
  const isEveryLine = split.length === rows.length && rows.length > 1 && own.length * 2 <= rows.length;
  // In `/Paris,Texas (old)` and `/red,green Our colours`, the space comes before a note, and the comma is the URL's own.
  const isText = (next = ''): boolean => /^\s|^[\p{Lu}\p{Lo}]\S*\s+[\p{L}\d]/u.test(next);
  if (positions.status !== undefined || most((cells) => isText(cells[1]))) return 'text';
  if (!isEveryLine) return 'none';
  const isLikely =
    split.some(({ cells }) => isWholeUrl(cells[0])) ||
    (delimiter !== ',' && (rows.length > 2 || most((cells) => /^[\p{Lu}\p{Lo}]/u.test(cells[1] ?? ''))));
  return isLikely ? 'text' : 'onEveryLine';
}
