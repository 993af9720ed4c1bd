// Turns the bytes of a file that a user saved into text: a list, a config file, a baseline or a key.
import { usageError } from '../errors.ts';
import { quote, utf16Of } from '../text.ts';
import type { Warn } from '../warnings.ts';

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
const ASCII = new TextDecoder();

/** Plain ASCII passes straight through. The encoding is chosen when other bytes come, however late in the file that is. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: DecodeOptions = {},
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let named = options.encoding && decoderNamed(options.encoding).encoding;
  let sample = new Uint8Array();
  let opening = '';
  for await (const chunk of chunks) {
    const text = decoder?.decode(chunk, { stream: true }) ?? ASCII.decode(chunk);
    if (decoder) yield text;
    else if (sample.length === 0 && !/[^\x01-\x7f]/.test(text)) yield text;
    else sample = new Uint8Array(await new Blob([sample, chunk as Uint8Array<ArrayBuffer>]).arrayBuffer());
    if (opening.length < 200) {
      opening += text.slice(0, 200);
      named ??= encodingDeclaredIn(opening);
    }
    if (decoder || sample.length < SAMPLE_BYTES) continue;
    decoder = await decoderFor(sample, named, options);
    yield decoder.decode(sample, { stream: true });
  }
  if (decoder) yield decoder.decode();
  else if (sample.length > 0) yield (await decoderFor(sample, named, options)).decode(sample);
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

function encodingDeclaredIn(opening: string): string | undefined {
  const label = /^\s*<\?xml[^>]*\sencoding=["'](?!utf-?(?:8|16))([\w-]+)["']/i.exec(opening)?.[1];
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

async function decoderFor(
  sample: Uint8Array,
  named: string | undefined,
  { name = 'The file', warn }: DecodeOptions,
): Promise<TextDecoder> {
  const marked = utf16Of(sample) ?? (sample[0] === 0xef && sample[1] === 0xbb ? 'utf-8' : undefined);
  if (marked ?? named) return new TextDecoder(marked ?? named);
  const { detect } = await import('jschardet');
  const { encoding } = detect(wordsBeyondAscii(sample), { detectEncodings: Object.keys(LABELS) });
  const label = LABELS[encoding?.toLowerCase().replace('gb2312', 'gb18030') ?? ''] ?? 'utf-8';
  if (!label.startsWith('utf-'))
    warn?.(
      'encoding-guessed',
      `${name} is not UTF-8, and was read as ${label}. If that is wrong, save it as UTF-8, or for build pass --encoding.`,
    );
  return new TextDecoder(label);
}

/** jschardet weighs all the text that it is shown, and the ASCII in URLs would drown a few Chinese letters. */
function wordsBeyondAscii(sample: Uint8Array): string {
  const bytes = Array.from(sample.subarray(0, 2 * SAMPLE_BYTES), (byte) => String.fromCharCode(byte)).join('');
  if (bytes.includes('\0')) return bytes;
  return `${bytes
    .split(/[\x01-\x2f]+/)
    .filter((word) => /[\x80-\xff]/.test(word))
    .join(' ')} `;
}
