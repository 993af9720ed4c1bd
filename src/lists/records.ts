// Cuts lines into the cells of CSV and TSV, as spreadsheets and SEO tools save them.
import { parse } from 'csv-parse/sync';
import type { Cells } from './column.ts';
import type { Lines } from './lines.ts';
import { isCommentLine } from './plain-line.ts';
import { isAddress } from './typed-url.ts';

/** A row of a table, which a line break between quotes does not end. */
export interface TableRecord {
  readonly line: number;
  readonly text: string;
  /** Empty when a quote opens and never closes. */
  readonly cells: Cells;
}

type RecordReader = (batch: Lines, last: boolean) => TableRecord[];

export const MAX_LINES_A_RECORD = 100;

function parseRecords(text: string, delimiter: string): string[][] {
  try {
    return parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== '\t',
    });
  } catch {
    return [];
  }
}

function cellsOf(text: string, delimiter: string): Cells {
  if (delimiter === ' ') return text.replace(/ #.*/, '').trim().split(/ +/);
  return text.includes('"') ? (parseRecords(text, delimiter)[0] ?? []) : text.split(delimiter);
}

/** Returns a reader of successive batches. A quote that never closes costs its own line, not the rest of the file. */
export function recordReader(delimiter: string, isWanted = (_text: string): boolean => true): RecordReader {
  const opensQuote = new RegExp(`(?:^|[${delimiter}]) *"[^"]*$`);
  const closed = new RegExp(`(^|[${delimiter}]) *"(?:[^"]|"")*"(?!")`, 'g');
  const wholeCell = new RegExp(`${closed.source}(?= *(?:[${delimiter}]|$))`, 'g');
  const hasQuotes = (text: string): boolean => delimiter !== ' ' && text.includes('"');
  const isOpen = (text: string): boolean =>
    hasQuotes(text) && opensQuote.test(text.replace(closed, '$1').replaceAll('""', ''));
  let held: readonly string[] = [];

  return (batch, last) => {
    const lines = [...held, ...batch.lines];
    const first = batch.first - held.length;
    const records: { line: number; text: string; isBroken: boolean }[] = [];
    let at = 0;
    while (at < lines.length) {
      let text = lines[at] as string;
      let end = at + 1;
      while (isOpen(text) && end < lines.length && end - at < MAX_LINES_A_RECORD) text += `\n${lines[end++]}`;
      const open = isOpen(text);
      if (open && end === lines.length && !last) break;
      const isBroken = open || (end > at + 1 && text.replace(wholeCell, '$1').includes('\n'));
      if (isWanted(text)) records.push({ line: first + at, text: isBroken ? (lines[at] as string) : text, isBroken });
      at = isBroken ? at + 1 : end;
    }
    held = lines.slice(at);

    // One parser for the batch is much faster than one for each record.
    const together = records.some(({ text }) => hasQuotes(text))
      ? parseRecords(records.map(({ text, isBroken }) => `${isBroken ? '' : text}\n`).join(''), delimiter)
      : [];
    return records.map(({ line, text, isBroken }, i) => ({
      line,
      text,
      cells: isBroken ? [] : together.length === records.length ? (together[i] as Cells) : cellsOf(text, delimiter),
    }));
  };
}

/** The same, without the rows whose cells are all empty. A spreadsheet may save a million, so most are not even cut into cells. */
export function filledRecordReader(delimiter: string): RecordReader {
  const filled = new RegExp(`[^\\s${delimiter}]`);
  const read = recordReader(delimiter, (text) => filled.test(text));
  return (batch, last) =>
    read(batch, last).filter(({ cells }) => cells.length === 0 || cells.some((cell) => cell.trim() !== ''));
}

/** A row whose first cell starts with `#`, such as a tag or a colour, is no comment. */
export function isComment({ text, cells }: TableRecord): boolean {
  const isRow = /^\s*#[^\s#]/.test(text) && !isAddress(text.trim().slice(1)) && cells.some((cell) => isAddress(cell));
  return isCommentLine(text.trimStart()) && !isRow;
}
