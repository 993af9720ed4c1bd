import { count, grouped } from '../../core/text.ts';
import type { Cell } from '../../output/csv.ts';
import { type Choice, menu, pagedList, searchBox, statusLine } from '../shared/controls.ts';
import { attrs, type Child, disclosure, el, fill } from '../shared/dom.ts';
import { csvButton } from '../shared/download.ts';
import { changeView, OPEN_KEY, viewValue, watchView } from '../shared/view.ts';
import type { Audit, OpenAddress } from './audit.ts';
import { termsIn } from './explain.ts';
import type { FindingView, Group } from './faults.ts';
import { CSV_HEADER, csvRowsOf } from './findings-csv.ts';
import { type FindingFilter, findingFilter } from './findings-filter.ts';
import { addressButton, ruleHeading, sources, trafficNote } from './parts.ts';
import { filterNote } from './print.ts';
import { rulesWithoutFindings } from './rules-passed.ts';
import { searchFor } from './search.ts';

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
  const names = audit.groups.map(({ rule, title }): Choice => [rule, `${title} (${rule})`]);
  names.sort(([, a], [, b]) => (a < b ? -1 : 1));
  const search = searchBox('find', 'Search findings');
  const severity = menu('severity', 'Severity', SEVERITIES);
  const rule = menu('rule', 'Rule', [['', 'Any rule'], ...names]);
  const order = menu('order', 'Order', ORDERS);
  const status = statusLine();
  const [top, list] = [el('div'), el('div.groups')];
  let groups: Group[] = [];
  let filter: FindingFilter;

  function update(): void {
    const sought = searchFor('find', audit, open);
    filter = findingFilter(sought, audit);
    groups = audit.groups
      .filter((group) => ['', group.severity].includes(severity.value) && ['', group.rule].includes(rule.value))
      .map((group) => ({ ...group, findings: group.findings.filter(filter.keeps) }))
      .filter(({ findings }) => findings.length > 0);
    if (order.value === 'most') groups.sort((a, b) => b.findings.length - a.findings.length);
    if (order.value === 'name') groups.sort((a, b) => (a.title < b.title ? -1 : 1));
    const size = sizeOf(groups);
    const section = (group: Group): HTMLElement =>
      attrs(
        disclosure(groupSummary(group), () => groupBody(group), isOpen(group.rule)),
        { 'data-rule': group.rule },
      );
    fill(status, `${size === total ? '' : `${grouped(size)} of `}${count(total, 'finding')}`);
    fill(top, filterNote(size, total, 'finding'));
    fill(list, sought.note, ...groups.map(section), size === 0 && el('p.empty', 'No finding matches.'));
  }

  /** Until the reader chooses, the first group is open, and all are if a search leaves few findings. */
  function isOpen(name: string): boolean {
    if (viewValue(OPEN_KEY)) return viewValue(OPEN_KEY).split(' ').includes(name);
    const size = sizeOf(groups);
    return name === groups[0]?.rule || (size < total && size <= ROWS);
  }

  const sections = (): HTMLDetailsElement[] => [...list.querySelectorAll<HTMLDetailsElement>(':scope > details')];
  list.addEventListener('click', (event) => {
    const clicked = (event.target as Element).closest('.groups > details > summary')?.parentElement;
    if (!clicked) return;
    // The view opens and closes the group, so that the address always says which are open.
    event.preventDefault();
    const opened = sections().filter((section) => section.open !== (section === clicked));
    changeView({ [OPEN_KEY]: opened.map(({ dataset }) => dataset.rule).join(' ') || 'none' }, 'replace');
  });

  const ordered = ({ findings }: Group): FindingView[] => findings.sort(order.value === 'name' ? byUrl : byHarm);

  function groupBody(group: Group): HTMLElement {
    const row = (finding: FindingView): HTMLLIElement =>
      el(
        'li.finding',
        el('div', addressButton(finding.address, open)),
        el('div', el('p.message', finding.message), trafficNote(finding)),
        sources(audit, finding, open, audit.addresses[filter.pagesOf(finding)?.[0] ?? -1]),
      );
    return el('div.group', advice(group), pagedList(ordered(group), ROWS, row, group.rule));
  }

  function* csvRows(): Iterable<Cell[]> {
    for (const finding of groups.flatMap(ordered)) yield* csvRowsOf(audit, finding, filter.pagesOf(finding));
  }

  watchView(['find', 'severity', 'rule', 'order'], update);
  watchView([OPEN_KEY], () => {
    for (const section of sections()) section.open = isOpen(section.dataset.rule ?? '');
  });
  const toolbar = el('div.toolbar', search, severity, rule, order, status, csvButton('findings', CSV_HEADER, csvRows));
  return el('div', toolbar, top, list, ...rulesWithoutFindings(audit));
}

function byUrl({ address: a }: FindingView, { address: b }: FindingView): number {
  return Number(a.url > b.url) - Number(a.url < b.url);
}

/** The most visited first, and then those on most pages. */
function byHarm(a: FindingView, b: FindingView): number {
  return (b.traffic ?? 0) - (a.traffic ?? 0) || b.foundOn.length - a.foundOn.length;
}

function sizeOf(groups: readonly Group[]): number {
  return groups.reduce((sum, { findings }) => sum + findings.length, 0);
}

function groupSummary({ rule, title, severity, text, findings }: Group): Child[] {
  return [
    ruleHeading(title, rule),
    el('span.means', text?.means),
    el<'span'>(`span.pill.${severity}`, count(findings.length, severity)),
  ];
}

function advice({ text }: Group): Child {
  const part = (name: string, words: string): HTMLElement => el('div', el('dt', name), el('dd', words));
  if (!text) return null;
  const terms = termsIn(text.means, text.matters, text.fix);
  return el(
    'dl.advice',
    part('Why it matters', text.matters),
    part('How to fix it', text.fix),
    terms && part('What the words mean', terms),
  );
}
