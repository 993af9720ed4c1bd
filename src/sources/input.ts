// The list that a program hands to `build`.
import { addAbortSignal, Readable } from 'node:stream';
import type { EntryInput } from '../core/entry.ts';
import { usageError } from '../core/errors.ts';
import type { Row } from '../lists/row.ts';
import { type RowBatch, type RowOptions, readRows, streamSource } from './sources.ts';

type Item = string | URL | EntryInput | Uint8Array;
export type ListInput = Iterable<Item> | AsyncIterable<Item>;

const BATCH = 1000;

function kindOf(item: unknown, isFile: boolean): 'chunk' | 'line' | 'entry' {
  if (isFile || item instanceof Uint8Array) return 'chunk';
  return typeof item === 'object' && item !== null && !(item instanceof URL) ? 'entry' : 'line';
}

/** Each run of chunks or lines is read as a file would be, so a header may come first. Lines and entries are numbered from 1. */
export async function* inputRows(
  input: ListInput,
  decoding: RowOptions,
  signal: AbortSignal,
): AsyncGenerator<RowBatch> {
  const iterable = typeof input === 'string' || input instanceof Uint8Array ? [input] : Object(input);
  const items: Iterator<Item> | AsyncIterator<Item> =
    iterable[Symbol.asyncIterator]?.() ?? iterable[Symbol.iterator]?.();
  if (!items)
    throw usageError('"input" must be an iterable or async iterable of lines or entries, or a stream of bytes.');
  const isFile = input instanceof Readable && !addAbortSignal(signal, input).readableObjectMode;
  let next = await items.next();
  let position = 0;

  /** The items that follow for as long as they are of this kind. */
  async function* runOf(kind: ReturnType<typeof kindOf>): AsyncGenerator<Item[]> {
    let batch: Item[] = [];
    for (; !next.done && kindOf(next.value, isFile) === kind; next = await items.next()) {
      signal.throwIfAborted();
      position++;
      if (batch.push(next.value) < (kind === 'chunk' ? 1 : BATCH)) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  }

  async function* bytesOf(kind: 'chunk' | 'line'): AsyncGenerator<Uint8Array> {
    for await (const batch of runOf(kind)) {
      if (kind === 'line') yield Buffer.from(batch.map((line) => `${String(line).replace(/\r?\n$/, '')}\n`).join(''));
      else yield* batch.map((chunk) => (typeof chunk === 'string' ? Buffer.from(chunk) : (chunk as Uint8Array)));
    }
  }

  try {
    while (!next.done) {
      const kind = kindOf(next.value, isFile);
      let above = position;
      if (kind === 'entry') {
        for await (const entries of runOf(kind))
          yield {
            rows: (entries as EntryInput[]).map(
              (entry): Row => ({ line: ++above, loc: String(entry.loc ?? ''), entry }),
            ),
          };
        continue;
      }
      for await (const { rows } of readRows(
        streamSource('the input', bytesOf(kind)),
        kind === 'line' ? { encoding: 'utf-8' } : decoding,
      ))
        yield { rows: above === 0 ? rows : rows.map((row) => ({ ...row, line: row.line + above })) };
    }
  } finally {
    if (!next.done) await items.return?.();
  }
}
