import type { Page } from '../core/model.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { type Cell, csvLines } from './csv.ts';

export type PageColumns = Readonly<Record<string, (page: Page) => Cell | undefined>>;

const PAGE_COLUMNS = ['url', 'listed', 'reason', 'detail', 'status', 'depth', 'foundOn', 'lastmod'] as const;

/** `more` has further columns by name, which come after the usual ones. */
export function writePagesFile(path: string, pages: Iterable<Page>, more: PageColumns = {}): void {
  const names = [...PAGE_COLUMNS, ...Object.keys(more)];
  const readers = Object.values(more);
  function* rows(): Generator<Cell[]> {
    for (const page of pages)
      yield [...PAGE_COLUMNS.map((name) => page[name]), ...readers.map((read) => read(page) ?? null)];
  }
  function* jsonLines(): Generator<string> {
    for (const row of rows()) yield `${JSON.stringify(Object.fromEntries(names.map((name, i) => [name, row[i]])))}\n`;
  }
  writeAtomically(path, /\.csv$/i.test(path) ? csvLines(names, rows()) : jsonLines());
}

/** Without the fields that only this package reads. */
export function publicFieldsOf(page: Page): Page {
  return Object.fromEntries(PAGE_COLUMNS.map((column) => [column, page[column]])) as unknown as Page;
}
