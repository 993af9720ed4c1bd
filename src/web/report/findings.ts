import { count, grouped } from '../../text.ts';
import { type Choice, menu, pagedList, searchBox, statusLine } from '../shared/controls.ts';
import { type Child, disclosure, el, fill } from '../shared/dom.ts';
import { csvButton } from '../shared/download.ts';
import { watchView } from '../shared/view.ts';
import { type Audit, addressesAt, type FindingView, type Group, type OpenAddress } from './audit.ts';
import { addressButton, sources } from './parts.ts';
import { rulesWithoutFindings } from './rules-passed.ts';
import { searchFor } from './search.ts';

/** A spreadsheet's cell holds 32,767 characters. */
const FOUND_ON_IN_A_CELL = 15;
const CSV_HEADER = ['rule', 'severity', 'url', 'message', 'foundOn', 'foundOnCount'];
const ROWS = 20;
const SEVERITIES: Choice[] = [
  ['', 'Any severity'],
  ['error', 'Errors'],
  ['warning', 'Warnings'],
];
const ORDERS: Choice[] = [
  ['', 'Worst first'],
  ['most', 'Most findings first'],
  ['name', 'By rule and URL'],
];

export function findingsPanel(audit: Audit, open: OpenAddress): HTMLElement {
  if (audit.groups.length === 0) return el('div', ...rulesWithoutFindings(audit));
  const total = sizeOf(audit.groups);
  const names = [...new Set(audit.groups.map(({ rule }) => rule))].sort();
  const search = searchBox('find', 'Search findings');
  const severity = menu('severity', 'Severity', SEVERITIES);
  const rule = menu('rule', 'Rule', [['', 'Any rule'], ...names.map((name): Choice => [name, name])]);
  const order = menu('order', 'Order', ORDERS);
  const status = statusLine();
  const list = el('div.groups');
  let groups: Group[] = [];

  function update(): void {
    const { matches, address: pasted, note } = searchFor(search.value, audit, open);
    groups = audit.groups
      .filter((group) => ['', group.severity].includes(severity.value) && ['', group.rule].includes(rule.value))
      .map((group) => ({
        ...group,
        findings: group.findings.filter(
          ({ address, about, message, foundOn }) =>
            matches(group.rule, message, address.url, address.label, about.url) ||
            foundOn.includes(pasted?.place ?? -1),
        ),
      }))
      .filter(({ findings }) => findings.length > 0);
    if (order.value === 'most') groups.sort((a, b) => b.findings.length - a.findings.length);
    if (order.value === 'name') groups.sort((a, b) => (a.rule < b.rule ? -1 : 1));
    const size = sizeOf(groups);
    const section = (group: Group, i: number): HTMLElement =>
      disclosure(groupSummary(group), () => groupBody(group), i === 0 || (size < total && size <= ROWS));
    fill(status, `${size === total ? '' : `${grouped(size)} of `}${count(total, 'finding')}`);
    fill(list, note, ...groups.map(section), size === 0 && el('p.empty', 'No finding matches.'));
  }

  function groupBody(group: Group): HTMLElement {
    const reach = ({ foundOn, omitted }: FindingView): number => foundOn.length + omitted;
    const findings = order.value === 'name' ? group.findings : group.findings.sort((a, b) => reach(b) - reach(a));
    const row = (finding: FindingView): HTMLLIElement =>
      el(
        'li.finding',
        el('div', addressButton(finding.address, open)),
        el('p.message', finding.message),
        sources(audit, finding, open),
      );
    return el('div.group', advice(group), pagedList(findings, ROWS, row));
  }

  const csvRows = (): (string | number)[][] =>
    groups.flatMap(({ findings }) =>
      findings.map(({ group, address, message, foundOn, omitted }) => {
        const pages = addressesAt(audit, foundOn.slice(0, FOUND_ON_IN_A_CELL)).map(({ url }) => url);
        return [group.rule, group.severity, address.url, message, pages.join(' '), foundOn.length + omitted];
      }),
    );

  watchView(['find', 'severity', 'rule', 'order'], update);
  const toolbar = el('div.toolbar', search, severity, rule, order, status, csvButton('findings', CSV_HEADER, csvRows));
  return el('div', toolbar, list, ...rulesWithoutFindings(audit));
}

function sizeOf(groups: readonly Group[]): number {
  return groups.reduce((sum, { findings }) => sum + findings.length, 0);
}

function groupSummary({ rule, severity, text, findings }: Group): Child[] {
  return [
    el('b.rule', rule),
    el('span.means', text?.means),
    el<'span'>(`span.pill.${severity}`, count(findings.length, severity)),
  ];
}

function advice({ text }: Group): Child {
  const part = (name: string, words: string): HTMLElement => el('div', el('dt', name), el('dd', words));
  return text && el('dl.advice', part('Why it matters', text.matters), part('How to fix it', text.fix));
}
