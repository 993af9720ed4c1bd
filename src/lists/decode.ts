// Turns the bytes of a file that a user saved into text: a list, a config file, a baseline or a key.
import { usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';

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
  if (options.encoding) decoderNamed(options.encoding);
  let decoder: TextDecoder | undefined;
  const opening: number[] = [];
  let sample = new Blob();
  async function startDecoding(): Promise<string> {
    const bytes = new Uint8Array(await sample.arrayBuffer());
    decoder = decoderNamed(await encodingOf(String.fromCharCode(...opening), bytes, options));
    return decoder.decode(bytes, { stream: true });
  }
  for await (const chunk of chunks) {
    opening.push(...chunk.subarray(0, OPENING_BYTES - opening.length));
    const text = decoder?.decode(chunk, { stream: true }) ?? ASCII.decode(chunk);
    if (decoder || (sample.size === 0 && !NOT_PLAIN_ASCII.test(text))) yield text;
    else sample = new Blob([sample, chunk as Uint8Array<ArrayBuffer>]);
    if (!decoder && sample.size >= SAMPLE_BYTES) yield await startDecoding();
  }
  if (!decoder && sample.size > 0) yield await startDecoding();
  if (decoder) yield decoder.decode();
}

export async function decodeWhole(bytes: Uint8Array, options: DecodeOptions): Promise<string> {
  let text = '';
  for await (const piece of decodeText([bytes], options)) text += piece;
  return text;
}

function decoderNamed(label: string): TextDecoder {
  try {
    return new TextDecoder(label);
  } catch {
    throw usageError(`--encoding: ${quote(label)} is not a known encoding. Try utf-8, windows-1252 or gbk.`);
  }
}

/** `opening` has one character for each of the file's first bytes. */
async function encodingOf(opening: string, sample: Uint8Array, options: DecodeOptions): Promise<string> {
  const { encoding: userEncoding, name = 'The file', warn } = options;
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  const declarationOrMark = /^\s*(<\?xml[^>]*>)/.exec(opening)?.[1] ?? opening.slice(0, 4);
  const stated = getEncoding(
    Uint8Array.from(declarationOrMark, (byte) => byte.charCodeAt(0)),
    { userEncoding, defaultEncoding: 'UTF-8' },
  );
  // Templates declare UTF-8 whatever the file is then saved as.
  if (userEncoding || (stated !== 'UTF-8' && stated !== 'replacement')) return stated;
  const { detect } = await import('jschardet');
  const { encoding } = detect(textBeyondAscii(sample), { detectEncodings: Object.keys(LABELS) });
  const label = LABELS[encoding?.toLowerCase() ?? ''] ?? 'utf-8';
  if (!label.startsWith('utf-'))
    warn?.(
      'encoding-guessed',
      `${name} is not UTF-8, and was read as ${label}. If that is wrong, save it as UTF-8, or for build pass --encoding.`,
    );
  return label;
}

/** jschardet weighs all that it is shown, and even the URL on the same line would drown a few Chinese letters. UTF-16 stays whole. */
function textBeyondAscii(sample: Uint8Array): string {
  const bytes = Array.from(sample.subarray(0, 2 * SAMPLE_BYTES), (byte) => String.fromCharCode(byte)).join('');
  if (bytes.includes('\0')) return bytes;
  const words = bytes.split(/[\x01-\x2f]+/).filter((word) => NOT_PLAIN_ASCII.test(word));
  // A final space shows that the file ends here. A full sample gets none, since it may end inside a UTF-8 character.
  return words.join(' ') + (sample.length < SAMPLE_BYTES ? ' ' : '');
}
