// Finds which column holds which field: by content, with the headings as a hint.

import { CHANGEFREQS } from '../model.ts';
import { isDate } from '../sitemap/dates.ts';
import { readPriority, type TypedFields } from '../sitemap/fields.ts';
import { quote } from '../text.ts';
import type { Warning } from '../warnings.ts';
import { type Cells, cellAt, columnsOf, holds, isHeaded, type TableColumn } from './column.ts';
import { type ExportColumns, findExportColumns, whyNotIndexable } from './crawler-export.ts';
import { HINTS, URL_HEADINGS } from './headings.ts';
import type { Row } from './row.ts';
import { trafficColumn } from './traffic.ts';
import { isAbsolute, isAddress, urlRow } from './typed-url.ts';

/** The position of each column that is read. */
export type Positions = ExportColumns & {
  readonly [Name in 'loc' | 'traffic' | keyof TypedFields]-?: number | undefined;
};

export interface FoundFields {
  readonly positions: Positions;
  /** A warning for each column that was chosen without a heading to confirm it. */
  readonly guesses: readonly Warning[];
}

export function findFields(header: Cells | undefined, rows: readonly Cells[]): FoundFields {
  const columns = columnsOf(header, rows);
  const headed = (hint: RegExp): TableColumn | undefined => columns.find((column) => isHeaded(column, hint));
  const nameOf = ({ at }: TableColumn): string => (header?.[at]?.trim() ? quote(header[at].trim()) : String(at + 1));
  const [loc, otherLoc] = urlColumns(columns, rows.length);
  const others = columns.filter((column) => column !== loc);
  const dates = others.filter((column) => !isHeaded(column, HINTS.otherDate));
  const named = headed(HINTS.lastmod);
  const modified = named ?? modifiedColumn(dates);
  const hasRivals = dates.filter((column) => isHeaded(column, HINTS.modified) && holds(column, isDate)).length > 1;
  const lastmod = modified ?? dateColumn(dates);

  const guesses: Warning[] = [];
  if (
    loc &&
    otherLoc &&
    !URL_HEADINGS.includes(loc.heading ?? '') &&
    (!isHeadedAsUrl(loc) || (isHeadedAsUrl(otherLoc) && holds(otherLoc, isAbsolute)))
  )
    guesses.push({
      code: 'columns-guessed',
      message: `Several columns hold URLs, and column ${nameOf(loc)} was read. If that is wrong, head the right one "url".`,
    });
  if (lastmod && !named && (!modified || hasRivals))
    guesses.push({
      code: 'lastmod-guessed',
      message: `Column ${nameOf(lastmod)} holds dates, and was read as lastmod. Head it "lastmod" if they say when each page last changed, and remove it if not.`,
    });
  const positions = {
    loc: loc?.at,
    lastmod: lastmod?.at,
    changefreq: (headed(HINTS.changefreq) ?? others.find((column) => holds(column, isChangefreq)))?.at,
    // Under a header, numbers from 0 to 1 are as likely a click rate or a score.
    priority: (header ? headed(HINTS.priority) : others.find(holdsPriorities))?.at,
    mobile: headed(HINTS.mobile)?.at,
    traffic: trafficColumn(others)?.at,
    ...findExportColumns(others),
  };
  return { positions, guesses };
}

export function rowOf(line: number, cells: Cells, positions: Positions): Row {
  const cell = (at: number | undefined): string | undefined => (at === undefined ? undefined : cellAt(cells, at));
  const { loc, problem } = urlRow(line, cell(positions.loc) ?? '');
  if (problem) return { line, loc, problem };
  return {
    line,
    loc,
    lastmod: cell(positions.lastmod),
    changefreq: cell(positions.changefreq),
    priority: cell(positions.priority),
    mobile: cell(positions.mobile),
    traffic: cell(positions.traffic),
    notIndexable: whyNotIndexable(cells, positions),
  };
}

function isHeadedAsUrl(column: TableColumn): boolean {
  return (
    URL_HEADINGS.includes(column.heading ?? '') || (isHeaded(column, HINTS.url) && !isHeaded(column, HINTS.otherUrl))
  );
}

const FILE_URL = /\.(?:jpe?g|png|gif|webp|avif|svg|mp[34]|zip|xml)(?:\?|$)/i;

/** The columns that may hold the pages' URLs, the likeliest first. */
function urlColumns(columns: readonly TableColumn[], rows: number): TableColumn[] {
  const named = URL_HEADINGS.flatMap((name) => columns.filter(({ heading }) => heading === name));
  const holding = [...new Set([...named, ...columns])].filter((column) => holds(column, isAddress));
  const own = holding.filter((column) => !isHeaded(column, HINTS.otherUrl));
  if (own.length === 0) return named.length > 0 ? named : holding;
  const merit = (column: TableColumn): number =>
    16 * Number(/^(?:url|loc|address)$/.test(column.heading ?? '')) +
    8 * Number(!holds(column, FILE_URL) && (rows < 3 || new Set(column.values).size > 1)) +
    4 * Number(isHeadedAsUrl(column)) +
    2 * Number(column.values.length * 2 >= rows) +
    Number(holds(column, isAbsolute));
  return own.sort((a, b) => merit(b) - merit(a));
}

/** A date in any spelling, or a spreadsheet's day number. One that cannot be read is then reported, not skipped. */
const DATE_LIKE = /^\d{5}|\b(?:19|20)\d\d\b|\d[-/.]\d+[-/.]\d/;

/** A spreadsheet's number for a day from 2009 to 2031. */
const RECENT_DAY_NUMBER = /^4[0-7]\d{3}(?:[.,]\d+)?$/;

/** Finds the column of modification dates. A heading can be enough, since the column's first rows may all be empty. */
function modifiedColumn(columns: readonly TableColumn[]): TableColumn | undefined {
  const isOfPage = (column: TableColumn): number => Number(isHeaded(column, /last|page|letzt|最后/));
  const headed = columns.filter((column) => isHeaded(column, HINTS.modified)).sort((a, b) => isOfPage(b) - isOfPage(a));
  return (
    headed.find((column) => holds(column, isDate)) ??
    headed.find((column) => holds(column, DATE_LIKE)) ??
    (dateColumn(columns) ? undefined : headed.find(({ values }) => values.length === 0))
  );
}

function dateColumn(columns: readonly TableColumn[]): TableColumn | undefined {
  return (
    columns.find((column) => holds(column, (value) => /\D|^20[0-3]/.test(value) && isDate(value))) ??
    columns.find((column) => isHeaded(column, HINTS.date) && holds(column, DATE_LIKE)) ??
    columns.find((column) => column.heading === undefined && holds(column, RECENT_DAY_NUMBER))
  );
}

function isChangefreq(value: string): boolean {
  return CHANGEFREQS.some((name) => name === value.toLowerCase());
}

function holdsPriorities(column: TableColumn): boolean {
  const isPriority = (value: string): boolean => readPriority(value) !== undefined;
  return holds(column, (value) => isPriority(value) && (/[.,]/.test(value) || column.values.every(isPriority)));
}
