// Turns the bytes of a file that a user saved into text: a list, a config file, a baseline or a key.
import { usageError } from '../errors.ts';
import type { Warn } from '../model.ts';
import { quote } from '../text.ts';

export interface DecodeOptions {
  /** A WHATWG label, for a file without a byte order mark. Default: found from the bytes. */
  readonly encoding?: string | undefined;
  /** What the warning calls the file. */
  readonly name?: string;
  readonly warn?: Warn;
}

/** The encodings that jschardet chooses from, by its names for them, with their WHATWG labels. */
const LABELS: Readonly<Record<string, string>> = {
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  gb18030: 'gbk',
  'windows-1252': 'windows-1252',
};
const SAMPLE_BYTES = 128 * 1024;
/** Room for an XML declaration. */
const OPENING_BYTES = 200;
const ASCII = new TextDecoder();
/** A zero byte counts too, since UTF-16 has one beside each ASCII letter. */
const NOT_PLAIN_ASCII = /[^\x01-\x7f]/;

/** Plain ASCII passes straight through. The encoding is chosen when other bytes come, however late in the file that is. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: DecodeOptions = {},
): AsyncGenerator<string> {
  if (options.encoding && !isKnown(options.encoding))
    throw usageError(`--encoding: ${quote(options.encoding)} is not a known encoding. Try utf-8, windows-1252 or gbk.`);
  let decoder: TextDecoder | undefined;
  let [opening, sample] = [new Uint8Array(), new Uint8Array()];
  for await (const chunk of chunks) {
    if (opening.length < OPENING_BYTES) opening = await joined(opening, chunk.subarray(0, OPENING_BYTES));
    const text = decoder?.decode(chunk, { stream: true }) ?? ASCII.decode(chunk);
    if (decoder || (sample.length === 0 && !NOT_PLAIN_ASCII.test(text))) yield text;
    else sample = await joined(sample, chunk);
    if (decoder || sample.length < SAMPLE_BYTES) continue;
    decoder = new TextDecoder(await encodingOf(opening, sample, options));
    yield decoder.decode(sample, { stream: true });
  }
  if (!decoder && sample.length > 0) {
    decoder = new TextDecoder(await encodingOf(opening, sample, options));
    // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses characters such as the euro sign.
    yield decoder.decode(sample, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

export async function decodeWhole(bytes: Uint8Array, options: DecodeOptions): Promise<string> {
  let text = '';
  for await (const piece of decodeText([bytes], options)) text += piece;
  return text;
}

function isKnown(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

async function joined(...parts: Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await new Blob(parts as Uint8Array<ArrayBuffer>[]).arrayBuffer());
}

/** As for a page: a byte order mark, then the encoding that was named, then an XML declaration. */
async function statedEncoding(opening: Uint8Array, userEncoding: string | undefined): Promise<string | undefined> {
  const [start, indent] = /^[\xef\xfe\xff]|^([ \t\r\n]*)<\?xml/.exec(String.fromCharCode(...opening)) ?? [];
  // The sniffer is slow to load, and has no work without the first byte of a mark or a declaration.
  if (!start) return userEncoding;
  const { ResultType, Sniffer } = await import('encoding-sniffer/sniffer');
  const sniffer = new Sniffer({ userEncoding, defaultEncoding: 'UTF-8' });
  sniffer.write(opening.subarray(indent?.length));
  // A declaration of UTF-8 is no evidence, since templates have it whatever the file is then saved as.
  const isStated = sniffer.resultType <= ResultType.PASSED || sniffer.encoding !== 'UTF-8';
  return isStated && isKnown(sniffer.encoding) ? sniffer.encoding : undefined;
}

async function encodingOf(opening: Uint8Array, sample: Uint8Array, options: DecodeOptions): Promise<string> {
  const stated = await statedEncoding(opening, options.encoding);
  if (stated) return stated;
  const { detect } = await import('jschardet');
  const { encoding } = detect(textBeyondAscii(sample), { detectEncodings: Object.keys(LABELS) });
  const label = LABELS[encoding?.toLowerCase() ?? ''] ?? 'utf-8';
  if (!label.startsWith('utf-'))
    options.warn?.(
      'encoding-guessed',
      `${options.name ?? 'The file'} is not UTF-8, and was read as ${label}. If that is wrong, save it as UTF-8, or for build pass --encoding.`,
    );
  return label;
}

/**
 * The part of the sample that is not plain ASCII, with one character for each byte. jschardet weighs all that it is shown,
 * and even the rest of a line, with its URL and tags, would drown a few Chinese letters.
 */
function textBeyondAscii(sample: Uint8Array): string {
  const bytes = Array.from(sample.subarray(0, 2 * SAMPLE_BYTES), (byte) => String.fromCharCode(byte)).join('');
  // Cutting UTF-16 would part the two bytes of a character.
  if (bytes.includes('\0')) return bytes;
  const words = bytes.split(/[\x01-\x2f]+/).filter((word) => NOT_PLAIN_ASCII.test(word));
  // A final space shows that the file ends here. A full sample gets none, since it may end inside a UTF-8 character.
  return words.join(' ') + (sample.length < SAMPLE_BYTES ? ' ' : '');
}
