// Finds which column holds which field: by content, with the headings as a hint.

import { CHANGEFREQS } from '../core/entry.ts';
import { quote } from '../core/text.ts';
import { readPriority, type TypedFields } from '../sitemap/fields.ts';
import { type ListWarning, listWarning, Message } from '../sitemap/message.ts';
import { type Cells, cellAt, columnsOf, holds, isHeaded, type TableColumn } from './column.ts';
import { type ExportColumns, findExportColumns, whyNotIndexable } from './crawler-export.ts';
import { findDateColumns } from './date-columns.ts';
import { HINTS, URL_HEADINGS } from './headings.ts';
import { cellRow } from './plain-line.ts';
import type { Row } from './row.ts';
import { holdsMeasures, trafficColumn } from './traffic.ts';
import { isAbsolute, isAddress } from './typed-url.ts';

/** The position of each column that is read. */
export type Positions = ExportColumns & {
  readonly [Name in 'loc' | 'traffic' | keyof TypedFields]-?: number | undefined;
};

export interface FoundFields {
  readonly positions: Positions;
  /** A warning for each column that was chosen without a heading to confirm it, and for dates that are not used. */
  readonly guesses: readonly ListWarning[];
  /** The heading of a column of dates, if it has bytes that could not be read. It may say that they are no dates of change. */
  readonly unreadHeading: string | undefined;
}

export function findFields(header: Cells | undefined, rows: readonly Cells[]): FoundFields {
  const columns = columnsOf(header, rows);
  const headed = (hint: RegExp): TableColumn | undefined => columns.find((column) => isHeaded(column, hint));
  const nameOf = ({ at }: TableColumn): string => (header?.[at]?.trim() ? quote(header[at].trim()) : String(at + 1));
  const [loc, otherLoc] = urlColumns(columns, rows.length);
  const others = columns.filter((column) => column !== loc);
  const { lastmod, isGuess, unused } = findDateColumns(others, rows, others.some(holdsMeasures));

  const guesses: ListWarning[] = [];
  if (
    loc &&
    otherLoc &&
    !URL_HEADINGS.includes(loc.heading ?? '') &&
    (!isHeadedAsUrl(loc) || (isHeadedAsUrl(otherLoc) && holds(otherLoc, isAbsolute)))
  )
    guesses.push(listWarning('columns-guessed', new Message('urlColumnGuessed', { column: nameOf(loc) })));
  if (lastmod && isGuess)
    guesses.push(listWarning('lastmod-guessed', new Message('lastmodGuessed', { column: nameOf(lastmod) })));
  if (unused.length > 0)
    guesses.push(
      listWarning(
        'dates-unused',
        new Message('datesUnused', { count: unused.length, column: unused.map(nameOf).join(', ') }),
      ),
    );
  const positions = {
    loc: loc?.at,
    lastmod: lastmod?.at,
    changefreq: (headed(HINTS.changefreq) ?? others.find((column) => holds(column, isChangefreq)))?.at,
    // Under a header, numbers from 0 to 1 are as likely a click rate or a score.
    priority: (header ? headed(HINTS.priority) : others.find((column) => holdsPriorities(column, loc)))?.at,
    mobile: headed(HINTS.mobile)?.at,
    traffic: trafficColumn(others)?.at,
    ...findExportColumns(others),
  };
  const unread = [lastmod, ...unused].find((column) => column?.isHeadingUnread);
  return { positions, guesses, unreadHeading: unread && header?.[unread.at] };
}

export function rowOf(line: number, cells: Cells, positions: Positions): Row {
  const cell = (at: number | undefined): string | undefined => (at === undefined ? undefined : cellAt(cells, at));
  const { loc, problem, passedOver, mayHoldNote } = cellRow(cell(positions.loc) ?? '', line);
  if (problem) return { line, loc, problem };
  return {
    line,
    loc,
    passedOver,
    mayHoldNote,
    lastmod: cell(positions.lastmod),
    changefreq: cell(positions.changefreq),
    priority: cell(positions.priority),
    mobile: cell(positions.mobile),
    // `n/a` is kept, so that an audit can name it.
    traffic: positions.traffic === undefined ? undefined : (cells[positions.traffic]?.trim() ?? ''),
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

function isChangefreq(value: string): boolean {
  return CHANGEFREQS.some((name) => name === value.toLowerCase());
}

function holdsPriorities(column: TableColumn, loc: TableColumn | undefined): boolean {
  // Whole numbers before the URLs count the rows.
  if (column.at < (loc?.at ?? 0) && !holds(column, /[.,]\d/)) return false;
  const isPriority = (value: string): boolean => readPriority(value) !== undefined;
  return holds(column, (value) => isPriority(value) && (/[.,]/.test(value) || column.values.every(isPriority)));
}
