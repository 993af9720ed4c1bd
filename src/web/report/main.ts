import { type Audit, unpack } from './audit.ts';
import { charts } from './charts.ts';
import { detailView } from './detail.ts';
import { embeddedData } from './embedded.ts';
import { facetsOf } from './facets.ts';
import { findingsPanel } from './findings.ts';
import { type PagesPanel, pagesPanel } from './pages.ts';
import { tabs } from './tabs.ts';
import { treePanel } from './tree.ts';

function show(audit: Audit): void {
  const open = detailView(audit);
  const facets = facetsOf(audit.pages);
  const findings = audit.groups.reduce((sum, group) => sum + group.findings.length, 0);
  let pages: PagesPanel | undefined;
  const buildPages = (): HTMLElement => {
    pages = pagesPanel(audit, facets, open);
    return pages.element;
  };
  const explorer = tabs([
    { name: 'Findings', size: findings, build: () => findingsPanel(audit, open) },
    { name: 'Pages', size: audit.pages.length, build: buildPages },
    { name: 'Site tree', build: () => treePanel(audit, open) },
  ]);
  const overview = charts(audit.pages, facets, (facet, key) => {
    explorer.select(1);
    pages?.showOnly(facet, key);
    explorer.element.scrollIntoView({ block: 'nearest' });
  });
  document.getElementById('app')?.replaceChildren(overview, explorer.element);
}

/** The page follows the system's theme until the button is pressed. */
function offerThemes(toggle: HTMLElement): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const other = (): string => ((dataset.theme ? dataset.theme === 'dark' : system.matches) ? 'Light' : 'Dark');
  const label = (): void => {
    toggle.textContent = other();
    toggle.ariaLabel = `${other()} theme`;
  };
  toggle.addEventListener('click', () => {
    dataset.theme = other().toLowerCase();
    label();
  });
  system.addEventListener('change', label);
  label();
  toggle.hidden = false;
}

/** A slash goes to the search box, as on many sites. */
function focusSearch(event: KeyboardEvent): void {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  const search = document.querySelector<HTMLElement>('[role=tabpanel]:not([hidden]) [type=search]');
  if (!search) return;
  event.preventDefault();
  search.focus();
}

embeddedData().then((data) => show(unpack(data)));
offerThemes(document.getElementById('theme') as HTMLElement);
document.addEventListener('keydown', focusSearch);
