import { type Cell, csvLines } from '../../output/csv.ts';
import { attrs, button, el } from './dom.ts';

/** Saves every row of the present view, not only those on screen. */
export function csvButton(name: string, header: readonly string[], rows: () => readonly Cell[][]): HTMLElement {
  const save = (): void => {
    // Excel reads a file as UTF-8 only after a byte order mark.
    const href = URL.createObjectURL(new Blob(['\ufeff', ...csvLines(header, rows())], { type: 'text/csv' }));
    attrs(el('a'), { href, download: `${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button('download', save, 'Download CSV');
}
