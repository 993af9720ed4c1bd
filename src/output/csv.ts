import { stringify } from 'csv-stringify/sync';
import { printable } from '../core/text.ts';

export type Cell = string | number | boolean | null;

/** No cell that a spreadsheet opens becomes a formula. */
export function* csvLines(header: readonly string[], rows: Iterable<readonly Cell[]>): Generator<string> {
  const write = (batch: (readonly Cell[])[]): string =>
    stringify(batch, { escape_formulas: true, cast: { boolean: String, string: printable } });
  let batch: (readonly Cell[])[] = [header];
  for (const row of rows) {
    if (batch.push(row) < 1000) continue;
    yield write(batch);
    batch = [];
  }
  yield write(batch);
}
