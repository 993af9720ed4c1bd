// Says which lines were not read as they stand, whichever command reads the list.
import { count, quote } from '../core/text.ts';
import type { Warning } from '../core/warnings.ts';
import type { Row } from './row.ts';

const LINES_SHOWN = 10;

/** Counts lines, and quotes the first few. */
export class QuotedLines {
  total = 0;
  #shown = '';

  add(line: number, text: string): void {
    if (++this.total <= LINES_SHOWN) this.#shown += `\nline ${line}: ${quote(text)}`;
  }

  /** Each on a line of its own, to follow a message. */
  text(): string {
    return this.total > LINES_SHOWN ? `${this.#shown}\n…` : this.#shown;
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

  warnings(): Warning[] {
    const warnings: Warning[] = [];
    if (this.#cut.total > 0)
      warnings.push({
        code: 'text-passed-over',
        message: `Text beside the URL was passed over on ${count(this.#cut.total, 'line')}. If it is part of the URL, put the whole URL in quotes.${this.#cut.text()}`,
      });
    if (this.#kept.total > 0)
      warnings.push({
        code: 'note-in-url',
        message: `What may be a note was kept as part of the URL on ${count(this.#kept.total, 'line')}. Remove it if it is one, and write a space in a URL as %20.${this.#kept.text()}`,
      });
    return warnings;
  }
}
