// Hashes a page's words without making a string of them. White space, markup and the spelling of entities make no difference.
import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { decodeHTML } from 'entities/decode';
import type { Content } from '../model.ts';
import type { MainContent } from './main-text.ts';
import type { Source } from './source.ts';

const OPENING_BYTES = 200;
/** These are matched against the opening without its spaces. */
const SAYS_MISSING =
  /(?<!\d)404(?!\d)|not(?:be)?found|(?:n[o'’]t|nolonger)(?:find|exist)|nosuch|nichtgefunden|introuvable|noencontrad|ненайден|找不到|不存在|未找到|見つかりません|नहींमिला/i;
const SAYS_CHALLENGE =
  /justamoment|checkingyourbrowser|attentionrequired|(?:verify|prove)(?:that)?youarea?human|areyouarobot/i;

/** Reading is synchronous, so one buffer serves every page of an ordinary size. */
const scratch = new Uint8Array(1 << 20);

export function readWords(
  title: string,
  content: string | (MainContent & { source: Source }),
): Pick<Content, 'fingerprint' | 'gist' | 'says'> {
  const words = new Words();
  words.addText(title);
  const titleBytes = words.size;
  if (typeof content === 'string') words.addText(content);
  else words.addRanges(content.source, content.ranges);
  const images = typeof content === 'string' || content.images.length === 0 ? 0 : crc32(content.images.join());
  const letters = Buffer.from(words.letters.buffer, 0, words.size);
  const opening = letters.toString('utf8', 0, OPENING_BYTES);
  return {
    fingerprint: hash('sha1', letters, 'base64').slice(0, 16),
    gist: words.size === titleBytes ? 0 : words.gist ^ images || 1,
    says: SAYS_MISSING.test(opening) ? 'missing' : SAYS_CHALLENGE.test(opening) ? 'challenge' : undefined,
  };
}

class Words {
  /** Every byte but those of white space. */
  letters = scratch;
  size = 0;
  /** A hash of the words that hold no digit and no slash: not of paths, dates, counters or tokens. An amount such as 1.25 counts. */
  gist = 0;

  addText(text: string): void {
    const bytes = Buffer.from(text);
    this.#addBytes(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), 0, bytes.length, false);
  }

  addRanges(source: Source, ranges: readonly number[]): void {
    for (let i = 0; i < ranges.length; i += 2) {
      const start = ranges[i] as number;
      const end = ranges[i + 1] as number;
      if (!this.#addBytes(source.bytes, start, end, true)) this.addText(decodeHTML(source.text(start, end)));
    }
  }

  /** False, with nothing added, for HTML that holds an entity other than the commonest. */
  #addBytes(bytes: Uint8Array, start: number, end: number, isHtml: boolean): boolean {
    if (this.size + end - start > this.letters.length) {
      const grown = new Uint8Array(2 * (this.size + end - start));
      grown.set(this.letters.subarray(0, this.size));
      this.letters = grown;
    }
    const { letters } = this;
    let { size, gist } = this;
    let word = 0;
    let isVariable = false;
    let points = 0;
    for (let at = start; at <= end; at++) {
      let byte = at < end ? (bytes[at] as number) : 0x20;
      if (byte > 0x39 && byte < 0x80) {
        letters[size++] = byte;
        word = ((word << 5) - word + byte) | 0;
        continue;
      }
      if (byte === 0x26 && isHtml) {
        const entity = commonEntityAt(bytes, at, end);
        if (!entity) return false;
        byte = entity.byte;
        at += entity.name.length;
      } else if (byte === 0xc2 && bytes[at + 1] === 0xa0) {
        byte = 0x20;
        at++;
      }
      // Chinese and Japanese have no spaces, so each of their characters starts a word.
      if (word !== 0 && (byte <= 0x20 || byte >= 0xe3)) {
        if (!isVariable || points === 1) gist = Math.imul(gist ^ word, 0x85ebca6b) ^ (gist >>> 13);
        word = 0;
        isVariable = false;
        points = 0;
      }
      if (byte <= 0x20) continue;
      letters[size++] = byte;
      word = ((word << 5) - word + byte) | 0;
      if (byte === 0x2f) points = 2;
      else if (isVariable && (byte === 0x2e || byte === 0x2c) && isDigit(bytes[at + 1])) points++;
      isVariable ||= byte === 0x2f || isDigit(byte);
    }
    this.size = size;
    this.gist = gist;
    return true;
  }
}

function isDigit(byte = 0): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

const COMMON_ENTITIES = Object.entries({ 'nbsp;': ' ', 'lt;': '<', 'gt;': '>', 'amp;': '&', 'quot;': '"' }).map(
  ([name, char]) => ({ name, byte: char.charCodeAt(0) }),
);

function commonEntityAt(bytes: Uint8Array, at: number, end: number): { name: string; byte: number } | undefined {
  for (const entity of COMMON_ENTITIES) {
    let matched = 0;
    while (
      matched < entity.name.length &&
      at + 1 + matched < end &&
      bytes[at + 1 + matched] === entity.name.charCodeAt(matched)
    )
      matched++;
    if (matched === entity.name.length) return entity;
  }
  return undefined;
}
