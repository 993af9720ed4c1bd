// Reads a redirect map that is a table, such as a spreadsheet or a plug-in's export.
import { usageError } from '../core/errors.ts';
import type { Cells } from '../lists/column.ts';
import { findLine, type Lines } from '../lists/lines.ts';
import { filledRecordReader, isComment, type TableRecord } from '../lists/records.ts';
import { withoutCopyMarks } from '../lists/typed-url.ts';
import { isPattern, isUrlOrPath, type MapRule, markOf, NO_TARGET } from './map-rule.ts';

/** In a tie, the earlier wins. */
const DELIMITERS = ['\t', ';', ',', '|', ' '];
const NAMES_OLD =
  /(?<![a-z])(?:old|from|source|src|origin\w*|legacy|previous|alte?r?|von|quelle|ancien\w*|antigu\w*)|旧|原/i;
const NAMES_NEW = /(?<![a-z])(?:new|to(?![a-z])|target|dest|final|neu|nach|ziel|nouve|nuev)|新|目标/i;

/** Only a plug-in's export has a column that says how an old address is matched. */
const NAMES_MATCHING = /^(?:match(?:ing|.?type)?|comparison|format|regex)$/i;
/** A path without its first slash, such as `news/old`. */
const BARE_PATH = /^(?!\w+:)[\p{L}\p{N}_%?]/u;

/** Each call reads the file again from its start, so that its records are never all in memory. */
type Records = () => Iterable<TableRecord>;

interface Table {
  /** Empty if the table has none. */
  readonly header: Cells;
  readonly rows: Records;
  /** How many rows have two addresses or more. */
  readonly pairs: number;
  /** The columns that hold addresses, from left to right. */
  readonly columns: readonly number[];
}

/** `name` is the file's, for messages. */
export function* rulesInTable(file: Iterable<Lines>, name: string): Generator<MapRule> {
  const { header, rows, columns } = tableWithMostPairs(file, name);
  const [fromAt, toAt] = oldAndNewOf(columns, header);
  for (const { line, cells } of rows()) {
    const refuse = (cause: string): Error => usageError(`${name}, line ${line}: ${cause}.`);
    if (cells.length === 0) throw refuse('a quote opens and never closes');
    const [from = '', to = ''] = [cells[fromAt], cells[toAt]].map((cell) => cell?.replace(/\s+#.*/, ''));
    const unchecked = markOf(cells, header) ?? (isPattern(from, to) ? 'a wildcard or pattern' : undefined);
    if (!unchecked && header.length > 0 && cells.slice(header.length).some(Boolean))
      throw refuse('the row has more cells than the header. Put quotes around an address that holds the separator');
    yield { line, from, to, unchecked };
  }
}

/**
 * The right delimiter is the one that gives the most rows with two addresses. `findTable` cannot choose it, since in a list
 * of pages `/a,/b` is one URL.
 */
function tableWithMostPairs(file: Iterable<Lines>, name: string): Table {
  let best: Table | undefined;
  for (const delimiter of DELIMITERS) {
    if (findLine(file, delimiter === ' ' ? /[ \t]/ : new RegExp(`[${delimiter}]`)) === undefined) continue;
    const table = tableOf(() => recordsOf(file, delimiter));
    if (table.pairs > (best?.pairs ?? 0)) best = table;
  }
  if (best) return best;
  throw usageError(
    `${name} has no row with an old and a new address. Give a CSV or text file with two columns of URLs, or of paths that start with /.`,
  );
}

/** Without empty rows and comments. A row whose quote never closes is kept, and has no cells. */
function* recordsOf(file: Iterable<Lines>, delimiter: string): Generator<TableRecord> {
  const read = filledRecordReader(delimiter);
  const plain = (line: string): string => withoutCopyMarks(delimiter === ' ' ? line.replaceAll('\t', ' ') : line);
  const tidied = (records: readonly TableRecord[]): TableRecord[] =>
    records
      .map((record) => ({ ...record, cells: record.cells.map((cell) => cell.trim()) }))
      .filter((record) => !isComment(record));
  let next = 1;
  for (const { first, lines } of file) {
    yield* tidied(read({ first, lines: lines.map(plain) }, false));
    next = first + lines.length;
  }
  yield* tidied(read({ first: next, lines: [] }, true));
}

function tableOf(typed: Records): Table {
  const { header, firstLine } = topOf(withLeadingSlashes(typed()));
  // Two exports that were joined have the header twice.
  const isHeader = (cells: Cells): boolean => cells.length > 0 && cells.join() === header.join();
  function* rows(): Generator<TableRecord> {
    if (firstLine === undefined) return;
    for (const record of withLeadingSlashes(typed()))
      if (record.line >= firstLine && !isHeader(record.cells)) yield record;
  }
  let pairs = 0;
  const columns = new Set<number>();
  for (const { cells } of rows()) {
    const found = cells.flatMap((cell, i) => (isLocation(cell) ? i : []));
    if (found.length > 1) pairs++;
    for (const column of found) columns.add(column);
  }
  return { header, rows, pairs, columns: [...columns].sort((a, b) => a - b) };
}

/** The rows begin at the first address. The header is the last line above them that names the old address, or else the last of all. */
function topOf(records: Iterable<TableRecord>): { header: Cells; firstLine?: number } {
  let named: Cells | undefined;
  let last: Cells = [];
  for (const { line, text, cells } of records) {
    if (cells.length === 0 ? text.includes('/') : cells.some(isLocation))
      return { header: named ?? last, firstLine: line };
    if (cells.filter(Boolean).length < 2) continue;
    last = cells;
    if (cells.some((cell) => NAMES_OLD.test(cell))) named = cells;
  }
  return { header: [] };
}

/** An address, or a pattern of addresses. A heading such as "Old URL*" is neither. */
function isLocation(cell: string): boolean {
  return isUrlOrPath(cell) || (/^\^|^[~(.*\\].*\//.test(cell) && isPattern(cell));
}

/** Some plug-ins export paths without their first slash. In any other table, such a cell is more likely a mistake. */
function* withLeadingSlashes(records: Iterable<TableRecord>): Generator<TableRecord> {
  let mend: ((record: TableRecord) => TableRecord) | undefined;
  for (const record of records) {
    yield mend ? mend(record) : record;
    if (mend) continue;
    if (record.cells.some(isLocation)) mend = (row) => row;
    else if (record.cells.some((cell) => NAMES_MATCHING.test(cell))) mend = slashAdder(record.cells);
  }
}

function slashAdder(header: Cells): (record: TableRecord) => TableRecord {
  const columns = [NAMES_OLD, NAMES_NEW].map((names) => header.findIndex((cell) => names.test(cell)));
  const lacksSlash = (cell: string, i: number): boolean =>
    columns.includes(i) && cell !== header[i] && !NO_TARGET.test(cell) && !isLocation(cell) && BARE_PATH.test(cell);
  return (record) => ({ ...record, cells: record.cells.map((cell, i) => (lacksSlash(cell, i) ? `/${cell}` : cell)) });
}

/** Of the columns that hold addresses, the old one comes first unless the header says otherwise. */
function oldAndNewOf(columns: readonly number[], header: Cells): [number, number] {
  const named = (names: RegExp, other: RegExp): number | undefined =>
    columns.find((i) => names.test(header[i] ?? '') && !other.test(header[i] ?? ''));
  const toNamed = named(NAMES_NEW, NAMES_OLD);
  const fromAt = named(NAMES_OLD, NAMES_NEW) ?? (columns.find((i) => i !== toNamed) as number);
  return [fromAt, toNamed ?? (columns.find((i) => i !== fromAt) as number)];
}
