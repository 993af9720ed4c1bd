import { type Cell, csvLines } from '../../output/csv.ts';
import { attrs, button, el } from './dom.ts';

/** Saves every row of the present view, not only those on screen. */
export function csvButton(name: string, header: readonly string[], rows: () => Iterable<Cell[]>): HTMLElement {
  const save = (): void => {
    // Each batch of lines becomes a blob at once, so that a long file is never all in the script's memory.
    const parts = Array.from(csvLines(header, rows()), (lines) => new Blob([lines]));
    // Excel reads a file as UTF-8 only after a byte order mark.
    const href = URL.createObjectURL(new Blob(['\ufeff', ...parts], { type: 'text/csv' }));
    attrs(el('a'), { href, download: `${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button('download', save, 'Download CSV');
}
