// A list that is turned page by page on a screen, and is whole on paper.

import { pagedList } from '../shared/controls.ts';
import { el, fill } from '../shared/dom.ts';

/** The rows for paper are drawn only while the page is printed, since there may be thousands. */
export function printedList<T>(
  items: readonly T[],
  size: number,
  row: (item: T, isOnPaper: boolean) => HTMLLIElement,
): HTMLElement {
  const onScreen = pagedList(items, size, (item) => row(item, false));
  const holder = el('div', onScreen);
  const show = (isOnPaper: boolean): void => {
    if (!isOnPaper) fill(holder, onScreen);
    else if (holder.contains(onScreen))
      fill(
        holder,
        wholeList(items, (item) => row(item, true)),
      );
  };
  addEventListener('beforeprint', () => show(true));
  addEventListener('afterprint', () => show(false));
  matchMedia('print').addEventListener('change', ({ matches }) => show(matches));
  show(matchMedia('print').matches);
  return holder;
}

export function wholeList<T>(items: readonly T[], row: (item: T) => HTMLLIElement): HTMLElement {
  const list = el('ul.rows');
  for (const item of items) list.append(row(item));
  return list;
}
