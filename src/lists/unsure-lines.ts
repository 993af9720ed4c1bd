// Says which lines were not read as they stand, whichever command reads the list.

import { quote } from '../core/text.ts';
import { type Excerpt, type ListWarning, listWarning, Message } from '../sitemap/message.ts';
import type { Row } from './row.ts';

const LINES_SHOWN = 10;

/** Counts lines, and quotes the first few. */
export class QuotedLines implements Excerpt {
  readonly shown: { line: number; text: string }[] = [];
  total = 0;

  add(line: number, text: string): void {
    if (++this.total <= LINES_SHOWN) this.shown.push({ line, text: quote(text) });
  }
}

export class UnsureLines {
  readonly #cut = new QuotedLines();
  readonly #kept = new QuotedLines();

  add(rows: readonly Row[]): void {
    for (const { line, loc, passedOver, mayHoldNote } of rows) {
      if (passedOver) this.#cut.add(line, passedOver);
      if (mayHoldNote) this.#kept.add(line, loc);
    }
  }

  warnings(): ListWarning[] {
    const [cut, kept] = [this.#cut, this.#kept];
    const warnings: ListWarning[] = [];
    if (cut.total > 0)
      warnings.push(listWarning('text-passed-over', new Message('passedOver', { count: cut.total, lines: cut })));
    if (kept.total > 0)
      warnings.push(listWarning('note-in-url', new Message('noteInUrl', { count: kept.total, lines: kept })));
    return warnings;
  }
}
