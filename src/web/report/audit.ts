// The embedded data, made into objects that point at each other.

import type { PageRow, ReportData } from '../../reports/audit/html-data.ts';
import { placesUnpacker } from '../../reports/audit/html-places.ts';
import { parseHttpUrl, pathOf } from '../../url/normalise.ts';
import { isSameSite, Site } from '../../url/site.ts';
import { readable } from '../shared/matching.ts';
import { countOnPages, type Group, groupsOf } from './faults.ts';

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
  /** How many more would name it, but for the baseline. */
  hidden: number;
}

export interface PageView extends PageRow {
  readonly address: Address;
}

export interface Audit extends Pick<ReportData, 'rules' | 'notChecked' | 'sitemap'> {
  readonly origin: string;
  /** The site's root, which may be a folder of the origin. */
  readonly site: string;
  /** Worst first. */
  readonly groups: readonly Group[];
  /** What the baseline hides. These findings have no messages. */
  readonly hidden: readonly Group[];
  /** Both are indexed by place. The pages come first, and any further address is one that the crawl did not meet. */
  readonly addresses: readonly Address[];
  readonly pages: readonly PageView[];
  addressOf(url: string): Address | undefined;
  /** A URL as the crawl would spell it: without its fragment and tracking parameters, and on the site's public host. */
  siteUrlOf(url: string): string | undefined;
  /** The crawled page that an address stands for, or else the address itself. */
  pageAddressOf(address: Address): Address;
}

export type OpenAddress = (address: Address) => void;

export function auditFrom(data: ReportData): Audit {
  const origin = originOf(data.site);
  const addresses = data.urls.map((url, place): Address => {
    const isOnSite = url[origin.length] === '/' && url.startsWith(origin);
    const label = readable(isOnSite ? url.slice(origin.length) : url);
    return { place, url, label, named: { errors: 0, warnings: 0 }, toFix: { errors: 0, warnings: 0 }, hidden: 0 };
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
  const known = { rules: data.rules, addresses, pageAddressOf, unpackPlaces: placesUnpacker() };
  const groups = groupsOf(data.findings, known);
  const hidden = groupsOf(data.hidden, known);
  countOnPages(groups, hidden, addresses);
  return {
    origin,
    site: data.site,
    rules: data.rules,
    notChecked: data.notChecked,
    sitemap: data.sitemap,
    groups,
    hidden,
    addresses,
    pages: data.pages.map((row, place) => ({ address: addresses[place] as Address, ...row })),
    addressOf: (url) => byUrl.get(url),
    siteUrlOf,
    pageAddressOf,
  };
}

export function addressesAt(audit: Audit, places: readonly number[]): Address[] {
  return places.flatMap((place) => audit.addresses[place] ?? []);
}

/** From a starting point to `address`. */
export function trailTo(audit: Audit, address: Address): Address[] {
  const trail = new Set<Address>();
  for (let at: Address | undefined = address; at && !trail.has(at); ) {
    trail.add(at);
    const foundOn: number | undefined = audit.pages[at.place]?.foundOn;
    at = foundOn === undefined ? undefined : audit.addresses[foundOn];
  }
  return [...trail].reverse();
}

/** Empty for what is not an http or https URL. */
export function originOf(url: string): string {
  return /^https?:\/\/[^/?#]*/.exec(url)?.[0] ?? '';
}
