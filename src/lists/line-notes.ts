// What became of the lines of a list that were not written as they stand.

import { count, grouped } from '../core/text.ts';
import { type ListWarning, listWarning, Message } from '../sitemap/message.ts';
import type { NotIndexable } from './row.ts';
import { QuotedLines } from './unsure-lines.ts';

export interface SkippedLine {
  readonly line: number;
  readonly message: string;
}

export interface LineProblem {
  readonly line: number;
  readonly problem: Message;
  /** The part of an index that `line` is in. */
  readonly part: string | undefined;
}

export function skippedLineOf({ line, problem, part }: LineProblem): SkippedLine {
  return { line, message: part ? `${part}: ${problem}` : String(problem) };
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
  readonly skipped: LineProblem[] = [];
  /** The URL is listed without the field. */
  readonly ignoredCells: LineProblem[] = [];
  readonly repeatedLines: RepeatedLine[] = [];
  readonly leftOut: Record<NotIndexable, number> = { status: 0, type: 0, indexable: 0 };
  readonly leftOutLines = new QuotedLines();
  filtered = 0;
  withExtensions = 0;
  /** The first line whose URL has an accent as a character of its own. */
  firstDecomposed: number | undefined;

  warnings(): ListWarning[] {
    const { ignoredCells, withExtensions } = this;
    const warnings: ListWarning[] = [];
    if (this.#rowsLeftOut() > 0) {
      const { status, type, indexable } = this.leftOut;
      const values = { status, type, marked: indexable, lines: this.leftOutLines };
      warnings.push(listWarning('rows-left-out', new Message('rowsLeftOut', values)));
    }
    if (ignoredCells.length > 0) {
      const shown = ignoredCells
        .slice(0, CELLS_SHOWN)
        .map(skippedLineOf)
        .map(({ line, message }) => `\nline ${line}: ${message}`);
      const rest = ignoredCells.length - shown.length;
      warnings.push({
        code: 'cells-ignored',
        message: `Ignored ${count(ignoredCells.length, 'cell')} that cannot be read. The URLs are still listed.${shown.join('')}${rest > 0 ? `\n… and ${grouped(rest)} more. --verbose or --json shows them all.` : ''}`,
      });
    }
    if (withExtensions > 0)
      warnings.push(listWarning('extensions-dropped', new Message('extensionsDropped', { count: withExtensions })));
    if (this.firstDecomposed !== undefined)
      warnings.push(
        listWarning('decomposed-letters', new Message('decomposed', { line: String(this.firstDecomposed) })),
      );
    return warnings;
  }

  /** A sentence without its full stop. */
  whyNothingListed(): string {
    const first = this.skipped[0] && skippedLineOf(this.skipped[0]);
    if (this.#rowsLeftOut() > 0 && !first) return "It is a crawler's export, and none of its rows is an indexable page";
    if (!first) return this.filtered > 0 ? 'transformEntry dropped them all' : 'It is empty';
    return `None of its ${count(this.skipped.length, 'line')} can be used. Line ${first.line}: ${first.message.replace(/\.$/, '')}`;
  }

  #rowsLeftOut(): number {
    return this.leftOut.status + this.leftOut.type + this.leftOut.indexable;
  }
}
