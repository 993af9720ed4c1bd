// Turns the bytes of a list into text. It is UTF-8, unless a byte order mark, `--encoding` or an XML declaration says otherwise.
import { usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { Message, UnreadableList } from '../sitemap/message.ts';

/** Room for an XML declaration. */
const OPENING_BYTES = 200;
/** Room for a byte order mark, or for `<?x` in UTF-16. */
const MARK_BYTES = 6;

/** `encoding` is a WHATWG label. Bytes that are not valid become U+FFFD, and whoever uses the text decides whether they matter. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  encoding?: string,
): AsyncGenerator<string> {
  if (encoding) decoderNamed(encoding);
  let decoder: TextDecoder | undefined;
  const opening: number[] = [];
  const held: Uint8Array[] = [];
  for await (const chunk of chunks) {
    held.push(chunk);
    opening.push(...chunk.subarray(0, OPENING_BYTES - opening.length));
    if (opening.length < OPENING_BYTES) continue;
    decoder ??= await decoderFor(opening, encoding);
    for (const bytes of held.splice(0)) yield decoder.decode(bytes, { stream: true });
  }
  decoder ??= await decoderFor(opening, encoding);
  for (const bytes of held) yield decoder.decode(bytes, { stream: true });
  yield decoder.decode();
}

export function hasBadBytes(text: string): boolean {
  return text.includes('\ufffd');
}

export function badBytesError(where: 'bytesInUrl' | 'bytesInHeading', line: number, text: string): UnreadableList {
  return new UnreadableList(new Message(where, { line: String(line), value: quote(text) }));
}

async function decoderFor(opening: readonly number[], userEncoding: string | undefined): Promise<TextDecoder> {
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  // The sniffer is shown no more than this, since it would also obey a `<meta charset>` in a cell.
  const declaration = /^\s*<\?xml[^>]*>/.exec(String.fromCharCode(...opening))?.[0];
  const stating = declaration
    ? opening.slice(declaration.indexOf('<'), declaration.length)
    : opening.slice(0, MARK_BYTES);
  const stated = getEncoding(Uint8Array.from(stating), { userEncoding, defaultEncoding: 'UTF-8' });
  // `replacement` is WHATWG's name for the encodings that no decoder may read.
  return decoderNamed(stated === 'replacement' ? 'utf-8' : stated);
}

function decoderNamed(label: string): TextDecoder {
  try {
    return new TextDecoder(label);
  } catch {
    throw usageError(`--encoding: ${quote(label)} is not a known encoding. Try utf-8, windows-1252 or gbk.`);
  }
}
