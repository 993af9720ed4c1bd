// The text of a list or a table, whether its file is text or a workbook.
import { type ListWarning, Message, UnreadableList } from '../sitemap/message.ts';
import { decodeText } from './decode.ts';

const ZIP_MARK = 'PK\x03\x04';
/** Microsoft's older container, which holds .xls files, and also an .xlsx file that has a password. */
const COMPOUND_FILE_MARK = '\xd0\xcf\x11\xe0';

/** `encoding` is as for `decodeText`. A workbook states its own. */
export async function* listText(
  bytes: AsyncIterable<Uint8Array>,
  encoding: string | undefined,
  onGuess: (guess: ListWarning) => void,
): AsyncGenerator<string> {
  const source = bytes[Symbol.asyncIterator]();
  const held: Uint8Array[] = [];
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* held.splice(0);
    yield* { [Symbol.asyncIterator]: () => source };
  }
  try {
    let mark = '';
    while (mark.length < ZIP_MARK.length) {
      const next = await source.next();
      if (next.done) break;
      held.push(next.value);
      mark += String.fromCharCode(...next.value.subarray(0, ZIP_MARK.length - mark.length));
    }
    if (mark === COMPOUND_FILE_MARK) throw new UnreadableList(new Message('oldWorkbook', {}));
    if (mark === ZIP_MARK) yield* (await import('./workbook.ts')).workbookText(chunks(), onGuess);
    else yield* decodeText(chunks(), encoding);
  } finally {
    await source.return?.();
  }
}
