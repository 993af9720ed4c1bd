// What became of the lines of a list that were not written as they stand.

import { count, grouped } from '../core/text.ts';
import type { Warning } from '../core/warnings.ts';
import { decomposedMessage } from './decomposed.ts';
import type { NotIndexable } from './row.ts';
import { QuotedLines } from './unsure-lines.ts';

export interface SkippedLine {
  readonly line: number;
  readonly message: string;
}

export interface RepeatedLine {
  readonly line: number;
  /** The line that it repeats: an earlier one, or its twin without tracking parameters. Under an index, that may be in another part. */
  readonly firstLine: number;
  /** The part of an index that `line` is in. */
  readonly part?: string;
}

const CELLS_SHOWN = 5;

export class LineNotes {
  readonly skipped: SkippedLine[] = [];
  /** The URL is listed without the field. */
  readonly ignoredCells: SkippedLine[] = [];
  readonly repeatedLines: RepeatedLine[] = [];
  readonly leftOut: Record<NotIndexable, number> = { status: 0, type: 0, indexable: 0 };
  readonly leftOutLines = new QuotedLines();
  filtered = 0;
  withExtensions = 0;
  /** The first line whose URL has an accent as a character of its own. */
  firstDecomposed: number | undefined;

  warnings(): Warning[] {
    const { ignoredCells, withExtensions } = this;
    const warnings: Warning[] = [];
    if (this.#rowsLeftOut() > 0) {
      const { status, type, indexable } = this.leftOut;
      warnings.push({
        code: 'rows-left-out',
        message: `This is a crawler's export, so only its indexable pages and documents are listed. Rows left out: ${grouped(status)} for their HTTP status, ${grouped(type)} for their content type, ${grouped(indexable)} marked as not indexable.${this.leftOutLines.text()}`,
      });
    }
    if (ignoredCells.length > 0) {
      const shown = ignoredCells.slice(0, CELLS_SHOWN).map(({ line, message }) => `\nline ${line}: ${message}`);
      const rest = ignoredCells.length - shown.length;
      warnings.push({
        code: 'cells-ignored',
        message: `Ignored ${count(ignoredCells.length, 'cell')} that cannot be read. The URLs are still listed.${shown.join('')}${rest > 0 ? `\n… and ${grouped(rest)} more. --verbose or --json shows them all.` : ''}`,
      });
    }
    if (withExtensions > 0)
      warnings.push({
        code: 'extensions-dropped',
        message: `The images, videos, news or alternates of ${count(withExtensions, 'entry', 'entries')} were not carried over. A crawl can fill them in.`,
      });
    if (this.firstDecomposed !== undefined)
      warnings.push({ code: 'decomposed-letters', message: decomposedMessage(this.firstDecomposed) });
    return warnings;
  }

  /** A sentence without its full stop. */
  whyNothingListed(): string {
    const [first] = this.skipped;
    if (this.#rowsLeftOut() > 0 && !first) return "It is a crawler's export, and none of its rows is an indexable page";
    if (!first) return this.filtered > 0 ? 'transformEntry dropped them all' : 'It is empty';
    return `None of its ${count(this.skipped.length, 'line')} can be used. Line ${first.line}: ${first.message.replace(/\.$/, '')}`;
  }

  #rowsLeftOut(): number {
    return this.leftOut.status + this.leftOut.type + this.leftOut.indexable;
  }
}
