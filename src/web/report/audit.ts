// The embedded data, unpacked into objects that point at each other.
import { type FindingGroup, fromSteps, type ReportData, textUnpacker } from '../../audit/reports/html-data.ts';
import type { RuleText } from '../../audit/reports/report.ts';
import type { Reason, Severity } from '../../model.ts';

/** Any URL that the report names. */
export interface Address {
  readonly place: number;
  readonly url: string;
  /** For reading: decoded, and without the site's origin. */
  readonly label: string;
  errors: number;
  warnings: number;
}

export interface PageView {
  readonly address: Address;
  readonly reason: Reason | null;
  readonly status: number | null;
  readonly depth: number;
  readonly responseMs: number | null;
  readonly inlinks: number;
  readonly foundOnSteps: readonly number[];
  readonly linkedFromSteps: readonly number[];
  readonly title: string;
  readonly detail: string;
  readonly lastmod: string;
}

export interface FindingView {
  readonly group: Group;
  readonly address: Address;
  readonly message: string;
  /** The places of the pages that it was found on, and how many more the file leaves off. */
  readonly foundOn: readonly number[];
  readonly omitted: number;
}

export interface Group {
  readonly rule: string;
  readonly severity: Severity;
  readonly text: RuleText | undefined;
  readonly findings: FindingView[];
}

export interface Audit {
  readonly origin: string;
  readonly rules: readonly RuleText[];
  /** Worst first. */
  readonly groups: readonly Group[];
  /** Both by place. An address past the last page was not met by the crawl. */
  readonly addresses: readonly Address[];
  readonly pages: readonly PageView[];
}

export type OpenAddress = (address: Address) => void;

export function unpack(data: ReportData): Audit {
  const origin = originOf(data.site);
  const nextUrl = textUnpacker();
  const addresses = data.urls.map((packed, place): Address => {
    const url = nextUrl(packed);
    const isOnSite = url[origin.length] === '/' && url.startsWith(origin);
    return { place, url, label: readable(isOnSite ? url.slice(origin.length) : url), errors: 0, warnings: 0 };
  });
  const groups = data.groups.map((group) => unpackGroup(group, data.rules, addresses));
  return { origin, rules: data.rules, groups, addresses, pages: unpackPages(data, addresses) };
}

function unpackPages({ pages, reasons }: ReportData, addresses: readonly Address[]): PageView[] {
  const [nextTitle, nextDetail, nextLastmod] = [textUnpacker(), textUnpacker(), textUnpacker()];
  return pages.map(
    ([reason, status, depth, responseMs, inlinks, foundOnSteps, linkedFromSteps, title, detail, lastmod], place) => ({
      address: addresses[place] as Address,
      reason: reasons[reason] ?? null,
      status,
      depth,
      responseMs,
      inlinks,
      foundOnSteps,
      linkedFromSteps,
      title: nextTitle(title),
      detail: nextDetail(detail),
      lastmod: nextLastmod(lastmod),
    }),
  );
}

function unpackGroup(packed: FindingGroup, rules: readonly RuleText[], addresses: readonly Address[]): Group {
  const { rule, severity, rows } = packed;
  const group: Group = { rule, severity, text: rules.find(({ name }) => name === rule), findings: [] };
  const nextMessage = textUnpacker();
  let place = 0;
  for (const [step, message, steps = [], omitted = 0] of rows) {
    place += step;
    const address = addresses[place] as Address;
    address[severity === 'error' ? 'errors' : 'warnings']++;
    group.findings.push({ group, address, message: nextMessage(message), foundOn: fromSteps(place, steps), omitted });
  }
  return group;
}

export function addressesAt(audit: Audit, places: readonly number[]): Address[] {
  return places.flatMap((place) => audit.addresses[place] ?? []);
}

/** From a starting point to `address`. */
export function trailTo(audit: Audit, address: Address): Address[] {
  const trail = new Set<Address>();
  for (let at: Address | undefined = address; at && !trail.has(at); ) {
    trail.add(at);
    at = addressesAt(audit, fromSteps(at.place, audit.pages[at.place]?.foundOnSteps ?? []))[0];
  }
  return [...trail].reverse();
}

/** Empty for what is not an http or https URL. */
export function originOf(url: string): string {
  return /^https?:\/\/[^/?#]*/.exec(url)?.[0] ?? '';
}

export function readable(url: string): string {
  try {
    return url.includes('%') ? decodeURI(url) : url;
  } catch {
    return url;
  }
}
