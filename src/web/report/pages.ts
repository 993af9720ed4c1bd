import { count, grouped } from '../../core/text.ts';
import { type Choice, menu, pager, searchBox, statusLine } from '../shared/controls.ts';
import { attrs, button, type Child, el, fill } from '../shared/dom.ts';
import { csvButton } from '../shared/download.ts';
import { changeFilter, viewValue, watchView } from '../shared/view.ts';
import type { Audit, OpenAddress, PageView } from './audit.ts';
import { type Facet, type Facets, KEY_OF } from './facets.ts';
import { addressButton, faultPills, milliseconds, verdictTag, weightOf } from './parts.ts';
import { filterNote } from './print.ts';
import { searchFor } from './search.ts';

const ROWS = 50;
const FACETS = ['reason', 'depth', 'time'] as const;
export const NO_PAGE_FILTERS = { search: '', reason: '', depth: '', time: '', faults: '' };
const CSV_HEADER = 'url reason detail title status depth responseMs inlinks errors warnings'.split(' ');
const FAULTS: Choice[] = [
  ['', 'Any findings'],
  ['error', 'With errors'],
  ['warning', 'With warnings'],
  ['none', 'Without findings'],
];

interface Column {
  readonly name: string;
  /** Numbers start with the largest, since that is where the faults are. */
  readonly kind: 'text' | 'number';
  /** Null sorts last in either direction. */
  key(page: PageView): string | number | null;
  cell(page: PageView, open: OpenAddress): Child;
}

function numberColumn(name: string, key: (page: PageView) => number | null, format = grouped): Column {
  const cell = (page: PageView): Child => {
    const value = key(page);
    return value === null ? '–' : format(value);
  };
  return { name, kind: 'number', key, cell };
}

const BY_URL: Column = {
  name: 'Page',
  kind: 'text',
  key: ({ address }) => address.place,
  cell: ({ address, title, detail }, open) => el('div', addressButton(address, open), el('p.title', title || detail)),
};
const COLUMNS: readonly Column[] = [
  BY_URL,
  { name: 'Verdict', kind: 'text', key: ({ reason }) => reason ?? '', cell: verdictTag },
  numberColumn('Status', ({ status }) => status || null),
  numberColumn('Depth', ({ depth }) => depth),
  numberColumn('Response', ({ responseMs }) => responseMs, milliseconds),
  numberColumn('Links in', ({ inlinks }) => inlinks),
  {
    name: 'Findings',
    kind: 'number',
    key: ({ address }) => weightOf(address.named),
    cell: ({ address }) => faultPills(address.named, address.hidden),
  },
];

export function pagesPanel(audit: Audit, facets: Facets, open: OpenAddress): HTMLElement {
  const { pages } = audit;
  const choices = (facet: Facet): Choice[] => facets[facet].map(({ key, label }) => [key, label]);
  const search = searchBox('search', 'Search pages');
  const menus = {
    reason: menu('reason', 'Verdict', [['', 'Any verdict'], ['left-out', 'not indexable'], ...choices('reason')]),
    depth: menu('depth', 'Depth', [['', 'Any depth'], ...choices('depth')]),
    time: menu('time', 'Response time', [['', 'Any speed'], ...choices('time')]),
    faults: menu('faults', 'Findings', FAULTS),
  };
  const heading = (column: Column): HTMLElement => button('sort', () => sortBy(column), column.name);
  const heads = COLUMNS.map((column) => el<'th'>(`th.${column.kind}`, heading(column)));
  const [status, top, body, foot] = [statusLine(), el('div'), el('tbody'), el('div')];
  const table = attrs(el('table', el('thead', el('tr', ...heads)), body), { 'aria-label': 'Pages' });
  let order = { column: BY_URL, sign: 1, pages };
  let shown = pages;

  /** In the address, a minus before the column's name stands for descending order. */
  function sortBy(column: Column): void {
    const sign = column === order.column ? -order.sign : column.kind === 'text' ? 1 : -1;
    changeFilter({ sort: `${sign < 0 ? '-' : ''}${column.name}` });
  }

  function sort(): void {
    const column = COLUMNS.find(({ name }) => name === viewValue('sort').replace(/^-/, '')) ?? BY_URL;
    const sign = viewValue('sort').startsWith('-') ? -1 : 1;
    order = { column, sign, pages: sorted(pages, column, sign) };
    for (const [i, head] of heads.entries())
      head.ariaSort = COLUMNS[i] !== column ? null : sign > 0 ? 'ascending' : 'descending';
  }

  function update(): void {
    const { matches, note } = searchFor('search', audit, open);
    const wanted = FACETS.map((facet) => ({ facet, key: menus[facet].value })).filter(({ key }) => key !== '');
    const faults = menus.faults.value;
    shown = order.pages.filter(
      (page) =>
        wanted.every(({ facet, key }) => (key === 'left-out' ? page.reason : KEY_OF[facet](page) === key)) &&
        hasFaults(page, faults) &&
        matches(page.address.url, page.address.label, page.title, page.detail, page.reason ?? ''),
    );
    const row = (page: PageView): HTMLElement =>
      el(
        'tr',
        ...COLUMNS.map(({ name, kind, cell }) =>
          attrs(el<'td'>(`td.${kind}`, cell(page, open)), { 'data-name': name }),
        ),
      );
    const turns = pager(shown, ROWS, (some) => fill(body, ...some.map(row)), 'urls');
    fill(status, `${shown.length === pages.length ? '' : `${grouped(shown.length)} of `}${count(pages.length, 'URL')}`);
    fill(top, filterNote(shown.length, pages.length, 'URL'), note);
    fill(foot, turns, shown.length === 0 && el('p.empty', 'No page matches.'));
  }

  watchView(['sort'], sort);
  watchView(['sort', ...Object.keys(NO_PAGE_FILTERS)], update);
  const download = csvButton('pages', CSV_HEADER, () => shown.map(csvRowOf));
  return el('div', el('div.toolbar', search, ...Object.values(menus), status, download), top, table, foot);
}

function csvRowOf(page: PageView): (string | number | null)[] {
  const { address, reason, detail, title, status, depth, responseMs, inlinks } = page;
  const { errors, warnings } = address.named;
  return [address.url, reason, detail, title, status, depth, responseMs, inlinks, errors, warnings];
}

function hasFaults({ address }: PageView, choice: string): boolean {
  const { errors, warnings } = address.named;
  if (choice === 'none') return errors + warnings === 0;
  return choice === '' || (choice === 'error' ? errors : warnings) > 0;
}

function sorted(pages: readonly PageView[], { key }: Column, sign: number): PageView[] {
  return [...pages].sort((first, second) => {
    const a = key(first);
    const b = key(second);
    if (a === b) return 0;
    if (a === null || b === null) return a === null ? 1 : -1;
    return a < b ? -sign : sign;
  });
}
