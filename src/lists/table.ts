import { quote } from '../core/text.ts';
import { Message } from '../sitemap/message.ts';
import { badBytesError } from './decode.ts';
import { rowOf } from './fields-by-column.ts';
import type { Table } from './find-table.ts';
import { isTitle } from './header.ts';
import type { Lines } from './lines.ts';
import { plainRow } from './plain-line.ts';
import { filledRecordReader, isComment, type TableRecord } from './records.ts';
import { badRow, type Row } from './row.ts';
import { isAddress } from './typed-url.ts';

/** Returns a reader of successive batches. */
export function tableReader(table: Table): (batch: Lines, last: boolean) => Row[] {
  const { header, unreadHeading } = table;
  if (header && unreadHeading) throw badBytesError('bytesInHeading', header.line, unreadHeading);
  const read = filledRecordReader(table.delimiter);
  return (batch, last) => read(batch, last).flatMap((record) => rowOfRecord(record, table) ?? []);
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
