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

/** `build` names this many lines of each kind, and only counts the others. */
export const MAX_NOTES = 100_000;
const CELLS_SHOWN = 5;

/** Counts notes, and keeps the first of them. */
export class Notes<Note> {
  readonly first: Note[] = [];
  total = 0;
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  add(note: Note): void {
    if (++this.total <= this.#most) this.first.push(note);
  }
}

/** The last line under some notes that are shown, if there are `total` in all. */
export function moreNotesText(shown: number, total: number): string {
  if (shown === total) return '';
  const which = total > MAX_NOTES ? `the first ${grouped(MAX_NOTES)} of each kind` : 'them all';
  return `\n… and ${grouped(total - shown)} more. --verbose or --json shows ${which}.`;
}

export class LineNotes {
  readonly skipped: Notes<LineProblem>;
  /** The URL is listed without the field. */
  readonly ignoredCells: Notes<LineProblem>;
  readonly repeatedLines: Notes<RepeatedLine>;
  readonly leftOut: Record<NotIndexable, number> = { status: 0, type: 0, indexable: 0 };
  readonly leftOutLines = new QuotedLines();
  filtered = 0;
  withExtensions = 0;
  /** The first line whose URL has an accent as a character of its own. */
  firstDecomposed: number | undefined;

  /** `most` is how many notes of each kind are kept. */
  constructor(most: number) {
    this.skipped = new Notes(most);
    this.ignoredCells = new Notes(most);
    this.repeatedLines = new Notes(most);
  }

  warnings(): ListWarning[] {
    const { ignoredCells, withExtensions } = this;
    const warnings: ListWarning[] = [];
    if (this.#rowsLeftOut() > 0) {
      const { status, type, indexable } = this.leftOut;
      const values = { status, type, marked: indexable, lines: this.leftOutLines };
      warnings.push(listWarning('rows-left-out', new Message('rowsLeftOut', values)));
    }
    if (ignoredCells.total > 0) {
      const shown = ignoredCells.first
        .slice(0, CELLS_SHOWN)
        .map(skippedLineOf)
        .map(({ line, message }) => `\nline ${line}: ${message}`);
      warnings.push({
        code: 'cells-ignored',
        message: `Ignored ${count(ignoredCells.total, 'cell')} that cannot be read. The URLs are still listed.${shown.join('')}${moreNotesText(shown.length, ignoredCells.total)}`,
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
    const first = this.skipped.first[0] && skippedLineOf(this.skipped.first[0]);
    if (this.#rowsLeftOut() > 0 && !first) return "It is a crawler's export, and none of its rows is an indexable page";
    if (!first) return this.filtered > 0 ? 'transformEntry dropped them all' : 'It is empty';
    return `None of its ${count(this.skipped.total, 'line')} can be used. Line ${first.line}: ${first.message.replace(/\.$/, '')}`;
  }

  #rowsLeftOut(): number {
    return this.leftOut.status + this.leftOut.type + this.leftOut.indexable;
  }
}
