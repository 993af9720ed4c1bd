// The data inside the HTML report, shared by the writer and the page. Rows are tuples, and a URL is
// written once and then named by its place in `urls`, so that a large site stays a small file.

import type { NotChecked, PageSource, Report } from '../../audit/report.ts';
import type { Reason, Severity } from '../../core/model.ts';
import type { PackedPlaces } from './html-places.ts';

export type PageRow = readonly [
  /** A place in `reasons`, or -1 for a listed page. */
  reason: number,
  status: number | null,
  depth: number,
  responseMs: number | null,
  inlinks: number,
  /** Both as steps from the page's own place. `foundOn` has one step or none. */
  foundOn: readonly number[],
  linkedFrom: readonly number[],
  /** Each packed against the last of its column. Empty stands for null. */
  title: string,
  detail: string,
  lastmod: string,
  /** Only for a page that was found on no other. */
  source?: PageSource,
];

export type FindingRow = readonly [
  /** A step from the URL of the row before. */
  url: number,
  /** Packed against the message of the row before. */
  message: string,
  /** Every page that it was found on. */
  foundOn?: PackedPlaces,
  more?: {
    readonly traffic?: number | undefined;
    /** Where a redirect lies between: the place of each address that is linked to, and the pages that link to it. */
    readonly linkedAs?: readonly (readonly [url: number, foundOn: PackedPlaces])[] | undefined;
  },
];

export interface FindingGroup {
  readonly rule: string;
  readonly severity: Severity;
  readonly rows: readonly FindingRow[];
}

export interface ReportData extends Pick<Report, 'site' | 'address' | 'productionOrigin' | 'rules'> {
  readonly notChecked: readonly (NotChecked & { readonly title: string })[];
  readonly reasons: readonly Reason[];
  readonly pages: readonly PageRow[];
  readonly groups: readonly FindingGroup[];
  /** What the baseline hides, without messages. */
  readonly hidden: readonly FindingGroup[];
  /** Each packed against the one before. The pages come first, in their order. */
  readonly urls: readonly string[];
}

/** What the page holds: the data, or for a large site the pieces of its JSON, each deflated and in base64. */
export type Embedded<Data> = Data | string[];

// A length is one character, counted from the first that follows the quotation mark.
const ZERO = 0x23;
const MOST_SHARED = 2000;

/** Packs a series of texts: each is the lengths of the start and end that it shares with the last, then the rest. */
export function textPacker(): (text: string) => string {
  let last = '';
  return (text) => {
    if (text === '') return '';
    const most = Math.min(last.length, text.length, MOST_SHARED);
    let head = 0;
    while (head < most && last[head] === text[head]) head++;
    let tail = 0;
    while (head + tail < most && last[last.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    last = text;
    return String.fromCharCode(ZERO + head, ZERO + tail) + text.slice(head, text.length - tail);
  };
}

export function textUnpacker(): (packed: string) => string {
  let last = '';
  return (packed) => {
    if (packed === '') return '';
    const [head, tail] = [packed.charCodeAt(0) - ZERO, packed.charCodeAt(1) - ZERO];
    last = last.slice(0, head) + packed.slice(2) + last.slice(last.length - tail);
    return last;
  };
}

/** Linked pages tend to be neighbours, so the steps between places have fewer digits than the places. */
export function toSteps(start: number, places: readonly number[]): number[] {
  return places.map((place, i) => place - (places[i - 1] ?? start));
}

export function fromSteps(start: number, steps: readonly number[]): number[] {
  let place = start;
  return steps.map((step) => {
    place += step;
    return place;
  });
}
