import { SitemapsmithError } from '../core/errors.ts';
import type { Warning } from '../core/warnings.ts';
import { type DecodeOptions, decodeText } from './decode.ts';
import { type BatchReader, SAMPLE_LINES, splitLines } from './lines.ts';
import { isCommentLine, withoutMarker } from './plain-line.ts';
import type { Row } from './row.ts';
import { textReader } from './text-rows.ts';
import { withoutCopyMarks } from './typed-url.ts';
import { UnsureLines } from './unsure-lines.ts';

const PEEK_CHARACTERS = 512;

/** Reads a plain list, a table, JSON Lines, a sitemap or a feed, told apart by content. The bytes are not compressed. */
export async function* readList(bytes: AsyncIterable<Uint8Array>, options: DecodeOptions = {}): AsyncGenerator<Row[]> {
  const { start, chunks } = await peek(decodeText(unlessWorkbook(bytes), options));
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
  const onGuess = ({ code, message }: Warning): void =>
    options.warn?.(code, options.name ? `${options.name}: ${message}` : message);
  for await (const batch of splitLines(chunks)) {
    const lines = batch.lines.map((line) => withoutMarker(withoutCopyMarks(line)));
    read ??= await readerFor(start, lines.slice(0, SAMPLE_LINES), onGuess);
    next = batch.first + lines.length;
    yield noted(await read({ first: batch.first, lines }, false));
  }
  if (read) yield noted(await read({ first: next, lines: [] }, true));
  unsure.warnings().forEach(onGuess);
}

async function* unlessWorkbook(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let isFirst = true;
  for await (const chunk of bytes) {
    if (isFirst && ['PK\x03\x04', '\xd0\xcf\x11\xe0'].includes(String.fromCharCode(...chunk.subarray(0, 4)))) {
      const message =
        'This is a workbook (.xlsx, .xls or .ods) or a zip archive, not text. Save the sheet as CSV, or unpack the archive.';
      throw new SitemapsmithError('unreadable-list', message);
    }
    isFirst = false;
    yield chunk;
  }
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
  onGuess: (guess: Warning) => void,
): Promise<BatchReader> {
  if (/^\[\s*["{]|^\{\s*\n/.test(start)) {
    throw new SitemapsmithError(
      'unreadable-list',
      'This is one JSON document. Write JSON Lines instead: one {"url": …} object a line.',
    );
  }
  if (/\0/.test(start)) throw new SitemapsmithError('unreadable-list', 'This is a binary file, not a list of URLs.');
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
