// Reads a redirect map that is a table: a spreadsheet, a plug-in's export or `_redirects`.
import { parse } from 'csv-parse/sync';
import { usageError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { isPattern, isUrlOrPath, markOf, type TypedRule } from './redirect-rules.ts';

interface Line {
  readonly number: number;
  readonly cells: readonly string[];
}

const DELIMITERS = ['\t', ';', ',', '|', ' '];
/** In `_redirects`, a rule with such a status is no redirect. */
const SERVES_A_PAGE = /^[24]\d\d!?$/;
const NAMES_OLD =
  /(?<![a-z])(?:old|from|source|src|origin\w*|legacy|previous|alte?r?|von|quelle|ancien\w*|antigu\w*)|旧|原/i;
const NAMES_NEW = /(?<![a-z])(?:new|to(?![a-z])|target|dest|final|neu|nach|ziel|nouve|nuev)|新|目标/i;

/** Only a plug-in's export has a column that says how an old address is matched. */
const NAMES_MATCHING = /^(?:match(?:ing|.?type)?|comparison|format|regex)$/i;
/** It starts as a path's first segment would, and has no scheme. */
const BARE_PATH = /^(?!\w+:)[\p{L}\p{N}_%?]/u;
const NO_TARGET = /^(?:|-|#?n\/a|40\d|410|451)$/i;

/** A row that cannot be read is an error, since a gate must not pass what it skipped. */
export function rulesInTable(text: string, name: string): TypedRule[] {
  const readings = DELIMITERS.map((delimiter) => withLeadingSlashes(linesOf(text, delimiter)));
  const pairs = readings.map((lines) => lines.filter(({ cells }) => cells.filter(isLocation).length > 1).length);
  if (Math.max(...pairs) === 0)
    throw usageError(
      `--redirects ${quote(name)} has no row with an old and a new address. Give a CSV or text file with two columns of URLs, or of paths that start with /.`,
    );
  const lines = readings[pairs.indexOf(Math.max(...pairs))] as Line[];
  const first = lines.findIndex(({ cells }) => cells.some(isLocation));
  const body = lines.slice(first);
  const above = lines.slice(0, first).flatMap(({ cells }) => (cells.filter(Boolean).length > 1 ? [cells] : []));
  const header = above.findLast((cells) => cells.some((cell) => NAMES_OLD.test(cell))) ?? above.at(-1) ?? [];
  const [fromAt, toAt] = columnsOf(body, header);

  return body
    .filter(({ cells }) => cells.join() !== header.join())
    .map(({ number: line, cells }): TypedRule => {
      const [from = '', to = ''] = [cells[fromAt], cells[toAt]];
      const unchecked = markOf(cells, header) ?? (isPattern(from, to) ? 'a wildcard or pattern' : undefined);
      if (unchecked) return { line, from, to, unchecked };
      const refuse = (cause: string): Error => usageError(`--redirects ${quote(name)}, line ${line}: ${cause}.`);
      if (header.length > 0 && cells.slice(header.length).some(Boolean))
        throw refuse('the row has more cells than the header. Put quotes around an address that holds the separator');
      const bad = [from, ...(NO_TARGET.test(to) ? [] : [to])].find((cell) => !isUrlOrPath(cell));
      if (bad !== undefined) throw refuse(`${quote(bad)} is neither a URL nor a path that starts with /`);
      return { line, from, to, unchecked: isUrlOrPath(to) ? undefined : 'no new address' };
    });
}

/** An address, or a pattern of addresses. A heading such as "Old URL*" is neither. */
function isLocation(cell: string): boolean {
  return isUrlOrPath(cell) || (/^\^|^[~(.*\\].*\//.test(cell) && isPattern(cell));
}

/** Some plug-ins export paths without their first slash. In any other table, such a cell is more likely a mistake. */
function withLeadingSlashes(lines: Line[]): Line[] {
  const at = lines.findIndex(({ cells }) => cells.some((cell) => NAMES_MATCHING.test(cell) || isLocation(cell)));
  const header = lines[at]?.cells;
  if (!header || header.some(isLocation)) return lines;
  const columns = [NAMES_OLD, NAMES_NEW].map((names) => header.findIndex((cell) => names.test(cell)));
  const lacksSlash = (cell: string, i: number): boolean =>
    columns.includes(i) && cell !== header[i] && !NO_TARGET.test(cell) && !isLocation(cell) && BARE_PATH.test(cell);
  return lines.map(({ number, cells }, row) => ({
    number,
    cells: cells.map((cell, i) => (row > at && lacksSlash(cell, i) ? `/${cell}` : cell)),
  }));
}

/** Without empty lines and comments. A wrong delimiter gives rows that hold no pair, or none at all. */
function linesOf(text: string, delimiter: string): Line[] {
  const plain = text.replace(/\r\n?/g, '\n').replace(/[\u200b-\u200d\u2060\ufeff]/g, '');
  if (delimiter === ' ') {
    // In `_redirects`, the parameters of a query follow its path, with spaces between.
    const joined = (line: string): string =>
      line
        .trim()
        .replace(/^(\/\S*)((?:\s+[^\s/=]+=\S*)+)/, (_, path, query) => `${path}?${query.trim().replace(/\s+/g, '&')}`);
    return plain
      .split('\n')
      .map((line, i) => ({ number: i + 1, cells: joined(line).split(/\s+/) }))
      .filter((line) => isFilled(line) && !SERVES_A_PAGE.test(line.cells[2] ?? ''));
  }
  const lines: Line[] = [];
  try {
    parse(plain, {
      delimiter,
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== '\t',
      on_record: (cells: string[], { lines: number }) =>
        void lines.push({ number, cells: cells.map((cell) => cell.trim()) }),
    });
  } catch {
    lines.push({ number: (lines.at(-1)?.number ?? 0) + 1, cells: ['"'] });
  }
  return lines.filter(isFilled);
}

function isFilled({ cells }: Line): boolean {
  return cells.some(Boolean) && !cells[0]?.startsWith('#');
}

/** The columns that hold addresses, the old one first unless the header says otherwise. */
function columnsOf(body: readonly Line[], header: readonly string[]): [number, number] {
  const columns = [
    ...new Set(body.flatMap(({ cells }) => cells.flatMap((cell, i) => (isLocation(cell) ? i : [])))),
  ].sort((a, b) => a - b);
  const named = (names: RegExp, other: RegExp): number | undefined =>
    columns.find((i) => names.test(header[i] ?? '') && !other.test(header[i] ?? ''));
  const toNamed = named(NAMES_NEW, NAMES_OLD);
  const fromAt = named(NAMES_OLD, NAMES_NEW) ?? (columns.find((i) => i !== toNamed) as number);
  return [fromAt, toNamed ?? (columns.find((i) => i !== fromAt) as number)];
}
