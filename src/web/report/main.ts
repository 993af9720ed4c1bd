import type { ReportData } from '../../reports/audit/html-data.ts';
import { embeddedData } from '../shared/embedded.ts';
import { offerThemes } from '../shared/theme.ts';
import { changeFilter, hasView, OPEN_KEY, PAGE_KEY, viewValue } from '../shared/view.ts';
import { type Audit, auditFrom } from './audit.ts';
import { charts } from './charts.ts';
import { detailView } from './detail.ts';
import { facetsOf } from './facets.ts';
import { findingsPanel } from './findings.ts';
import { NO_PAGE_FILTERS, pagesPanel } from './pages.ts';
import { printOpenGroups } from './print.ts';
import { tabs } from './tabs.ts';
import { treePanel } from './tree.ts';

function show(audit: Audit): void {
  const open = detailView(audit);
  const facets = facetsOf(audit.pages);
  const findings = audit.groups.reduce((sum, group) => sum + group.findings.length, 0);
  const explorer = tabs([
    { key: 'findings', name: 'Findings', size: findings, build: () => findingsPanel(audit, open) },
    { key: 'pages', name: 'Pages', size: audit.pages.length, build: () => pagesPanel(audit, facets, open) },
    { key: 'tree', name: 'Site tree', build: () => treePanel(audit, open) },
  ]);
  const showExplorer = (): void => {
    explorer.querySelector<HTMLElement>('[aria-selected=true]')?.focus({ preventScroll: true });
    explorer.scrollIntoView();
  };
  const overview = charts(audit.pages, facets, (facet, key) => {
    changeFilter({ ...NO_PAGE_FILTERS, tab: 'pages', [facet]: key });
    showExplorer();
  });
  document.querySelector('.worst')?.addEventListener('click', ({ target }) => {
    if (target instanceof HTMLAnchorElement) showExplorer();
  });
  document.getElementById('app')?.replaceChildren(overview, explorer);
  if (hasView()) listInView(explorer).scrollIntoView();
}

/** Where to scroll when the address holds a view: to the group of findings that was paged or opened, or else to the tabs. */
function listInView(explorer: HTMLElement): HTMLElement {
  const groups = [...explorer.querySelectorAll<HTMLElement>('[role=tabpanel]:not([hidden]) [data-rule][open]')];
  const turned = groups.findLast(({ dataset }) => viewValue(PAGE_KEY + dataset.rule));
  return turned ?? (viewValue(OPEN_KEY) ? groups.at(-1) : undefined) ?? explorer;
}

/** A slash goes to the search box, as on many sites. */
function focusSearch(event: KeyboardEvent): void {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  const search = document.querySelector<HTMLElement>('[role=tabpanel]:not([hidden]) [type=search]');
  if (!search) return;
  event.preventDefault();
  search.focus();
}

embeddedData<ReportData>().then((data) => show(auditFrom(data)));
offerThemes(document.getElementById('theme') as HTMLElement);
printOpenGroups();
document.addEventListener('keydown', focusSearch);
