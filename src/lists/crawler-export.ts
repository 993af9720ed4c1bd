// A crawler's export has a row for every URL met: also for redirects, errors, images and scripts.
import { type Cells, cellAt, holds, isHeaded, type TableColumn } from './column.ts';
import { HINTS } from './headings.ts';
import type { NotIndexable } from './row.ts';

export type ExportColumns = { readonly [Name in NotIndexable]: number | undefined };

/** Crawlers write 0 for a URL that did not answer, or that robots.txt bars. */
const STATUS = /^(?:0|20[0-6]|30[0-8]|4[0-2]\d|451|50\d|52\d)(?:\.0+)?(?: \D*)?$/;
const MEDIA_TYPE = /^(?:text|application|image|font|audio|video)\/[\w.+-]+\s*(?:;|$)/i;
const PAGE_OR_DOCUMENT =
  /html|pdf|msword|rtf|vnd\.(?:ms-(?:excel|powerpoint|word)|openxmlformats|oasis\.opendocument)/i;
const INDEXABILITY = /^(?:no[nt]?|nicht)?[- ]?(?:indexable|indexierbar|indicizzabile)$/i;
const YES_OR_NO = /^(?:true|false|yes|no|1|0)$/i;

export function findExportColumns(columns: readonly TableColumn[]): ExportColumns {
  const first = (test: (column: TableColumn) => boolean): number | undefined => columns.find(test)?.at;
  return {
    status: first(holdsStatuses),
    type: first(
      (column) =>
        // The type of a page's image or download says nothing about the page.
        !isHeaded(column, HINTS.otherUrl) &&
        (holds(column, MEDIA_TYPE) || (isHeaded(column, HINTS.type) && column.values.some((v) => /^html$/i.test(v)))),
    ),
    indexable: first(
      (column) => holds(column, INDEXABILITY) || (isHeaded(column, HINTS.indexable) && holds(column, YES_OR_NO)),
    ),
  };
}

/** Prices and counts can look like statuses, and so can a shop's own `status` of 0 or 1. */
function holdsStatuses(column: TableColumn): boolean {
  const { heading, values } = column;
  if (isHeaded(column, HINTS.status)) return holds(column, STATUS) && values.some((value) => /^\d{3}/.test(value));
  // Where no heading says so, it takes what every crawl has: many rows of 200.
  const fine = values.filter((value) => /^200\b/.test(value)).length;
  const isMostlyFine = fine > 0 && fine * 3 >= values.length;
  return (
    (heading === undefined || column.isHeadingUnread || isHeaded(column, HINTS.code)) &&
    isMostlyFine &&
    values.every((value) => STATUS.test(value))
  );
}

/** An empty cell does not exclude its row. */
export function whyNotIndexable(cells: Cells, columns: ExportColumns): NotIndexable | undefined {
  const status = cellAt(cells, columns.status ?? -1);
  if (status && !/^(?:200|304)\b/.test(status)) return 'status';
  const type = cellAt(cells, columns.type ?? -1);
  if (type && !PAGE_OR_DOCUMENT.test(type)) return 'type';
  return /^(?:no|nicht|false|0)/i.test(cellAt(cells, columns.indexable ?? -1)) ? 'indexable' : undefined;
}
