import { grouped } from '../../core/text.ts';
import { attrs, button, el } from '../shared/dom.ts';
import { changeView, viewValue, watchView } from '../shared/view.ts';

export interface Tab {
  /** Its name in the address. */
  readonly key: string;
  readonly name: string;
  readonly size?: number;
  /** Called when the tab is first shown. */
  build(): HTMLElement;
}

/** The WAI-ARIA tabs pattern. The first tab is the default. */
export function tabs(all: readonly Tab[]): HTMLElement {
  const parts = all.map(({ name, size, build }, i) => ({
    build,
    tab: attrs(
      button('tab', () => select(i), name, size !== undefined && el('span', grouped(size))),
      { role: 'tab', id: `tab-${i}`, 'aria-controls': `panel-${i}` },
    ),
    panel: attrs(el('div'), { role: 'tabpanel', id: `panel-${i}`, 'aria-labelledby': `tab-${i}` }),
  }));
  const leftOut = el('p.print-only.left-out');
  let current = 0;

  function show(index: number): void {
    current = index;
    const others = all.flatMap(({ name }, i) => (i === index ? [] : name));
    leftOut.textContent = `This printout leaves out the tabs ${others.join(' and ')}, which are in the report's file.`;
    for (const [i, { tab, panel, build }] of parts.entries()) {
      attrs(tab, { 'aria-selected': i === index, tabindex: i === index ? 0 : -1 });
      panel.hidden = i !== index;
      if (i === index && !panel.hasChildNodes()) panel.append(build());
    }
  }

  function select(index: number): void {
    changeView({ tab: all[index]?.key ?? '' });
    parts[index]?.tab.focus();
  }

  const list = attrs(el('div.tabs', ...parts.map(({ tab }) => tab)), { role: 'tablist' });
  list.addEventListener('keydown', (event) => {
    const targets: Record<string, number> = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    select((target + all.length) % all.length);
  });
  watchView(['tab'], () =>
    show(
      Math.max(
        0,
        all.findIndex(({ key }) => key === viewValue('tab')),
      ),
    ),
  );
  return el('section.card.explorer', list, leftOut, ...parts.map(({ panel }) => panel));
}
