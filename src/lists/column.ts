import { hasBadBytes } from './decode.ts';
import { plainHeading } from './headings.ts';

/** One column, as far as the first rows show it. */
export interface TableColumn {
  /** The first column is 0. */
  readonly at: number;
  /** The heading, normalised for the patterns in headings.ts. Undefined in a table without a header. */
  readonly heading: string | undefined;
  /** The heading has bytes that could not be read, so it may say anything. */
  readonly isHeadingUnread: boolean;
  /** Its cells that are not empty. */
  readonly values: readonly string[];
}

export type Cells = readonly string[];

const MAX_COLUMNS = 500;
/** What exports write in a cell that has no value. */
const NO_VALUE = /^(?:-|#?n\/a|null|nan)$/i;

export function cellAt(cells: Cells, at: number): string {
  const text = cells[at]?.trim() ?? '';
  return NO_VALUE.test(text) ? '' : text;
}

export function columnsOf(header: Cells | undefined, rows: readonly Cells[]): TableColumn[] {
  const length = Math.min(header?.length ?? Math.max(0, ...rows.map((cells) => cells.length)), MAX_COLUMNS);
  return Array.from({ length }, (_, at) => ({
    at,
    heading: header && plainHeading(header[at] ?? ''),
    isHeadingUnread: hasBadBytes(header?.[at] ?? ''),
    values: rows.map((cells) => cellAt(cells, at)).filter(Boolean),
  }));
}

export function isHeaded({ heading }: TableColumn, hint: RegExp): boolean {
  return hint.test(heading ?? '');
}

/** Whether the column has values, and at least half of them pass. */
export function holds({ values }: TableColumn, test: RegExp | ((value: string) => boolean)): boolean {
  const passing = values.filter((value) => (test instanceof RegExp ? test.test(value) : test(value)));
  return passing.length > 0 && passing.length * 2 >= values.length;
}
