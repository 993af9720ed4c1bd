import type { DateFault } from './message.ts';

export type DateOrder = 'dmy' | 'mdy';

/** A date as a sitemap writes it, and as a number. `ms` reads a time without a zone as UTC. */
interface Moment {
  readonly text: string;
  readonly ms: number;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** RFC 822 section 5.1, in hours east of Greenwich. */
const ZONES = new Map(
  Object.entries({
    z: 0,
    ut: 0,
    utc: 0,
    gmt: 0,
    est: -5,
    edt: -4,
    cst: -6,
    cdt: -5,
    mst: -7,
    mdt: -6,
    pst: -8,
    pdt: -7,
  }),
);
/** It may end in a comment, as in `+0000 (UTC)`: RFC 5322 section 3.3. */
const TIME =
  /(?:t|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?\s*([a-z]{1,4})?\s*(?:([+-])(\d\d):?(\d\d)?)?(?:\s*\(([^()]*)\))?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/;

let last: { typed?: string; order?: DateOrder | undefined; read: Moment | DateFault } = { read: 'notDate' };

type Day = readonly [year: number, month: number, day: number];

/**
 * Reads a date as people, spreadsheets, feeds and servers spell it, or gives the code for why it cannot.
 * A time without a zone gives its date alone. `01/02/2026` is never guessed.
 */
export function readDate(typed: string, order?: DateOrder): Moment | DateFault {
  // The pages of a site and the rows of a list often share one date.
  if (typed !== last.typed || order !== last.order) last = { typed, order, read: parseDate(typed, order) };
  return last.read;
}

/** Whether the text is a date in either order of day and month. */
export function isDate(typed: string): boolean {
  return typed.length <= 80 && (['dmy', 'mdy'] as const).some((order) => typeof parseDate(typed, order) !== 'string');
}

function parseDate(typed: string, order: DateOrder | undefined): Moment | DateFault {
  const text = typed.normalize('NFKC').trim().toLowerCase().replace(WEEKDAY, '');
  const time = text.length > 80 ? null : TIME.exec(text);
  const day = readDay(time ? text.slice(0, time.index) : text, order);
  if (typeof day === 'string') return day;
  const midnight = new Date(Date.UTC(day[0], day[1] - 1, day[2]));
  if (day[0] < 1000 || midnight.getUTCMonth() !== day[1] - 1 || midnight.getUTCDate() !== day[2]) {
    return 'notDay';
  }
  const date = midnight.toISOString().slice(0, 10);
  if (!time) return { text: date, ms: midnight.getTime() };

  const [, hours, minutes, seconds = '0', half, zone, sign, zoneHours, zoneMinutes = '0', comment] = time;
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  if (hour > 24 || Number(minutes) > 59 || Number(seconds) > 60 || Number(zoneHours) > 14) {
    return 'notTime';
  }
  const local = midnight.getTime() + ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  const eastHours = sign
    ? Number(`${sign}1`) * (Number(zoneHours) + Number(zoneMinutes) / 60)
    : ZONES.get(zone ?? comment ?? '');
  if (eastHours === undefined) return { text: date, ms: local };
  const ms = local - Math.round(eastHours * 3_600_000);
  return ms < Date.UTC(10_000, 0) ? { text: formatInstant(ms), ms } : 'notDay';
}

/** A program's date as text for `readDate`. */
export function typedDate(date: string | Date): string {
  return date instanceof Date ? (date.toJSON() ?? 'Invalid Date') : String(date);
}

export function formatInstant(ms: number): string {
  return `${new Date(ms).toISOString().slice(0, 19)}Z`;
}

function readDay(text: string, order: DateOrder | undefined): Day | DateFault {
  const yearFirst = /^(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[日.z]?|(\d\d)(\d\d))$/.exec(text);
  if (yearFirst)
    return [Number(yearFirst[1]), Number(yearFirst[2] ?? yearFirst[4]), Number(yearFirst[3] ?? yearFirst[5])];

  const named =
    /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?<month>[a-z]{3,9})\.?,?[- /]?(?<year>\d{4}|\d\d)$/.exec(text)?.groups ??
    /^(?<month>[a-z]{3,9})\.?[- ](?<day>\d\d?)(?:st|nd|rd|th)?,?[- ](?<year>\d{4})$/.exec(text)?.groups;
  const month = MONTHS.findIndex((name) => name.startsWith(named?.month ?? '?')) + 1;
  if (named && month) return [fullYear(named.year), month, Number(named.day)];

  const yearLast = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$/.exec(text);
  if (!yearLast) {
    return /^\d{5}(?:[.,]\d+)?$/.test(text) ? 'dayNumber' : 'notDate';
  }
  const [first, second, year] = [Number(yearLast[1]), Number(yearLast[2]), yearLast[3]];
  const certain = year?.length === 4 && (first > 12 || second > 12 || first === second);
  if (!order && !certain) return 'ambiguousDate';
  return (order ? order === 'dmy' : first > 12) ? [fullYear(year), second, first] : [fullYear(year), first, second];
}

/** RFC 2822 section 4.3. */
function fullYear(digits: string | undefined): number {
  const year = Number(digits);
  return year >= 100 ? year : year + (year < 50 ? 2000 : 1900);
}
