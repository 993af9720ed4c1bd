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
/**
 * A spreadsheet may save all its 1,048,576 rows, however few are filled. Far more than that is no list, and a small gzip file can
 * hold hundreds of millions.
 */
const MAX_LINES_WITHOUT_URL = { total: 2_000_000, forEachUrl: 100 };
/** How many lines show what kind of file this is. */
export const SAMPLE_LINES = 200;

/** Every URL and path has a slash. */
export function mayHoldUrl(line: string): boolean {
  return line.includes('/');
}

/** Splits text at LF, CRLF or CR. The first batch has at least `SAMPLE_LINES`, if the file does. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<Lines> {
  let first = 1;
  let withoutUrl = 0;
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
    for (const line of lines) if (!mayHoldUrl(line)) withoutUrl++;
    const read = first - 1 + lines.length;
    const { total, forEachUrl } = MAX_LINES_WITHOUT_URL;
    if (withoutUrl > total && withoutUrl > (read - withoutUrl) * forEachUrl)
      throw new UnreadableList(new Message('fewUrls', { count: total }));
    yield { first, lines };
    first += lines.length;
    lines = [];
  }
  yield { first, lines: rest === '' ? lines : [...lines, rest.replace(/\r$/, '')] };
}

export function findLine(batches: Iterable<Lines>, pattern: RegExp): string | undefined {
  for (const { lines } of batches) for (const line of lines) if (pattern.test(line)) return line;
  return undefined;
}
