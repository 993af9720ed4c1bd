// Small pieces that look the same wherever they stand.
import { count, grouped } from '../../text.ts';
import { pagedList } from '../shared/controls.ts';
import { button, type Child, disclosure, el } from '../shared/dom.ts';
import {
  type Address,
  type Audit,
  addressesAt,
  type Faults,
  type FindingView,
  type OpenAddress,
  type PageView,
} from './audit.ts';
import { toneOf } from './facets.ts';

export function addressButton(address: Address, open: OpenAddress): HTMLElement {
  return button('link', () => open(address), address.label || '(empty)');
}

export function verdictTag({ reason }: PageView): HTMLElement {
  return el<'span'>(`span.tag.${toneOf(reason)}`, reason ?? 'indexable');
}

export function faultPills({ errors, warnings }: Faults): HTMLElement {
  return el(
    'span.pills',
    errors > 0 && el('span.pill.error', count(errors, 'error')),
    warnings > 0 && el('span.pill.warning', count(warnings, 'warning')),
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

/** The pages that a finding was found on. */
export function sources(audit: Audit, { foundOn, omitted }: FindingView, open: OpenAddress): Child {
  const total = foundOn.length + omitted;
  if (total === 0) return null;
  const [only] = total === 1 ? addressesAt(audit, foundOn) : [];
  if (only) return el('div.sources', 'Found on ', addressButton(only, open));
  const list = (): HTMLElement =>
    el(
      'div',
      addressList(addressesAt(audit, foundOn), open),
      omitted > 0 && el('p', `${grouped(omitted)} more are left off to keep this file small.`),
    );
  return el('div.sources', disclosure([`Found on ${count(total, 'page')}`], list));
}
