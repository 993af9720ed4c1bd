// Splits HTML into tags and text by the HTML standard, section 13.2.5, in one pass and without building anything.
// parse5 does the same at a small fraction of the speed. htmlparser2's tokenizer is nearer, but it finds links inside
// <iframe>, <noframes> and `<script/>`, and loses those after `--!>` or a stray `<![CDATA[`.
import type { Source } from './source.ts';
import { isSpace, Tag } from './tag.ts';

/** How the text after a start tag is read. */
export type TextMode = 'markup' | 'raw';

/** One `Tag` is reused from call to call. */
export interface ScanHandler {
  open(tag: Tag): TextMode;
  /** Only for names in the vocabulary. */
  close(tag: Tag): void;
  text(start: number, end: number): void;
  /** The content of an element whose `open` returned `raw`. */
  raw(tag: Tag, start: number, end: number): void;
}

/** The tag names that a handler cares for, by a hash that the scanner computes as it goes: no string is made for a tag. */
type Vocabulary = readonly (readonly { readonly name: string; readonly roles: number }[])[];

const BUCKETS = 1024;
const BANG = 0x21;
const SLASH = 0x2f;
const LT = 0x3c;
const GT = 0x3e;
const QUESTION = 0x3f;

function mix(hash: number, byte: number): number {
  return (hash * 33 + (byte | 0x20)) & (BUCKETS - 1);
}

export function vocabularyOf(roles: ReadonlyMap<string, number>): Vocabulary {
  const buckets = Array.from({ length: BUCKETS }, (): Vocabulary[number][number][] => []);
  for (const [name, role] of roles) buckets[Buffer.from(name).reduce(mix, 0)]?.push({ name, roles: role });
  return buckets;
}

export function scan(source: Source, vocabulary: Vocabulary, handler: ScanHandler): void {
  const { bytes, latin1 } = source;
  const { length } = bytes;
  const tag = new Tag(source);
  let textStart = 0;
  let at = 0;
  for (;;) {
    at = source.find(LT, at, length);
    if (at + 2 >= length) break;
    const first = bytes[at + 1];
    const nameStart = first === SLASH ? at + 2 : at + 1;
    const letter = (bytes[nameStart] as number) | 0x20;
    const isTag = letter >= 0x61 && letter <= 0x7a;
    if (!isTag && first !== BANG && first !== QUESTION && first !== SLASH) {
      at++;
      continue;
    }
    if (at > textStart) handler.text(textStart, at);
    if (!isTag) {
      textStart = at = commentEnd(latin1, at);
      continue;
    }

    let hash = 0;
    for (at = nameStart; at < length; at++) {
      const byte = bytes[at] as number;
      if (byte <= GT && (byte === GT || byte === SLASH || isSpace(byte))) break;
      hash = mix(hash, byte);
    }
    tag.name = '';
    tag.roles = 0;
    const bucket = vocabulary[hash] as Vocabulary[number];
    for (let i = 0; i < bucket.length; i++) {
      const known = bucket[i] as Vocabulary[number][number];
      if (!source.spells(known.name, nameStart, at)) continue;
      tag.name = known.name;
      tag.roles = known.roles;
    }
    at = tag.readFrom(bytes, at) + 1;
    if (at > length) return;
    if (first === SLASH) {
      if (tag.roles !== 0) handler.close(tag);
    } else if (handler.open(tag) === 'raw') {
      const start = at;
      at = rawEnd(latin1, start, tag.name);
      handler.raw(tag, start, at);
    }
    textStart = at;
  }
  if (textStart < length) handler.text(textStart, length);
}

/** The position after a comment, a doctype, or anything else that the standard reads as a comment. */
function commentEnd(html: string, at: number): number {
  if (!html.startsWith('<!--', at)) return html.indexOf('>', at) + 1 || html.length;
  if (html[at + 4] === '>') return at + 5;
  if (html.startsWith('->', at + 4)) return at + 6;
  const end = /--!?>/g;
  end.lastIndex = at + 4;
  return end.test(html) ? end.lastIndex : html.length;
}

const RAW_ENDS = new Map<string, RegExp>();

/** The position of the end tag. In a script, `<!-- <script>` hides the next end tag, as `document.write` once relied on. */
function rawEnd(html: string, from: number, name: string): number {
  if (name === 'plaintext') return html.length;
  const marks =
    RAW_ENDS.get(name) ??
    new RegExp(name === 'script' ? '</?script[\\t\\n\\f\\r />]|<!(?=--)|-->' : `</${name}[\\t\\n\\f\\r />]`, 'gi');
  RAW_ENDS.set(name, marks);
  marks.lastIndex = from;
  let escapes = 0;
  for (let mark = marks.exec(html); mark; mark = marks.exec(html)) {
    const second = mark[0][1];
    if (second === '/' && escapes < 2) return mark.index;
    if (second === '/') escapes = 1;
    else if (second === '-') escapes = 0;
    else if (second === '!') escapes ||= 1;
    else if (escapes === 1) escapes = 2;
  }
  return html.length;
}
