// The search box, menus and pager that the panels share.
import { grouped } from '../../core/text.ts';
import { attrs, button, el, fill } from './dom.ts';
import { changeFilter, changeView, PAGE_KEY, viewValue, watchView } from './view.ts';

export type Choice = readonly [value: string, label: string];

/** Both controls hold the view's value for `key`. A menu's default has the empty value. */
export function menu(key: string, label: string, choices: readonly Choice[]): HTMLSelectElement {
  const select = el('select', ...choices.map(([value, text]) => attrs(el('option', text), { value })));
  select.addEventListener('change', () => changeFilter({ [key]: select.value }));
  watchView([key], () => {
    // An address may come from an older report, with a choice that this one lacks.
    select.value = choices.some(([value]) => value === viewValue(key)) ? viewValue(key) : '';
  });
  return attrs(select, { 'aria-label': label });
}

export function searchBox(key: string, label: string): HTMLInputElement {
  const input = attrs(el('input'), { type: 'search', placeholder: label, 'aria-label': label, spellcheck: false });
  // Keys that arrive while a search runs share the next one. One search is one step of the history.
  let timer: number | undefined;
  input.addEventListener('input', () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(() => changeFilter({ [key]: input.value }, viewValue(key) ? 'replace' : 'push'));
  });
  watchView([key], () => {
    if (input.value !== viewValue(key)) input.value = viewValue(key);
  });
  return input;
}

/** Read aloud when it changes. */
export function statusLine(): HTMLElement {
  return attrs(el('p.status'), { role: 'status' });
}

/** For each key of the view, how to turn the newest pager that has it. A list gets a new pager whenever it is drawn. */
const followers = new Map<string, () => void>();

function followView(key: string, turn: () => void): void {
  const isWatched = followers.has(key);
  followers.set(key, turn);
  if (isWatched) turn();
  else watchView([key], () => followers.get(key)?.());
}

/**
 * Calls `show` with `size` items, and returns the buttons that turn to the rest, if there are any.
 * A list with a `name` keeps its page of rows in the view.
 */
export function pager<T>(
  items: readonly T[],
  size: number,
  show: (items: T[]) => Element,
  name?: string,
): HTMLElement | null {
  const key = name && PAGE_KEY + name;
  const lastStart = Math.max(0, Math.ceil(items.length / size) - 1) * size;
  const range = attrs(el('span'), { 'aria-live': 'polite' });
  const leftOut = el('p.print-only');
  let start = 0;
  let list: Element;
  const moves = [
    ['First', '«', () => 0],
    ['Previous', '‹', () => Math.max(0, start - size)],
    ['Next', '›', () => Math.min(lastStart, start + size)],
    ['Last', '»', () => lastStart],
  ] as const;
  const buttons = moves.map(([label, sign, target]) => {
    const move = (): void => {
      if (target() === start) return;
      if (key) changeView({ [key]: target() === 0 ? '' : String(target() / size + 1) }, 'replace');
      else turnTo(target());
      if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
    };
    return attrs(button('turn', move, sign), { 'aria-label': label, title: label });
  });
  function turnTo(first: number): void {
    start = first;
    const shown = items.slice(start, start + size);
    fill(range, `${grouped(start + 1)}–${grouped(start + shown.length)} of ${grouped(items.length)}`);
    fill(
      leftOut,
      `This printout leaves out the other ${grouped(items.length - shown.length)}. The report's file has them all.`,
    );
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const [i, turn] of buttons.entries()) attrs(turn, { 'aria-disabled': moves[i]?.[2]() === start });
    list = show(shown);
  }
  // An address may come from a report with more rows than this one.
  const startOf = (page: string): number =>
    Math.min(lastStart, Math.max(0, (Number.parseInt(page, 10) || 1) - 1) * size);
  if (key) followView(key, () => turnTo(startOf(viewValue(key))));
  else turnTo(0);
  return lastStart > 0 ? el('div.pager', range, leftOut, ...buttons) : null;
}

export function pagedList<T>(
  items: readonly T[],
  size: number,
  row: (item: T) => HTMLLIElement,
  name?: string,
): HTMLElement {
  const list = el('ul.rows');
  const turns = pager(items, size, (shown) => fill(list, ...shown.map(row)), name);
  return el('div', list, turns);
}
