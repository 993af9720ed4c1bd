// The numbers beside the text area, and the way from a note to its line.
import { byId } from '../shared/dom.ts';

const area = (): HTMLTextAreaElement => byId<HTMLTextAreaElement>('list');
let shown = { first: 1, count: 0 };

export function setUpLineNumbers(): void {
  area().addEventListener('scroll', followScroll);
}

/** `first` is over 1 when long pastes are held above the text area. */
export function showLineNumbers(first: number): void {
  const count = area().value.split('\n').length;
  if (first !== shown.first || count !== shown.count) {
    shown = { first, count };
    byId('numbers').textContent = Array.from({ length: count }, (_, at) => first + at).join('\n');
    byId('box').style.setProperty('--digits', String(Math.max(2, String(first + count - 1).length)));
  }
  followScroll();
}

function followScroll(): void {
  byId('numbers').scrollTop = area().scrollTop;
}

export function isInBox(line: number): boolean {
  return !byId('box').hidden && line >= shown.first;
}

export function selectLine(line: number): void {
  const box = area();
  const at = line - shown.first;
  const lines = box.value.split('\n');
  const start = lines.slice(0, at).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[at]?.length ?? 0));
  const lineHeight = Number.parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTo(0, (at + 0.5) * lineHeight - box.clientHeight / 2);
  box.scrollIntoView({ block: 'nearest' });
}
