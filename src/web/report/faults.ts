// The findings, and the pages that each of them names.

import type { RuleText } from '../../audit/report.ts';
import type { Severity } from '../../core/model.ts';
import { type FindingGroup, textUnpacker } from '../../reports/audit/html-data.ts';
import { hasPlace, type placesUnpacker } from '../../reports/audit/html-places.ts';
import type { Address, Audit } from './audit.ts';

export interface FindingView {
  readonly group: Group;
  readonly address: Address;
  /** The page that it is about: the same without a fragment, and on this site in place of production. */
  readonly about: Address;
  readonly message: string;
  /** The places of all pages that it was found on, in ascending order. */
  readonly foundOn: readonly number[];
  readonly traffic: number | undefined;
  /** Where a redirect lies between: each address that is linked to, with the pages that link to it. */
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

export function unpackGroup({ rule, severity, rows }: FindingGroup, known: Known): Group {
  const { rules, addresses, pageAddressOf, unpackPlaces } = known;
  const text = rules.find(({ name }) => name === rule);
  const group: Group = { rule, title: text?.title ?? rule, severity, text, findings: [] };
  const nextMessage = textUnpacker();
  let place = 0;
  for (const [step, message, pages = [], more] of rows) {
    place += step;
    const address = addresses[place] as Address;
    group.findings.push({
      group,
      address,
      about: pageAddressOf(address),
      message: nextMessage(message),
      foundOn: unpackPlaces(place, pages),
      traffic: more?.traffic,
      linkedAs: more?.linkedAs?.map(([link, from]) => ({
        address: addresses[link] as Address,
        foundOn: unpackPlaces(place, from),
      })),
    });
  }
  return group;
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
