// Finds a table that was pasted below a plain list.
import { type FoundTable, findTable } from './find-table.ts';
import { knownHeadings } from './header.ts';
import { SAMPLE_LINES } from './lines.ts';
import { isAddress } from './typed-url.ts';

const DELIMITERS = /[\t,;|]/g;

/** `lines` begin with the one that may be the table's first, and `above` is the last URL before it. */
export function pastedTable(above: string, lines: readonly string[], first: number): FoundTable | undefined {
  const [start = '', next = ''] = lines.filter((line) => line.trim() !== '');
  const mark = start.match(DELIMITERS)?.find((found) => next.includes(found) && !above.includes(found));
  // A row of empty cells is neither a header nor an address.
  if (mark === undefined || !/[^\s,;|"]/.test(start)) return undefined;
  const sample = lines.slice(0, SAMPLE_LINES);
  const found = findTable(sample, first);
  if (found.table?.delimiter !== mark) return undefined;
  const cells = start.split(mark).map((cell) => cell.trim());
  if (found.table.header?.line !== first)
    return cells.some((cell) => isAddress(cell.replace(/^"/, ''))) ? found : undefined;
  // A label may have a comma, and so may the URLs below it.
  return knownHeadings(cells) > 0 || findTable(sample.slice(1)).table ? found : undefined;
}
