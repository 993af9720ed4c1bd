// Which column holds the dates of change, and which other columns hold dates.
import { type DateOrder, isDate, readDate } from '../sitemap/dates.ts';
import { type Cells, cellAt, holds, isHeaded, type TableColumn } from './column.ts';
import { HINTS } from './headings.ts';
import { isHeadedAsMeasure } from './traffic.ts';

export interface DateColumns {
  readonly lastmod: TableColumn | undefined;
  /** No heading says that `lastmod` is the one. */
  readonly isGuess: boolean;
  readonly unused: readonly TableColumn[];
}

/** A date in any spelling, or a spreadsheet's day number. One that cannot be read is then reported, not skipped. */
const DATE_LIKE = /^\d{5}|\b(?:19|20)\d\d\b|\d[-/.]\d+[-/.]\d/;
/** A spreadsheet's number for a day from 2009 to 2031. */
const RECENT_DAY_NUMBER = /^4[0-7]\d{3}(?:[.,]\d+)?$/;
/** A date whose month is named in any language, as in `3. März 2025` and `3 de marzo de 2025`. */
const NAMED_MONTH = /^\d\d?\.? (?:de )?[\p{L}\p{M}]+\.? (?:de )?(?:19|20)\d\d\b/u;
/** What is left of `2025年3月1日` or `3. März 2025` when its letters could not be read. */
const UNREAD_DATE = /^(?:19|20)\d\d\ufffd+\d|^\d\d?\.? \S*\ufffd\S* (?:19|20)\d\d\b/;

/** In a table of ranks or traffic (`isMeasured`), a date says when they were measured, unless it is headed as a change. */
export function findDateColumns(
  columns: readonly TableColumn[],
  rows: readonly Cells[],
  isMeasured: boolean,
): DateColumns {
  const dated = columns.filter(holdsDates);
  const guessable = isMeasured ? [] : dated;
  const canBeTaken = (column: TableColumn): boolean => !isHeaded(column, HINTS.otherDate);
  const headed = columns.filter(
    (column) => isHeaded(column, HINTS.lastmod) || (isHeaded(column, HINTS.modified) && canBeTaken(column)),
  );
  // The first group that has a column decides. A heading can be enough, since a column's first rows may all be empty.
  const groups = [
    headed.filter(({ heading }) => heading === 'lastmod'),
    headed.filter((column) => holds(column, isDate)),
    // Under `Traffic change`, 45000 is no day number.
    headed.filter((column) => holds(column, DATE_LIKE) && !isHeadedAsMeasure(column)),
    headed.filter((column) => isHeaded(column, HINTS.lastmod)),
    guessable.filter((column) => canBeTaken(column) && holds(column, isDate)),
    guessable.filter(canBeTaken),
    headed.filter(({ values }) => values.length === 0),
  ];
  const rivals = groups.find((group) => group.length > 0) ?? [];
  const lastmod = rivals.find((one) => rivals.every((other) => isNeverEarlier(one, other, rows))) ?? rivals[0];
  return {
    lastmod,
    isGuess: lastmod !== undefined && lastmod.values.length > 0 && (rivals.length > 1 || !headed.includes(lastmod)),
    unused: columns.filter(
      (column) => column !== lastmod && (dated.includes(column) || rivals.includes(column)) && column.values.length > 0,
    ),
  };
}

function holdsDates(column: TableColumn): boolean {
  return (
    holds(
      column,
      (value) => (/\D|^20[0-3]/.test(value) && isDate(value)) || NAMED_MONTH.test(value) || UNREAD_DATE.test(value),
    ) ||
    (isHeaded(column, HINTS.date) && holds(column, DATE_LIKE)) ||
    (column.heading === undefined && holds(column, RECENT_DAY_NUMBER))
  );
}

/** Only the rows that have both dates count, in whichever order of day and month reads more of them. */
function isNeverEarlier(one: TableColumn, other: TableColumn, rows: readonly Cells[]): boolean {
  if (one === other) return true;
  const gapsIn = (order: DateOrder): number[] =>
    rows
      .map((cells) => timeOf(cellAt(cells, one.at), order) - timeOf(cellAt(cells, other.at), order))
      .filter((gap) => !Number.isNaN(gap));
  const [dayFirst, monthFirst] = [gapsIn('dmy'), gapsIn('mdy')];
  const most = Math.max(dayFirst.length, monthFirst.length);
  return [dayFirst, monthFirst].every((gaps) => gaps.length < most || gaps.every((gap) => gap >= 0));
}

function timeOf(typed: string, order: DateOrder): number {
  const date = readDate(typed, order);
  return typeof date === 'string' ? Number.NaN : date.ms;
}
