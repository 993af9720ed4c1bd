// The embedded data, unpacked into objects that point at each other.

import { type FindingGroup, fromSteps, type ReportData, textUnpacker } from '../../audit/reports/html-data.ts';
import type { PageSource, RuleText } from '../../audit/reports/report.ts';
import type { Reason, Severity } from '../../model.ts';
import { parseHttpUrl, pathOf } from '../../url/normalise.ts';
import { isSameSite, Site } from '../../url/site.ts';
import { readable } from '../shared/matching.ts';

export interface Faults {
  errors: number;
  warnings: number;
}

/** Any URL that the report names. */
export interface Address {
  readonly place: number;
  readonly url: string;
  /** For reading: decoded, and without the site's origin. */
  readonly label: string;
  /** The findings that name it, as their URL or as a page that carries the fault. */
  readonly named: Faults;
  /** Those of them that are fixed here. A broken link is fixed on the page that has it. */
  readonly toFix: Faults;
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
  readonly source: PageSource | undefined;
}

export interface FindingView {
  readonly group: Group;
  readonly address: Address;
  /** The page that it is about: the same without a fragment, and on this site in place of production. */
  readonly about: Address;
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

export interface Audit extends Pick<ReportData, 'rules' | 'notChecked'> {
  readonly origin: string;
  /** Worst first. */
  readonly groups: readonly Group[];
  /** Both by place. An address past the last page was not met by the crawl. */
  readonly addresses: readonly Address[];
  readonly pages: readonly PageView[];
  addressOf(url: string): Address | undefined;
  /** A URL as the crawl would spell it: without its fragment and tracking parameters, and on the site's public host. */
  siteUrlOf(url: string): string | undefined;
  /** The crawled page that an address stands for, or else the address itself. */
  pageAddressOf(address: Address): Address;
}

export type OpenAddress = (address: Address) => void;

export function unpack(data: ReportData): Audit {
  const origin = originOf(data.site);
  const nextUrl = textUnpacker();
  const addresses = data.urls.map((packed, place): Address => {
    const url = nextUrl(packed);
    const isOnSite = url[origin.length] === '/' && url.startsWith(origin);
    const label = readable(isOnSite ? url.slice(origin.length) : url);
    return { place, url, label, named: { errors: 0, warnings: 0 }, toFix: { errors: 0, warnings: 0 } };
  });
  const byUrl = new Map(addresses.map((address) => [address.url, address]));
  const site = new Site(data.address);
  const siteUrlOf = (text: string): string | undefined => {
    const parsed = parseHttpUrl(text);
    const url = parsed && site.toPublic(parsed);
    if (url === undefined || site.has(url)) return url;
    const isOtherName = originOf(url) === data.productionOrigin || isSameSite(url, data.site);
    return isOtherName ? site.toPublic(new URL(origin + pathOf(url))) : url;
  };
  const isPage = ({ place }: Address): boolean => place < data.pages.length;
  const pageAddressOf = (address: Address): Address => {
    const same = isPage(address) ? undefined : byUrl.get(siteUrlOf(address.url) ?? '');
    return same && isPage(same) ? same : address;
  };
  return {
    origin,
    rules: data.rules,
    notChecked: data.notChecked,
    groups: data.groups.map((group) => unpackGroup(group, data.rules, addresses, pageAddressOf)),
    addresses,
    pages: unpackPages(data, addresses),
    addressOf: (url) => byUrl.get(url),
    siteUrlOf,
    pageAddressOf,
  };
}

function unpackPages({ pages, reasons }: ReportData, addresses: readonly Address[]): PageView[] {
  const [nextTitle, nextDetail, nextLastmod] = [textUnpacker(), textUnpacker(), textUnpacker()];
  return pages.map((row, place) => {
    const [reason, status, depth, responseMs, inlinks, foundOnSteps, linkedFromSteps, ...rest] = row;
    const [title, detail, lastmod, errors, warnings, source] = rest;
    const address = addresses[place] as Address;
    for (const faults of [address.named, address.toFix]) {
      faults.errors += errors;
      faults.warnings += warnings;
    }
    return {
      address,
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
      source,
    };
  });
}

function unpackGroup(
  { rule, severity, rows }: FindingGroup,
  rules: readonly RuleText[],
  addresses: readonly Address[],
  pageAddressOf: Audit['pageAddressOf'],
): Group {
  const group: Group = { rule, severity, text: rules.find(({ name }) => name === rule), findings: [] };
  const kind = severity === 'error' ? 'errors' : 'warnings';
  const nextMessage = textUnpacker();
  let place = 0;
  for (const [step, message, steps = [], omitted = 0] of rows) {
    place += step;
    const address = addresses[place] as Address;
    const about = pageAddressOf(address);
    const foundOn = fromSteps(place, steps);
    const isCounted = group.text?.fixedOn !== undefined && foundOn.includes(about.place);
    if (!isCounted) about.named[kind]++;
    if (!isCounted && (group.text?.fixedOn !== 'foundOn' || foundOn.length === 0)) about.toFix[kind]++;
    group.findings.push({ group, address, about, message: nextMessage(message), foundOn, omitted });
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
