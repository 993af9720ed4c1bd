// JSON that is safe inside a script element, written a piece at a time.
import { deflateSync } from 'node:zlib';

const PIECE_CHARS = 262_144;

/** The form of an `Embedded` for large data. */
export function deflatedJson(pieces: Iterable<string>): Iterable<string> {
  return jsonArray(deflated(pieces));
}

function* deflated(pieces: Iterable<string>): Iterable<string> {
  for (const piece of pieces) yield deflateSync(piece).toString('base64');
}

export function* jsonArray(items: Iterable<unknown>): Iterable<string> {
  let piece = '[';
  let comma = '';
  for (const item of items) {
    piece += comma + scriptJson(item);
    comma = ',';
    if (piece.length < PIECE_CHARS) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}]`;
}

/** Without `<`, nothing can end the script element or open a comment in it. */
export function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
