// CSV and TSV, as spreadsheets and SEO tools save them.
import { parse } from 'csv-parse/sync';
import { CHANGEFREQS } from '../../model.ts';
import { readDate } from '../dates.ts';
import { readPriority } from '../fields.ts';
import type { Lines } from './lines.ts';
import { type Column, findColumns, type Row, rowOf } from './row.ts';

interface Table {
  readonly delimiter: string;
  readonly columns: Partial<Record<Column, number>>;
  readonly width: number;
  /** The number of the header's line, or 0. */
  readonly headerLine: number;
}

const DELIMITERS = ['\t', ',', ';', '|'];
const STARTS_WITH_URL = /^\s*"?(?:https?:\/\/|\/)/i;
const MAX_LINES_A_RECORD = 100;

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

function cellsOf(record: string, delimiter: string): string[] | undefined {
  return record.includes('"') ? parseRecords(record, delimiter)[0] : record.split(delimiter);
}

/** Finds the header among the first lines, or columns that explain themselves. Nothing means a plain list. */
export function findTable(lines: readonly string[]): Table | undefined {
  let best: Table | undefined;
  let urlsAbove = 0;
  for (const [index, line] of lines.slice(0, 200).entries()) {
    if (STARTS_WITH_URL.test(line) && (best || ++urlsAbove > 1)) break;
    if (/https?:\/\//i.test(line)) {
      if (best) break;
      continue;
    }
    for (const delimiter of [',', ...DELIMITERS]) {
      const cells = cellsOf(line, delimiter) ?? [];
      const columns = findColumns(cells);
      if (columns.loc === undefined || (urlsAbove > 0 && cells.length === 1)) continue;
      // A title such as "Pages;;" also looks like a header, so the candidate with most cells filled wins.
      const width = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
      if (!best || width > best.width || (width === best.width && index >= best.headerLine)) {
        best = { delimiter: cells.length > 1 ? delimiter : '\0', columns, width, headerLine: index + 1 };
      }
    }
  }
  return best ?? findHeaderless(lines.filter((line) => STARTS_WITH_URL.test(line)).slice(0, 20));
}

/** A comma is legal in a URL, so this takes only lines whose other cells are all dates, frequencies or priorities. */
function findHeaderless(lines: readonly string[]): Table | undefined {
  for (const delimiter of DELIMITERS) {
    const records = lines.map((line) => cellsOf(line, delimiter)?.map((cell) => cell.trim()) ?? []);
    const width = records[0]?.length ?? 0;
    if (width < 2 || records.some((cells) => cells.length !== width)) continue;
    const names = Array.from({ length: width - 1 }, (_, i) =>
      columnHolding(records.map((cells) => cells[i + 1] ?? '')),
    );
    if (delimiter !== '\t' && (names.includes(undefined) || names.every((name) => name === 'priority'))) continue;
    return { delimiter, columns: findColumns(['url', ...names.map((name) => name ?? '')]), width, headerLine: 0 };
  }
  return undefined;
}

function columnHolding(cells: readonly string[]): Column | '' | undefined {
  const values = cells.filter(Boolean);
  if (values.length === 0) return '';
  if (values.every((value) => /\D/.test(value) && typeof readDate(value, 'dmy') !== 'string')) return 'lastmod';
  if (values.every((value) => CHANGEFREQS.some((name) => name === value.toLowerCase()))) return 'changefreq';
  return values.every((value) => readPriority(value) !== undefined) ? 'priority' : undefined;
}

/** Returns a reader of successive batches. A quote that never closes costs its own line, not the rest of the file. */
export function tableReader({ delimiter, columns, width, headerLine }: Table): (batch: Lines, last: boolean) => Row[] {
  const opensQuote = new RegExp(`(?:^|[${delimiter}]) *"[^"]*$`);
  const closed = new RegExp(`(^|[${delimiter}]) *"(?:[^"]|"")*"(?!")`, 'g');
  const wholeCell = new RegExp(`${closed.source}(?= *(?:[${delimiter}]|$))`, 'g');
  const isOpen = (text: string): boolean =>
    text.includes('"') && opensQuote.test(text.replace(closed, '$1').replaceAll('""', ''));
  let held: readonly string[] = [];

  return (batch, last) => {
    const lines = [...held, ...batch.lines];
    const first = batch.first - held.length;
    const records: { line: number; text: string }[] = [];
    let at = Math.max(0, headerLine + 1 - first);
    while (at < lines.length) {
      let text = lines[at] as string;
      let end = at + 1;
      while (isOpen(text) && end < lines.length && end - at < MAX_LINES_A_RECORD) text += `\n${lines[end++]}`;
      const open = isOpen(text);
      if (open && end === lines.length && !last) break;
      const broken = open || (end > at + 1 && text.replace(wholeCell, '$1').includes('\n'));
      records.push({ line: first + at, text: broken ? '"' : text });
      at = broken ? at + 1 : end;
    }
    held = lines.slice(at);

    const together = records.some(({ text }) => text.includes('"'))
      ? parseRecords(records.map(({ text }) => `${text}\n`).join(''), delimiter)
      : [];
    return records.flatMap(({ line, text }, i): Row | [] => {
      const cells = together.length === records.length ? together[i] : cellsOf(text, delimiter);
      if (!cells) return { line, loc: '', problem: 'a quote opens and never closes' };
      if (cells.every((cell) => cell.trim() === '') || text.startsWith('#')) return [];
      if (cells.slice(width).some((cell) => cell.trim() !== '') && delimiter !== '\t') {
        return {
          line,
          loc: '',
          problem: `the row has more cells than the header; put quotes around a value that holds "${delimiter}"`,
        };
      }
      return rowOf(line, cells, columns);
    });
  };
}
