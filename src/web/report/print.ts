import { count } from '../../core/text.ts';
import { el } from '../shared/dom.ts';

/** Shown only on paper, where the search box and the menus are not. */
export function filterNote(shown: number, total: number, noun: string): HTMLElement | null {
  if (shown === total) return null;
  return el('p.print-only.left-out', `A search or a filter leaves ${count(total - shown, noun)} out of this printout.`);
}

/** Nothing can be opened on paper, so every group of findings is open while the page prints. */
export function printOpenGroups(): void {
  let opened: HTMLDetailsElement[] = [];
  addEventListener('beforeprint', () => {
    opened = [...document.querySelectorAll<HTMLDetailsElement>('.groups > details:not([open])')];
    for (const group of opened) {
      group.open = true;
      // A group's body is made on this event, which the browser would send only after printing.
      group.dispatchEvent(new Event('toggle'));
    }
  });
  addEventListener('afterprint', () => {
    for (const group of opened) group.open = false;
  });
}
