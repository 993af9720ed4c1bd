// Reads a redirect map that is a table, such as a spreadsheet or a plug-in's export.
import { usageError } from '../core/errors.ts';
import type { Cells } from '../lists/column.ts';
import { isComment, recordReader, type TableRecord } from '../lists/records.ts';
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

interface Table {
  /** Empty if the table has none. */
  readonly header: Cells;
  readonly rows: readonly TableRecord[];
}

/** `name` is the file's, for messages. */
export function rulesInTable(text: string, name: string): MapRule[] {
  const { header, rows } = tableWithMostPairs(text, name);
  const [fromAt, toAt] = addressColumnsOf(rows, header);
  return rows.map(({ line, cells }) => {
    const refuse = (cause: string): Error => usageError(`${name}, line ${line}: ${cause}.`);
    if (cells.length === 0) throw refuse('a quote opens and never closes');
    const [from = '', to = ''] = [cells[fromAt], cells[toAt]].map((cell) => cell?.replace(/\s+#.*/, ''));
    const unchecked = markOf(cells, header) ?? (isPattern(from, to) ? 'a wildcard or pattern' : undefined);
    if (!unchecked && header.length > 0 && cells.slice(header.length).some(Boolean))
      throw refuse('the row has more cells than the header. Put quotes around an address that holds the separator');
    return { line, from, to, unchecked };
  });
}

/**
 * The right delimiter is the one that gives the most rows with two addresses. `findTable` cannot choose it, since in a list
 * of pages `/a,/b` is one URL.
 */
function tableWithMostPairs(text: string, name: string): Table {
  let best: Table | undefined;
  let mostPairs = 0;
  for (const delimiter of DELIMITERS) {
    const table = tableOf(recordsOf(text, delimiter));
    const pairs = table.rows.filter(({ cells }) => cells.filter(isLocation).length > 1).length;
    if (pairs > mostPairs) [best, mostPairs] = [table, pairs];
  }
  if (best) return best;
  throw usageError(
    `${name} has no row with an old and a new address. Give a CSV or text file with two columns of URLs, or of paths that start with /.`,
  );
}

/** Without empty rows and comments. A row whose quote never closes is kept, and has no cells. */
function recordsOf(text: string, delimiter: string): TableRecord[] {
  const lines = (delimiter === ' ' ? text.replaceAll('\t', ' ') : text).split(/\r\n?|\n/);
  return recordReader(delimiter)({ first: 1, lines }, true)
    .map((record) => ({ ...record, cells: record.cells.map((cell) => cell.trim()) }))
    .filter((record) => !isComment(record) && (record.cells.length === 0 || record.cells.some(Boolean)));
}

/** The rows begin at the first address. The header is the last line above them that names the old address, or else the last of all. */
function tableOf(typed: readonly TableRecord[]): Table {
  const records = withLeadingSlashes(typed);
  const first = records.findIndex(({ cells, text }) =>
    cells.length === 0 ? text.includes('/') : cells.some(isLocation),
  );
  if (first < 0) return { header: [], rows: [] };
  const above = records.slice(0, first).flatMap(({ cells }) => (cells.filter(Boolean).length > 1 ? [cells] : []));
  const header = above.findLast((cells) => cells.some((cell) => NAMES_OLD.test(cell))) ?? above.at(-1) ?? [];
  // Two exports that were joined have the header twice.
  const isHeader = (cells: Cells): boolean => cells.length > 0 && cells.join() === header.join();
  return { header, rows: records.slice(first).filter(({ cells }) => !isHeader(cells)) };
}

/** An address, or a pattern of addresses. A heading such as "Old URL*" is neither. */
function isLocation(cell: string): boolean {
  return isUrlOrPath(cell) || (/^\^|^[~(.*\\].*\//.test(cell) && isPattern(cell));
}

/** Some plug-ins export paths without their first slash. In any other table, such a cell is more likely a mistake. */
function withLeadingSlashes(records: readonly TableRecord[]): readonly TableRecord[] {
  const at = records.findIndex(({ cells }) => cells.some((cell) => NAMES_MATCHING.test(cell) || isLocation(cell)));
  const header = records[at]?.cells;
  if (!header || header.some(isLocation)) return records;
  const columns = [NAMES_OLD, NAMES_NEW].map((names) => header.findIndex((cell) => names.test(cell)));
  const lacksSlash = (cell: string, i: number): boolean =>
    columns.includes(i) && cell !== header[i] && !NO_TARGET.test(cell) && !isLocation(cell) && BARE_PATH.test(cell);
  return records.map((record, row) => ({
    ...record,
    cells: record.cells.map((cell, i) => (row > at && lacksSlash(cell, i) ? `/${cell}` : cell)),
  }));
}

/** The columns that hold addresses, the old one first unless the header says otherwise. */
function addressColumnsOf(rows: readonly TableRecord[], header: Cells): [number, number] {
  const columns = [
    ...new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, i) => (isLocation(cell) ? i : [])))),
  ].sort((a, b) => a - b);
  const named = (names: RegExp, other: RegExp): number | undefined =>
    columns.find((i) => names.test(header[i] ?? '') && !other.test(header[i] ?? ''));
  const toNamed = named(NAMES_NEW, NAMES_OLD);
  const fromAt = named(NAMES_OLD, NAMES_NEW) ?? (columns.find((i) => i !== toNamed) as number);
  return [fromAt, toNamed ?? (columns.find((i) => i !== fromAt) as number)];
}
