import { type ListWarning, Message, UnreadableList } from '../sitemap/message.ts';
import { badBytesError, hasBadBytes } from './decode.ts';
import { type BatchReader, SAMPLE_LINES, splitLines } from './lines.ts';
import { listText } from './list-text.ts';
import { isCommentLine, withoutMarker } from './plain-line.ts';
import type { Row } from './row.ts';
import { textReader } from './text-rows.ts';
import { isAddress, withoutCopyMarks } from './typed-url.ts';
import { UnsureLines } from './unsure-lines.ts';

const PEEK_CHARACTERS = 512;

export interface ListReading {
  /** A WHATWG label, for a file without a byte order mark. Default: what an XML declaration says, or else UTF-8. */
  readonly encoding?: string | undefined;
  /** Leave out a URL whose bytes cannot be read, instead of stopping. For a file that is not the user's to mend. */
  readonly dropsUnreadUrls?: boolean;
  readonly onGuess?: (guess: ListWarning) => void;
}

/** Reads a plain list, a table, a workbook, JSON Lines, a sitemap or a feed, told apart by content. The bytes are not compressed. */
export async function* readList(bytes: AsyncIterable<Uint8Array>, options: ListReading = {}): AsyncGenerator<Row[]> {
  const { encoding, dropsUnreadUrls, onGuess = () => {} } = options;
  const isUnread = ({ loc }: Row): boolean => hasBadBytes(loc) && isAddress(loc);
  for await (const rows of rowsIn(listText(bytes, encoding, onGuess), onGuess)) {
    const unread = rows.find(isUnread);
    if (unread && !dropsUnreadUrls) throw badBytesError('bytesInUrl', unread.line, unread.loc);
    yield unread ? rows.filter((row) => !isUnread(row)) : rows;
  }
}

async function* rowsIn(text: AsyncGenerator<string>, onGuess: (guess: ListWarning) => void): AsyncGenerator<Row[]> {
  const { start, chunks } = await peek(text);
  if (start.startsWith('<') && !/^<https?:/.test(start)) {
    // The XML and CSV parsers load only for files that need them.
    yield* (await import('./xml-rows.ts')).xmlRows(chunks);
    return;
  }
  let read: BatchReader | undefined;
  let next = 1;
  const unsure = new UnsureLines();
  const noted = (rows: Row[]): Row[] => {
    unsure.add(rows);
    return rows;
  };
  for await (const batch of splitLines(chunks)) {
    const lines = batch.lines.map((line) => withoutMarker(withoutCopyMarks(line)));
    read ??= await readerFor(start, lines.slice(0, SAMPLE_LINES), onGuess);
    next = batch.first + lines.length;
    yield noted(await read({ first: batch.first, lines }, false));
  }
  if (read) yield noted(await read({ first: next, lines: [] }, true));
  unsure.warnings().forEach(onGuess);
}

/** The first characters that are not white space, and the whole text again. */
export async function peek(text: AsyncGenerator<string>): Promise<{ start: string; chunks: AsyncGenerator<string> }> {
  let head = '';
  while (head.trimStart().length < PEEK_CHARACTERS && head.length < 1 << 20) {
    const next = await text.next();
    if (next.done) break;
    head += next.value;
  }
  async function* chunks(): AsyncGenerator<string> {
    try {
      yield head;
      yield* text;
    } finally {
      await text.return(undefined);
    }
  }
  return { start: head.trimStart().slice(0, PEEK_CHARACTERS), chunks: chunks() };
}

async function readerFor(
  start: string,
  lines: readonly string[],
  onGuess: (guess: ListWarning) => void,
): Promise<BatchReader> {
  if (/^\[\s*["{]|^\{\s*\n/.test(start)) throw new UnreadableList(new Message('jsonDocument', {}));
  if (/\0/.test(start)) throw new UnreadableList(new Message('binary', {}));
  const sample = lines.filter((line) => line.trim() !== '');
  if (sample.slice(0, 5).some((line) => /^\s*\{\s*"/.test(line)))
    return eachLine((await import('./json-rows.ts')).jsonReader(sample, onGuess));
  return textReader(lines, onGuess);
}

function eachLine(read: (text: string, line: number) => Row): BatchReader {
  return ({ first, lines }) => {
    const rows: Row[] = [];
    for (let i = 0; i < lines.length; i++) {
      const text = (lines[i] as string).trim();
      if (text !== '' && !isCommentLine(text)) rows.push(read(text, first + i));
    }
    return rows;
  };
}
