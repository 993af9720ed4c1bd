// Small pieces that look the same wherever they stand.
import { count, grouped } from '../../core/text.ts';
import { pagedList } from '../shared/controls.ts';
import { attrs, button, type Child, disclosure, el } from '../shared/dom.ts';
import { type Address, type Audit, addressesAt, type Faults, type OpenAddress, type PageView } from './audit.ts';
import { toneOf } from './facets.ts';
import { type FindingView, linksIn, placesToFix, reachOf } from './faults.ts';

const PRINTED_SOURCES = 3;

export function addressButton(address: Address, open: OpenAddress): HTMLElement {
  return button('link', () => open(address), address.label || '(empty)');
}

export function verdictTag({ reason }: PageView): HTMLElement {
  return el<'span'>(`span.tag.${toneOf(reason)}`, reason ?? 'indexable');
}

export function faultPills({ errors, warnings }: Faults, hidden = 0): HTMLElement {
  return el(
    'span.pills',
    errors > 0 && el('span.pill.error', count(errors, 'error')),
    warnings > 0 && el('span.pill.warning', count(warnings, 'warning')),
    hidden > 0 && el('span.pill.neutral', `${grouped(hidden)} hidden by baseline`),
  );
}

/** For sorting: one error outweighs any number of warnings. */
export function weightOf({ errors, warnings }: Faults): number {
  return errors * 2 ** 24 + warnings;
}

export function milliseconds(ms: number): string {
  return `${grouped(ms)} ms`;
}

export function addressList(addresses: readonly Address[], open: OpenAddress): HTMLElement {
  return pagedList(addresses, 10, (address) => el('li', addressButton(address, open)));
}

/** A rule's heading in plain words, with its name beside it. */
export function ruleHeading(title: string, rule: string): HTMLElement {
  return el('span.heading', el('b', title), ' ', el('code.rule', rule));
}

export function trafficNote({ traffic }: FindingView): Child {
  return traffic !== undefined && el('p.traffic', `Traffic: ${grouped(traffic)}`);
}

/** Says what to look for in a page whose link reaches the fault through a redirect. */
export function detourNote(finding: FindingView, page: Address): Child {
  const links = linksIn(finding, page);
  if (links.every((link) => link === finding.address)) return null;
  return el('span.detour', ` as ${links.map(({ label }) => label).join(' and ')}`);
}

/** The pages that a finding was found on. `sought` is one that is named without opening the list. */
export function sources(audit: Audit, finding: FindingView, open: OpenAddress, sought?: Address): Child {
  const total = reachOf(finding);
  if (total === 0) return null;
  const places = (): readonly number[] => (total > finding.foundOn.length ? placesToFix(finding) : finding.foundOn);
  const source = (place: number): Child[] =>
    addressesAt(audit, [place]).flatMap((page) => [addressButton(page, open), detourNote(finding, page)]);
  if (total === 1) return el('div.sources', 'Found on ', ...places().flatMap(source));
  const list = (): HTMLElement => pagedList(places(), 10, (place) => el('li', ...source(place)));
  const printed = places()
    .slice(0, PRINTED_SOURCES)
    .map((place) => el('p', ...source(place)));
  const unprinted =
    total > PRINTED_SOURCES && el('p', `This printout leaves out the other ${grouped(total - PRINTED_SOURCES)}.`);
  return el(
    'div.sources',
    disclosure([`Found on ${count(total, 'page')}`], list),
    sought ? el('p.sought', 'Among them ', ...source(sought.place)) : el('div.print-only', ...printed, unprinted),
  );
}

export function section(title: string, ...body: Child[]): HTMLElement {
  return attrs(el('section', el('h3', title), ...body), { 'aria-label': title });
}
