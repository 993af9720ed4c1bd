// Where pasted text goes among what is already in the list, and how it is put there.

import { el } from '../shared/dom.ts';

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/**
 * Whole lines get lines of their own, wherever the caret is. A piece of a URL goes where it was pasted, and so does one line
 * that is pasted over part of another.
 */
export function placePaste(value: string, { start, end, text }: Edit): Edit {
  const before = value.slice(value.slice(0, start).lastIndexOf('\n') + 1, start);
  const [after = ''] = value.slice(end).split('\n', 1);
  const isInOneLine = !value.slice(start, end).includes('\n');
  const isOverPart = isInOneLine && start !== end && (before + after).trim() !== '';
  // A spreadsheet's cell is copied with a line break at its end.
  const line = text.replace(/^[\r\n]+|[\r\n]+$/g, '');
  if (isOverPart && !/[\r\n]/.test(line)) return { start, end, text: line };
  // A URL may also be the value of a query, or the next cell of a row that has none yet.
  const isUrl = /https?:\/\//i.test(text) && !/=$|^[^/]*[,;\t]$/.test(before);
  const isPath = text.startsWith('/') && (before + after).startsWith('/');
  if (!isUrl && !isPath && !/[\r\n]/.test(text)) return { start, end, text };
  const startsLine = before.trim() === '';
  if (isOverPart || (start === end && !startsLine))
    return { start: end + after.length, end: end + after.length, text: `\n${text}` };
  const ended = after === '' || /[\r\n]$/.test(text) ? text : `${text}\n`;
  return { start, end, text: startsLine ? ended : `\n${ended}` };
}

export function edited(value: string, { start, end, text }: Edit): string {
  return value.slice(0, start) + text + value.slice(end);
}

/** Makes the edit one step of the browser's undo history. Only `execCommand` can: setting the text erases that history. */
export function editUndoably(area: HTMLTextAreaElement, edit: Edit): void {
  const text = edit.text.replace(/\r\n?/g, '\n');
  const wanted = edited(area.value, { ...edit, text });
  const html = Object.assign(el('div'), { textContent: text }).innerHTML;
  area.focus({ preventScroll: true });
  area.setSelectionRange(edit.start, edit.end);
  // Chromium's `insertText` lays the box out again after each line, which takes seconds for a long paste.
  if (!document.execCommand('insertHTML', false, html)) document.execCommand('insertText', false, text);
  if (area.value !== wanted) area.value = wanted;
  area.setSelectionRange(edit.start + text.length, edit.start + text.length);
}
