// The column of clicks, sessions or visits in an export of Search Console or of an analytics tool.

import { holds, isHeaded, type TableColumn } from './column.ts';
import { HINTS } from './headings.ts';

/** An earlier kind beats a later one. */
const HEADINGS = [
  /cli[ckq]|klik|klick|kattint|t[ıi]klama|клик|клік|переход|点击|點擊|クリック|클릭|क्लिक|نقر|nhấp|คลิก|κλικ/,
  /sess[iíõaã]|sesi[oó]n|sesj|sitzung|oturum|relac[ei]|сеанс|сесси|визит|会话|工作階段|セッション|세션|सत्र|جلس/,
  /visit|besuch|bezoek|besök|odwiedz|wizyt|ziyaret|посещ|访问|造訪|訪問|방문|traffi[ck]|tráfico|tráfego|trafic|views|aufrufe|vues|vistas|просмотр|浏览/,
];
/** Rates, shares, prices and changes are headed with the same words. */
const NOT_A_COUNT =
  /rate|ctr|through|taux|tasa|taxa|tasso|quote|率|률|cost|value|cpc|duration|dauer|dur[ée]e|duraci|time|per[a-z]*(?:session|visit|click|user)|prositzung|avg|average|engaged|differen|change|previous/;
const MULTIPLES: readonly [RegExp, number][] = [
  [/^$/, 1],
  [/^(?:k|tsd|mil|тыс|千)$/i, 1e3],
  [/^[万萬만]$/, 1e4],
  [/^(?:m|mn|mio|mln|million(?:s|en)?|млн)$/i, 1e6],
];
/** As in 1,234,567 and India's 12,34,567. */
const GROUPED = /^[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}$/;

export function isHeadedAsMeasure(column: TableColumn): boolean {
  return [HINTS.measure, ...HEADINGS].some((heading) => isHeaded(column, heading));
}

/** Whether it is a column of ranks or of traffic, as a count or as a share. */
export function holdsMeasures(column: TableColumn): boolean {
  return isHeadedAsMeasure(column) && holds(column, (value) => readCount(value.replace(/^[<>#]|%$/, '')) !== undefined);
}

export function trafficColumn(columns: readonly TableColumn[]): TableColumn | undefined {
  const counts = columns.filter(
    (column) => !isHeaded(column, NOT_A_COUNT) && holds(column, (value) => readCount(value) !== undefined),
  );
  return HEADINGS.flatMap((heading) => counts.filter((column) => isHeaded(column, heading)))[0];
}

/** A count in any spelling: 1,234 or 1.234 or 1 234, 12,34,567, 1234.00, 1.2K and 1.2E+04. */
export function readCount(typed: string): number | undefined {
  // The digits of Arabic, Persian and Hindi each start at a multiple of 16, or 6 after one.
  const latin = typed
    .normalize('NFKC')
    .replace(/[\u0660-\u0669\u06f0-\u06f9]|([\u0966-\u096f])/g, (digit, hindi) =>
      String((digit.charCodeAt(0) - (hindi ? 6 : 0)) % 16),
    );
  // A spreadsheet writes no groups before an exponent, so the mark there is the decimal one.
  if (/^\d+(?:[.,]\d+)?e\+?\d{1,2}$/i.test(latin)) return Math.round(Number(latin.replace(',', '.')));
  const [, digits, unit = ''] = /^(\d[\d.,]*)(\p{L}*)\.?$/u.exec(latin.replace(/[\s'’\u066c]/g, '')) ?? [];
  const multiple = MULTIPLES.find(([name]) => name.test(unit))?.[1];
  if (digits === undefined || multiple === undefined) return undefined;
  const [, whole = digits, fraction = '0'] = /^(.*)[.,](\d+)$/.exec(digits) ?? [];
  // A count is whole, so the mark in 1.234 parts two groups. Before a unit, as in 1.234K, a single mark is the decimal one.
  const hasOneMark = /^\d+$/.test(whole);
  if (GROUPED.test(digits) && !(unit && hasOneMark)) return Number(digits.replace(/\D/g, '')) * multiple;
  if (!hasOneMark && !GROUPED.test(whole)) return undefined;
  return Math.round(Number(`${whole.replace(/\D/g, '')}.${fraction}`) * multiple);
}
