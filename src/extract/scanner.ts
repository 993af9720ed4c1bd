// Splits HTML into tags and text by the HTML standard, section 13.2.5, in one pass and without building anything.
// parse5 does the same at a small fraction of the speed. htmlparser2's tokenizer is nearer, but it finds links inside
// <iframe>, <noframes> and `<script/>`, and loses those after `--!>` or a stray `<![CDATA[`.
import { decodeHTMLAttribute } from 'entities/decode';

export type Attributes = Record<string, string>;

export interface Tag {
  name: string;
  /** Where the attributes start, and the position of the closing `>`. */
  start: number;
  end: number;
}

/** How the text after a start tag is read. */
export type TextMode = 'markup' | 'raw';

export interface ScanHandler {
  /** `tag` is reused from call to call. */
  open(tag: Tag): TextMode;
  close(name: string): void;
  text(start: number, end: number): void;
  /** The content of an element whose `open` returned `raw`. */
  raw(name: string, start: number, end: number): void;
}

const [BANG, QUOTE, APOSTROPHE, SLASH, EQUALS, GT, QUESTION] = [0x21, 0x22, 0x27, 0x2f, 0x3d, 0x3e, 0x3f];

function isSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c);
}

export function scan(html: string, handler: ScanHandler): void {
  const { length } = html;
  const tag: Tag = { name: '', start: 0, end: 0 };
  let textStart = 0;
  for (let at = html.indexOf('<'); at >= 0 && at + 1 < length; at = html.indexOf('<', at)) {
    const first = html.charCodeAt(at + 1);
    const nameStart = first === SLASH ? at + 2 : at + 1;
    const letter = nameStart < length ? html.charCodeAt(nameStart) | 0x20 : 0;
    const isTag = letter >= 0x61 && letter <= 0x7a;
    if (!isTag && first !== BANG && first !== QUESTION && first !== SLASH) {
      at++;
      continue;
    }
    if (at > textStart) handler.text(textStart, at);
    if (!isTag) at = commentEnd(html, at);
    else {
      let nameEnd = nameStart;
      let isLower = true;
      for (; nameEnd < length; nameEnd++) {
        const code = html.charCodeAt(nameEnd);
        if (code >= 0x61) continue;
        if (code === GT || code === SLASH || isSpace(code)) break;
        if (code >= 0x41) isLower = false;
      }
      const end = walkAttributes(html, nameEnd, undefined);
      if (end === length) return;
      const name = isLower ? html.slice(nameStart, nameEnd) : html.slice(nameStart, nameEnd).toLowerCase();
      at = end + 1;
      if (first === SLASH) handler.close(name);
      else {
        tag.name = name;
        tag.start = nameEnd;
        tag.end = end;
        if (handler.open(tag) === 'raw') {
          at = rawEnd(html, at, name);
          handler.raw(name, end + 1, at);
        }
      }
    }
    textStart = at;
  }
  if (textStart < length) handler.text(textStart, length);
}

/** With lower-case names and decoded values. The first of two with one name counts. */
export function attributesOf(html: string, tag: Tag): Attributes {
  const attributes: Attributes = {};
  walkAttributes(html, tag.start, attributes);
  return attributes;
}

/** Returns the position of the tag's `>`, or the length of `html` when there is none. */
function walkAttributes(html: string, from: number, attributes: Attributes | undefined): number {
  const { length } = html;
  let at = from;
  while (at < length) {
    let code = html.charCodeAt(at);
    if (code === GT) return at;
    const nameStart = at++;
    if (code === SLASH || isSpace(code)) continue;
    for (; at < length; at++) {
      code = html.charCodeAt(at);
      if (code <= GT && (code === EQUALS || code === GT || code === SLASH || isSpace(code))) break;
    }
    const nameEnd = at;
    while (at < length && isSpace(html.charCodeAt(at))) at++;
    let valueStart = at;
    let valueEnd = at;
    if (at < length && html.charCodeAt(at) === EQUALS) {
      do at++;
      while (at < length && isSpace(html.charCodeAt(at)));
      code = at < length ? html.charCodeAt(at) : GT;
      if (code === QUOTE || code === APOSTROPHE) {
        valueStart = at + 1;
        valueEnd = html.indexOf(code === QUOTE ? '"' : "'", valueStart);
        if (valueEnd < 0) return length;
        at = valueEnd + 1;
      } else {
        valueStart = at;
        while (at < length && html.charCodeAt(at) !== GT && !isSpace(html.charCodeAt(at))) at++;
        valueEnd = at;
      }
    }
    if (attributes) {
      const value = html.slice(valueStart, valueEnd);
      attributes[html.slice(nameStart, nameEnd).toLowerCase()] ??= value.includes('&')
        ? decodeHTMLAttribute(value)
        : value;
    }
  }
  return length;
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
