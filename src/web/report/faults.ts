// The findings, and the pages that each of them names.

import type { RuleText } from '../../audit/report.ts';
import type { Severity } from '../../core/model.ts';
import type { FindingRow } from '../../reports/audit/html-data.ts';
import { hasPlace, type placesUnpacker } from '../../reports/audit/html-places.ts';
import type { Address, Audit } from './audit.ts';

export interface FindingView {
  readonly group: Group;
  readonly address: Address;
  /** The crawled page that `address` stands for. They differ where the address has a fragment, or is on production's host. */
  readonly about: Address;
  readonly message: string;
  /** The places of all pages that it was found on, in ascending order. */
  readonly foundOn: readonly number[];
  readonly traffic: number | undefined;
  /** Set where pages reach its URL through redirects: each address that they link to, with the pages that do. */
  readonly linkedAs: readonly { readonly address: Address; readonly foundOn: readonly number[] }[] | undefined;
}

export interface Group {
  readonly rule: string;
  readonly title: string;
  readonly severity: Severity;
  readonly text: RuleText | undefined;
  readonly findings: FindingView[];
}

interface Known extends Pick<Audit, 'rules' | 'addresses' | 'pageAddressOf'> {
  readonly unpackPlaces: ReturnType<typeof placesUnpacker>;
}

/** A group for each rule. The rows are read in the order in which they were written, as `unpackPlaces` requires. */
export function groupsOf(rows: readonly FindingRow[], known: Known): Group[] {
  const { rules, addresses, pageAddressOf, unpackPlaces } = known;
  const groups = new Map<string, Group>();
  for (const { rule, severity, place, message, foundOn, traffic, linkedAs } of rows) {
    let group = groups.get(rule);
    if (!group) {
      const text = rules.find(({ name }) => name === rule);
      group = { rule, title: text?.title ?? rule, severity, text, findings: [] };
      groups.set(rule, group);
    }
    const address = addresses[place] as Address;
    group.findings.push({
      group,
      address,
      about: pageAddressOf(address),
      message,
      foundOn: unpackPlaces(place, foundOn),
      traffic,
      linkedAs: linkedAs?.map((link) => ({
        address: addresses[link.place] as Address,
        foundOn: unpackPlaces(place, link.foundOn),
      })),
    });
  }
  return [...groups.values()];
}

/** Fills in each address's `named`, `toFix` and `hidden`. */
export function countOnPages(groups: readonly Group[], hidden: readonly Group[], addresses: readonly Address[]): void {
  const at = (place: number): Address => addresses[place] as Address;
  for (const { severity, findings } of groups) {
    const kind = severity === 'error' ? 'errors' : 'warnings';
    for (const finding of findings) {
      for (const place of placesNamed(finding)) at(place).named[kind]++;
      for (const place of placesToFix(finding)) at(place).toFix[kind]++;
    }
  }
  for (const { findings } of hidden)
    for (const finding of findings) for (const place of placesNamed(finding)) at(place).hidden++;
}

/** The page that a finding is about, and the pages that carry it. */
function placesNamed({ group, about, foundOn }: FindingView): readonly number[] {
  if (group.text?.fixedOn === undefined) return [about.place];
  return hasPlace(foundOn, about.place) ? foundOn : [about.place, ...foundOn];
}

/** The pages that must change. A broken link is fixed on the pages that have it. */
export function placesToFix(finding: FindingView): readonly number[] {
  const { group, foundOn } = finding;
  return group.text?.fixedOn === 'foundOn' && foundOn.length > 0 ? foundOn : placesNamed(finding);
}

/** Whether a page has the fault in it, and does not merely link to a URL that has. */
export function isCarriedBy({ group, foundOn }: FindingView, { place }: Address): boolean {
  return group.text?.fixedOn !== undefined && hasPlace(foundOn, place);
}

/** The addresses that stand in a page and lead to the fault. None where the page shares a fault, such as a title. */
export function linksIn({ group, address, foundOn, linkedAs }: FindingView, { place }: Address): Address[] {
  if (group.text?.fixedOn === 'both') return [];
  return (linkedAs ?? [{ address, foundOn }])
    .filter((link) => hasPlace(link.foundOn, place))
    .map((link) => link.address);
}

/** How many pages a finding was found on. A shared fault is on its own page too. */
export function reachOf({ group, about, foundOn }: FindingView): number {
  const isShared = group.text?.fixedOn === 'both' && foundOn.length > 0 && !hasPlace(foundOn, about.place);
  return foundOn.length + Number(isShared);
}
