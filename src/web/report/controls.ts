// The search box, menus and pager that the panels share.
import { grouped } from '../../text.ts';
import { attrs, button, el, fill } from './dom.ts';

export type Choice = readonly [value: string, label: string];

export function menu(label: string, choices: readonly Choice[], onChange: () => void): HTMLSelectElement {
  const select = el('select', ...choices.map(([value, text]) => attrs(el('option', text), { value })));
  select.addEventListener('change', onChange);
  return attrs(select, { 'aria-label': label });
}

export function searchBox(label: string, onChange: () => void): HTMLInputElement {
  const input = attrs(el('input'), { type: 'search', placeholder: label, 'aria-label': label, spellcheck: false });
  // Keys that arrive while a search runs share the next one.
  let timer: number | undefined;
  input.addEventListener('input', () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(onChange);
  });
  return input;
}

/** Tells whether each word of `query` is in one of the texts, in any case. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const words = (query.match(/\S+/g) ?? []).map((word) => new RegExp(word.replace(/[$(-+.?[-^{-}]/g, '\\$&'), 'i'));
  return (...texts) => words.every((word) => texts.some((text) => word.test(text)));
}

/** Read aloud when it changes. */
export function statusLine(): HTMLElement {
  return attrs(el('p.status'), { role: 'status' });
}

/** Calls `show` with the first `size` items, and returns the buttons that turn to the rest, if there are any. */
export function pager<T>(items: readonly T[], size: number, show: (items: T[]) => Element): HTMLElement | null {
  const lastStart = Math.max(0, Math.ceil(items.length / size) - 1) * size;
  const range = attrs(el('span'), { 'aria-live': 'polite' });
  let start = 0;
  const moves = [
    ['First', '«', () => 0],
    ['Previous', '‹', () => Math.max(0, start - size)],
    ['Next', '›', () => Math.min(lastStart, start + size)],
    ['Last', '»', () => lastStart],
  ] as const;
  const buttons = moves.map(([label, sign, target]) => {
    const move = (): void => {
      if (target() === start) return;
      const list = turnTo(target());
      if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
    };
    return attrs(button('turn', move, sign), { 'aria-label': label, title: label });
  });
  function turnTo(first: number): Element {
    start = first;
    const shown = items.slice(start, start + size);
    fill(range, `${grouped(start + 1)}–${grouped(start + shown.length)} of ${grouped(items.length)}`);
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const [i, turn] of buttons.entries()) attrs(turn, { 'aria-disabled': moves[i]?.[2]() === start });
    return show(shown);
  }
  turnTo(0);
  return lastStart > 0 ? el('div.pager', range, ...buttons) : null;
}

export function pagedList<T>(items: readonly T[], size: number, row: (item: T) => HTMLLIElement): HTMLElement {
  const list = el('ul.rows');
  const turns = pager(items, size, (shown) => fill(list, ...shown.map(row)));
  return el('div', list, turns);
}
