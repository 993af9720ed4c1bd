// The site as a tree, with the keys of the WAI-ARIA tree view pattern. Rows are siblings, set apart by level.
import { count, grouped } from '../../core/text.ts';
import { menu, statusLine } from '../shared/controls.ts';
import { attrs, type Child, el, fill } from '../shared/dom.ts';
import { watchView } from '../shared/view.ts';
import type { Address, Audit, OpenAddress } from './audit.ts';
import { type CountedBranch, counted, sizesInWords, sizesOf, stateOf } from './branch-counts.ts';
import { type Branch, childrenOf, roots } from './branches.ts';
import { faultPills, verdictTag, weightOf } from './parts.ts';

const ROWS = 100;
const LEGEND =
  'Dead URLs are missing or fail. Others are redirects, files, or were not requested. A finding counts once in each folder where it must be fixed, so folders can add up to more than the whole.';

export function treePanel(audit: Audit, open: OpenAddress): HTMLElement {
  const tree = attrs(el('div.tree'), { role: 'tree', 'aria-label': 'Site tree' });
  const filter = menu('branches', 'URLs', [
    ['', 'All URLs'],
    ['faults', 'Only URLs with faults to fix'],
    ['live', 'Only live pages'],
    ['dead', 'Only dead URLs'],
  ]);
  const order = menu('branchOrder', 'Order', [
    ['', 'By name'],
    ['faults', 'Most faults first'],
    ['size', 'Most live pages first'],
    ['dead', 'Most dead URLs first'],
  ]);
  const ordered = (siblings: readonly Branch[]): CountedBranch[] => {
    const branches = counted(audit, siblings);
    if (order.value === 'size') return branches.sort((a, b) => b.live - a.live);
    if (order.value === 'dead') return branches.sort((a, b) => b.dead - a.dead);
    return order.value === 'faults' ? branches.sort((a, b) => weightOf(b) - weightOf(a)) : branches;
  };
  const status = statusLine();

  function rows(branches: readonly CountedBranch[], level: number, start = 0): HTMLElement[] {
    const shown = branches
      .slice(start, start + ROWS)
      .map((branch, i) =>
        attrs(branchRow(branch, level), { 'aria-posinset': start + i + 1, 'aria-setsize': branches.length }),
      );
    const left = branches.length - start - ROWS;
    if (left <= 0) return shown;
    const showMore = (more: HTMLElement): void => {
      const next = rows(branches, level, start + ROWS);
      more.replaceWith(...next);
      next[0]?.focus();
    };
    const label = left > ROWS ? `Show ${ROWS} more of ${grouped(left)}` : `Show ${left} more`;
    return [...shown, row(level, showMore, el('span.more', label))];
  }

  function branchRow(branch: CountedBranch, level: number): HTMLElement {
    const [address] = branch.members;
    const name = el('span.name', branch.name);
    if (branch.prefix === null && address) {
      const page = audit.pages[address.place];
      const parts = [
        name,
        el('span.title', page?.title),
        faultPills(branch, address.hidden),
        page ? verdictTag(page) : el('span.size', 'not crawled'),
      ];
      return row(level, () => open(address), ...parts);
    }
    const toggle = (folder: HTMLElement): void => {
      const wasOpen = folder.ariaExpanded === 'true';
      folder.ariaExpanded = String(!wasOpen);
      if (wasOpen) while (levelOf(folder.nextElementSibling) > level) folder.nextElementSibling?.remove();
      else folder.after(...rows(ordered(childrenOf(branch)), level + 1));
    };
    const hidden = branch.members.filter((member) => member.hidden > 0).length;
    const note = el('span.title', hidden > 0 && `The baseline hides faults of ${count(hidden, 'URL')}`);
    return attrs(row(level, toggle, name, note, faultPills(branch), folderSize(branch)), { 'aria-expanded': false });
  }

  function isShown({ place, toFix }: Address): boolean {
    if (filter.value === 'live' || filter.value === 'dead') return stateOf(audit.pages[place]) === filter.value;
    return weightOf(toFix) > 0 || (filter.value === '' && place < audit.pages.length);
  }

  function draw(): void {
    const addresses = audit.addresses.filter(isShown);
    const top = rows(counted(audit, roots(addresses, audit.origin)), 1);
    fill(tree, ...top);
    const sizes = sizesOf(audit, addresses);
    const met = addresses.length - sizes.notCrawled;
    const total = `${met === audit.pages.length ? '' : `${grouped(met)} of `}${count(audit.pages.length, 'URL')}`;
    const more = sizes.notCrawled > 0 ? `; ${grouped(sizes.notCrawled)} more not crawled` : '';
    fill(status, `${total}: ${sizesInWords(sizes)}${more}`);
    if (top[0]) top[0].tabIndex = 0;
    if (top[0]?.ariaExpanded) top[0].click();
  }

  // Only the row last focused is a tab stop.
  tree.addEventListener('focusin', ({ target }) => {
    tree.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
    (target as HTMLElement).tabIndex = 0;
  });
  tree.addEventListener('keydown', onKey);
  watchView(['branches', 'branchOrder'], draw);
  return el('div', el('div.toolbar', filter, order, status), el('p.note.legend', LEGEND), tree);
}

function folderSize({ live, dead, other }: CountedBranch): HTMLElement {
  if (live + dead + other === 0) return el('span.size', 'not crawled');
  return el(
    'span.size',
    `${grouped(live)} live`,
    dead > 0 && ', ',
    dead > 0 && el('b.error', `${grouped(dead)} dead`),
    other > 0 && `, ${grouped(other)} other`,
  );
}

function row(level: number, act: (row: HTMLElement) => void, ...children: Child[]): HTMLElement {
  const element = attrs(el('div.branch', ...children), { role: 'treeitem', 'aria-level': level, tabindex: -1 });
  element.style.setProperty('--level', String(level - 1));
  element.addEventListener('click', () => act(element));
  return element;
}

function levelOf(row: Element | null): number {
  return Number(row?.ariaLevel ?? 0);
}

function parentOf(row: Element): Element | null {
  let above = row.previousElementSibling;
  while (above && levelOf(above) >= levelOf(row)) above = above.previousElementSibling;
  return above;
}

function onKey(event: KeyboardEvent): void {
  const at = event.target as HTMLElement;
  const go = (to: Element | null | undefined): void => (to as HTMLElement | null)?.focus();
  const actions: Record<string, () => unknown> = {
    ArrowDown: () => go(at.nextElementSibling),
    ArrowUp: () => go(at.previousElementSibling),
    ArrowRight: () => (at.ariaExpanded === 'false' ? at.click() : at.ariaExpanded && go(at.nextElementSibling)),
    ArrowLeft: () => (at.ariaExpanded === 'true' ? at.click() : go(parentOf(at))),
    Home: () => go(at.parentElement?.firstElementChild),
    End: () => go(at.parentElement?.lastElementChild),
    Enter: () => at.click(),
    ' ': () => at.click(),
  };
  const action = actions[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}
