import { type Cell, csvLines } from '../../output/csv.ts';
import { button, download } from './dom.ts';

/** Saves every row of the present view, not only those on screen. */
export function csvButton(name: string, header: readonly string[], rows: () => Iterable<Cell[]>): HTMLElement {
  const save = (): void => {
    // Each batch of lines becomes a blob at once, so that a long file is never all in the script's memory.
    const parts = Array.from(csvLines(header, rows()), (lines) => new Blob([lines]));
    // Excel reads a file as UTF-8 only after a byte order mark.
    download(`${name}.csv`, new Blob(['\ufeff', ...parts], { type: 'text/csv' }));
  };
  return button('download', save, 'Download CSV');
}
