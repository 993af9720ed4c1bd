import { quote } from '../core/text.ts';
import { type ListWarning, Message } from '../sitemap/message.ts';
import { cellAt } from './column.ts';
import { badBytesError } from './decode.ts';
import { rowOf } from './fields-by-column.ts';
import { findTable, type Table } from './find-table.ts';
import { isLaterHeader, isTitle } from './header.ts';
import { type Lines, SAMPLE_LINES } from './lines.ts';
import { plainRow } from './plain-line.ts';
import { filledRecordReader, isComment, MAX_LINES_A_RECORD, type TableRecord } from './records.ts';
import { badRow, type Row } from './row.ts';
import { isAddress } from './typed-url.ts';

/** Each search for another table reads a sample again, and a file could ask for one at every line. */
const MAX_SEARCHES = 500;

/** Returns a reader of successive batches. Where another table begins, with a header of its own, its columns take over. */
export function tableReader(
  firstTable: Table,
  onGuess: (guess: ListWarning) => void,
): (batch: Lines, last: boolean) => Row[] {
  let table = readable(firstTable);
  let read = filledRecordReader(table.delimiter);
  /** The end of the last batch, where a record of the next may have begun. */
  let earlier: readonly string[] = [];
  /** The lines from a header on, while there are too few to show its columns. */
  let held: readonly string[] = [];
  let lineAbove = 0;
  let searches = 0;

  function mayBeHeader(record: TableRecord): boolean {
    const { line, text, cells } = record;
    const { header, firstLine, positions, delimiter } = table;
    if (isAddress(cells[positions.loc ?? 0] ?? '') || line < firstLine || text === header?.text) return false;
    const repeatsHeading = cells.some((cell) => cell !== '' && header?.cells.includes(cell));
    const hints = Number(line > lineAbove + 1) + Number(repeatsHeading);
    return searches < MAX_SEARCHES && delimiter !== ' ' && isLaterHeader(record, hints);
  }

  /** `lines` begin with the header. Returns false if no URLs stand under one of its headings. */
  function changeTable({ first, lines }: Lines): boolean {
    searches++;
    const { table: next, guesses } = findTable(lines.slice(0, SAMPLE_LINES), first);
    if (next?.header?.line !== first || cellAt(next.header.cells, next.positions.loc ?? -1) === '') return false;
    guesses.forEach(onGuess);
    table = readable(next);
    return true;
  }

  return function readBatch(batch, last): Row[] {
    if (held.length > 0 && held.length + batch.lines.length < SAMPLE_LINES && !last) {
      held = [...held, ...batch.lines];
      return [];
    }
    const first = batch.first - held.length;
    const lines = held.length > 0 ? [...held, ...batch.lines] : batch.lines;
    const before = earlier;
    held = [];
    earlier = [...before, ...lines.slice(-MAX_LINES_A_RECORD)].slice(-MAX_LINES_A_RECORD);
    const rows: Row[] = [];
    for (const record of read({ first, lines }, last)) {
      if (mayBeHeader(record)) {
        const rest = { first: record.line, lines: [...before, ...lines].slice(before.length + record.line - first) };
        const mustWait = !last && rest.lines.length < SAMPLE_LINES;
        if (mustWait || changeTable(rest)) {
          read = filledRecordReader(table.delimiter);
          if (!mustWait) return rows.concat(readBatch(rest, last));
          held = rest.lines;
          return rows;
        }
      }
      lineAbove = record.line;
      const row = rowOfRecord(record, table);
      if (row) rows.push(row);
    }
    return rows;
  };
}

function readable(table: Table): Table {
  const { header, unreadHeading } = table;
  if (header && unreadHeading) throw badBytesError('bytesInHeading', header.line, unreadHeading);
  return table;
}

function rowOfRecord(record: TableRecord, { delimiter, positions, size, header, firstLine }: Table): Row | undefined {
  const { line, text, cells } = record;
  // Two exports that were joined have the header twice.
  if (isComment(record) || text === header?.text) return undefined;
  if (line < firstLine) {
    if (isTitle(record)) return undefined;
    if (isAddress(text.trim())) return plainRow(text.trim(), line);
    return badRow(line, new Message('aboveTable', { value: quote(text) }));
  }
  if (cells.length === 0) return badRow(line, new Message('openQuote', {}));
  if (cells.length === 1 && !text.includes('"')) return plainRow((cells[0] as string).trim(), line);
  if (delimiter.trim() !== '' && cells.slice(size).some((cell) => cell.trim() !== ''))
    return badRow(line, new Message('extraCells', { value: quote(delimiter) }));
  return rowOf(line, cells, positions);
}
