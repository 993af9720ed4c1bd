// Tells a table from a plain list. A comma or a semicolon is legal in a URL, so it counts as a delimiter only with evidence.

import { quote } from '../text.ts';
import type { Warning } from '../warnings.ts';
import { type Cells, cellAt } from './column.ts';
import { findFields, type Positions } from './fields-by-column.ts';
import { findHeader, knownHeadings, usualSize } from './header.ts';
import { recordReader, type TableRecord } from './records.ts';
import { isAddress } from './typed-url.ts';

export interface Table {
  readonly delimiter: string;
  readonly positions: Positions;
  /** How many columns it has. */
  readonly size: number;
  readonly header: TableRecord | undefined;
  /** The first line below the header and any title. */
  readonly firstLine: number;
}

/** The kinds of evidence that a character is the delimiter, from the weakest to the strongest. */
const SIGNS = ['none', 'onEveryLine', 'headerAlone', 'text', 'layout', 'values', 'header'] as const;
type Sign = (typeof SIGNS)[number];

interface Reading {
  readonly table: Table;
  readonly sign: Sign;
  readonly guesses: readonly Warning[];
  readonly urlCharacters: number;
}

const DELIMITERS = ['\t', ',', ';', '|', '，', ' '];
/** For a single column under its heading. */
const NO_DELIMITER = '\0';

/** `lines` are the first of the file. Without a table, it is a plain list. */
export function findTable(lines: readonly string[]): { table?: Table | undefined; guesses: readonly Warning[] } {
  const readings = [...DELIMITERS.filter((mark) => lines.some((line) => line.includes(mark))), NO_DELIMITER].map(
    (delimiter) => readWith(delimiter, lines),
  );
  // The wrong delimiter leaves other cells glued to the URLs.
  readings.sort((a, b) => SIGNS.indexOf(b.sign) - SIGNS.indexOf(a.sign) || a.urlCharacters - b.urlCharacters);
  const { table, sign, guesses } = readings[0] as Reading;
  const doubt = (message: string): Warning => ({ code: 'columns-guessed', message });
  const mark = quote(table.delimiter);
  if (sign === 'none') return { guesses: [] };
  if (sign === 'onEveryLine') {
    const message = `Every line has a ${mark}, which was read as part of its URL. If it parts columns, add a header row that names each.`;
    return { guesses: [doubt(message)] };
  }
  if (sign !== 'text') return { table, guesses };
  const message = `Each URL was taken to end at its first ${mark}, and the rest to be another column. If that is wrong, put the URLs in quotes.`;
  return { table, guesses: [doubt(message), ...guesses] };
}

function readWith(delimiter: string, lines: readonly string[]): Reading {
  const records = recordReader(delimiter)({ first: 1, lines }, true);
  const found = findHeader(records, delimiter === NO_DELIMITER ? 1 : 2);
  const { rows } = found;
  // Spaces also separate the words of a title.
  const isTitle = delimiter === ' ' && knownHeadings(found.header?.cells ?? []) < 2;
  const header = isTitle ? undefined : found.header;
  const cells = rows.map((row) => row.cells);
  const { positions, guesses } = findFields(header?.cells, cells);
  const split = rows.filter((row) => row.cells.length > 1);
  const size = header?.cells.length ?? Math.max(usualSize(split), ...Object.values(positions).map((at = 0) => at + 1));
  const table = { delimiter, positions, size, header, firstLine: header ? header.line + 1 : (rows[0]?.line ?? 1) };
  const urlCharacters = cells.reduce((sum, row) => sum + cellAt(row, positions.loc ?? 0).length, 0);
  return { table, sign: signOf(table, rows, split), guesses, urlCharacters };
}

function signOf(table: Table, rows: readonly TableRecord[], split: readonly TableRecord[]): Sign {
  const { delimiter, header, positions } = table;
  const { loc, lastmod, changefreq, priority, type, indexable } = positions;
  if (loc === undefined) return 'none';
  const isMostlySplit = split.length * 2 > rows.length;
  if (header) return isMostlySplit ? 'header' : 'headerAlone';
  const most = (test: (cells: Cells, text: string) => boolean): boolean =>
    split.filter(({ cells, text }) => test(cells, text)).length * 2 > split.length;
  const hasDates =
    lastmod !== undefined &&
    split.some(({ cells }) => /\D/.test(cellAt(cells, lastmod)) && !(delimiter === ',' && opensDateRange(cells[loc])));
  // Dates may be missing from many rows of a list that was typed by hand.
  if (hasDates && split.length * 2 >= rows.length) return 'values';
  if (!isMostlySplit || (delimiter !== '\t' && most((cells) => cells.every((cell) => isAddress(cell.trim())))))
    return 'none';

  const hasPriorities =
    priority !== undefined && most((cells) => /^\s*(?:[01]?[.,]\d+|1)?\s*$/.test(cells[priority] ?? ''));
  if (hasPriorities || (changefreq ?? type ?? indexable) !== undefined) return 'values';
  if (delimiter === ' ') return split.some(({ cells }) => isWholeUrl(cells[0])) && loc === 0 ? 'text' : 'none';
  const isLaidOut = (cells: Cells, text: string): boolean =>
    text.includes('"') || cells.slice(1).every((cell) => cell.trim() === '');
  if (delimiter === '\t' || loc > 0 || most(isLaidOut)) return 'layout';

  // In `;jsessionid=1` and `?size=s,m`, the delimiter is part of the URL.
  const own = split.filter(({ cells: [url = '', next = ''] }) => /^\S*=/.test(next) || /\?\S*$/.test(url));
  const isEveryLine = split.length === rows.length && rows.length > 1 && own.length * 2 <= rows.length;
  const isText = (next = ''): boolean => /\s/.test(next) || (isEveryLine && /^[\p{Lu}\p{Lo}][^=/_%.]*$/u.test(next));
  if (positions.status !== undefined || most((cells) => isText(cells[1]))) return 'text';
  if (!isEveryLine) return 'none';
  const isLikely = split.some(({ cells }) => isWholeUrl(cells[0])) || (delimiter !== ',' && rows.length > 2);
  return isLikely ? 'text' : 'onEveryLine';
}

/** Whether a URL ends where URLs do: at its host, a slash or a page's extension. */
function isWholeUrl(url = ''): boolean {
  return /^https?:\/\/[^/]+$|(?:\/|\.(?:html?|php|aspx?))$/i.test(url);
}

/** As in `?range=2024-01-01,2024-02-01`, where the second date belongs to the URL. */
function opensDateRange(url = ''): boolean {
  return /=\d{4}-\d\d-\d\d$/.test(url);
}
