import { Message, UnreadableList } from '../sitemap/message.ts';
import type { Row } from './row.ts';

export interface Lines {
  /** The number of the first line, from 1. */
  readonly first: number;
  readonly lines: readonly string[];
}

/** Takes the batches of one file in order. The last may be empty. */
export type BatchReader = (batch: Lines, last: boolean) => Row[] | Promise<Row[]>;

const MAX_LINE_CHARACTERS = 1 << 20;
/** How many lines show what kind of file this is. */
export const SAMPLE_LINES = 200;

/** Splits text at LF, CRLF or CR. The first batch has at least `SAMPLE_LINES`, if the file does. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<Lines> {
  let first = 1;
  let rest = '';
  let lines: string[] = [];
  for await (const chunk of chunks) {
    const text = rest + chunk;
    // A final CR may be the first half of a CRLF.
    const held = text.endsWith('\r') ? '\r' : '';
    lines = lines.concat(
      text.includes('\r') ? text.slice(0, text.length - held.length).split(/\r\n?|\n/) : text.split('\n'),
    );
    rest = lines.pop() + held;
    if (rest.length > MAX_LINE_CHARACTERS) {
      throw new UnreadableList(new Message('longLine', { line: String(first + lines.length) }));
    }
    if (first === 1 && lines.length < SAMPLE_LINES) continue;
    yield { first, lines };
    first += lines.length;
    lines = [];
  }
  yield { first, lines: rest === '' ? lines : [...lines, rest.replace(/\r$/, '')] };
}
