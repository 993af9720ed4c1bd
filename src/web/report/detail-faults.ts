// The part of a page's panel that names its faults.

import { count } from '../../core/text.ts';
import { hasPlace } from '../../reports/audit/html-places.ts';
import { pagedList } from '../shared/controls.ts';
import { type Child, el } from '../shared/dom.ts';
import type { Address, Audit, OpenAddress } from './audit.ts';
import { termsIn } from './explain.ts';
import { type FindingView, isCarriedBy, linksIn } from './faults.ts';
import { addressButton, ruleHeading, section, sources, trafficNote } from './parts.ts';

const ROWS = 10;

export function faultSections(audit: Audit, address: Address, open: OpenAddress): Child[] {
  const where = (test: (finding: FindingView) => boolean): FindingView[] =>
    audit.groups.flatMap(({ findings }) => findings.filter(test));
  const own = where(({ about }) => about === address);
  const found = where(({ about, foundOn }) => about !== address && hasPlace(foundOn, address.place));
  const carried = found.filter((finding) => isCarriedBy(finding, address));
  const linked = found.filter((finding) => !isCarriedBy(finding, address));
  const ownRow = (finding: FindingView): HTMLLIElement =>
    el(
      'li',
      heading(finding),
      finding.address !== address && el('p.path', finding.address.label),
      el('p.message', finding.message),
      trafficNote(finding),
      finding.group.text && el('p.note', finding.group.text.fix, ' ', termsIn(finding.group.text.means)),
      sources(audit, finding, open),
    );
  const foundRow = (finding: FindingView): HTMLLIElement => {
    const target = (): HTMLElement => addressButton(finding.address, open);
    const links = linksIn(finding, address).map((link) =>
      link === finding.address
        ? el('p.written', 'In this page: ', target())
        : el('p.written', 'In this page: ', addressButton(link, open), ', which redirects to ', target()),
    );
    const places = links.length > 0 ? links : [el('p', 'Also on ', target())];
    return el('li', heading(finding), ...places, el('p.message', finding.message), trafficNote(finding));
  };
  return [
    own.length > 0 && section('Findings', pagedList(own, ROWS, ownRow)),
    carried.length > 0 && section('Faults found on it', pagedList(carried, ROWS, foundRow)),
    own.length + carried.length + address.hidden === 0 && section('Findings', el('p.note', 'None.')),
    address.hidden > 0 && hiddenSection(audit, address),
    linked.length > 0 && section('Faults of URLs that it links to', pagedList(linked, ROWS, foundRow)),
  ];
}

function heading({ group: { title, rule, severity } }: FindingView): HTMLElement {
  return el('p', el<'span'>(`span.pill.${severity}`, severity), ' ', ruleHeading(title, rule));
}

function hiddenSection(audit: Audit, address: Address): HTMLElement {
  const hidden = audit.hidden.flatMap(({ findings }) =>
    findings.filter((finding) => finding.about === address || isCarriedBy(finding, address)),
  );
  const row = (finding: FindingView): HTMLLIElement =>
    el('li', heading(finding), finding.address !== address && el('p.path', finding.address.label));
  return section('Hidden by the baseline', el('p.note', hiddenInWords(address)), pagedList(hidden, ROWS, row));
}

export function hiddenInWords({ hidden }: Address): string {
  return `The baseline hides ${count(hidden, 'fault')} of this page.`;
}
