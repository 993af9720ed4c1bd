// Hashes a page's words. White space, markup and the spelling of entities make no difference.

import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Content } from '../../core/outcome.ts';
import type { ParsedPage } from '../fact.ts';
import { PIECE } from '../main-content.ts';
import { withoutRestlessText } from '../restless-text.ts';
import { packPassages, passageHash } from './passages.ts';

const OPENING_BYTES = 200;
/** A sign-in or maintenance page has no more. */
const SHORT_TEXT_CHARACTERS = 2000;
/** These are matched against the opening without its spaces. */
const SAYS_MISSING =
  /(?<!\d)404(?!\d)|not(?:be)?found|(?:n[o'’]t|nolonger)(?:find|exist)|nosuch|nichtgefunden|introuvable|noencontrad|ненайден|找不到|不存在|未找到|見つかりません|नहींमिला/i;
const SAYS_CHALLENGE =
  /justamoment|checkingyourbrowser|attentionrequired|(?:verify|prove)(?:that)?youarea?human|areyouarobot|makingsureyou.{1,3}renotabot|onemoment,please/i;

const [SPACE, COMMA, POINT, SLASH] = [0x20, 0x2c, 0x2e, 0x2f];
const PIECE_BYTE = PIECE.charCodeAt(0);
/** Reading is synchronous, so one buffer serves every page of an ordinary size. */
const SCRATCH = Buffer.allocUnsafeSlow(1 << 20);

type WordFacts = Pick<Content, 'fingerprint' | 'words' | 'textHash' | 'passages' | 'shortText' | 'says'>;

export function readWords({ title = '', main }: Pick<ParsedPage, 'title' | 'main'>): WordFacts {
  const text = withoutRestlessText(main.text);
  const ofTitle = squeeze(Buffer.from(`${title} `));
  const { letters, textHash, words, passages } = squeeze(bytesOf(text + PIECE));
  const paths = [...new Set(main.images.map(imagePathOf))].filter(Boolean).sort();
  const images = paths.join(' ');
  passages.unshift(passageHash(crc32(ofTitle.letters)));
  for (const path of paths) passages.push(passageHash(crc32(path)));
  const opening = `${ofTitle.letters}${letters.subarray(0, Math.max(0, OPENING_BYTES - ofTitle.letters.length))}`;
  const ofLetters = createHash('sha1').update(ofTitle.letters).update(letters).digest('base64').slice(0, 16);
  return {
    fingerprint: images ? `${ofLetters}.${crc32(images).toString(36)}` : ofLetters,
    words,
    textHash: /\S/.test(main.text) ? textHash ^ crc32(main.images.join()) || 1 : 0,
    passages: packPassages(passages),
    shortText: text.length <= SHORT_TEXT_CHARACTERS ? `${title} ${text.replaceAll(PIECE, ' ')}` : undefined,
    says: SAYS_MISSING.test(opening) ? 'missing' : SAYS_CHALLENGE.test(opening) ? 'challenge' : undefined,
  };
}

/** A hash of a title without the words that hold a digit. */
export function titleHashOf(title = ''): number {
  return crc32(`title ${title.replace(/\S*\d\S*/g, '')}`) | 0;
}

/** Equal for pages whose titles and main texts differ only in their numbers. 0 for a page without text. */
export function wordsHashOf(content: Content | undefined): number {
  return content?.textHash ? content.textHash ^ titleHashOf(content.title) : 0;
}

/** The bytes last only until the next call. */
function bytesOf(text: string): Buffer {
  const bytes = 3 * text.length <= SCRATCH.length ? SCRATCH : Buffer.allocUnsafe(3 * text.length);
  return bytes.subarray(0, bytes.write(text));
}

/** Without its host and version, which change with a deployment. An image service names the real image in its query. */
function imagePathOf(src: string): string {
  const address = /[?&](?:url|src)=([^&]+)/.exec(src)?.[1]?.replace(/%2F/gi, '/').replace(/%3A/gi, ':') ?? src.trim();
  return address.startsWith('data:') ? '' : address.replace(/^(?:https?:)?\/\/[^/]*|(?:[?#]|%3F).*/gis, '');
}

/**
 * Takes the white space out of UTF-8, in place. `textHash` is a hash of the words that hold no digit and no slash, so not of
 * paths, dates, counters or tokens. An amount such as 1.25 counts. A passage ends with its piece of text, or at a full stop.
 */
function squeeze(bytes: Buffer): { letters: Buffer; textHash: number; words: number; passages: number[] } {
  const passages: number[] = [];
  let passage = 0;
  let size = 0;
  let words = 0;
  let textHash = 0;
  let word = 0;
  let isVariable = false;
  let points = 0;
  for (let at = 0, end = bytes.length; at < end; at++) {
    let byte = bytes[at] as number;
    if (byte <= 0x39 || byte >= 0x80) {
      const isNoBreakSpace = byte === 0xc2 && bytes[at + 1] === 0xa0;
      if (isNoBreakSpace) {
        byte = SPACE;
        at++;
      }
      // Chinese and Japanese have no spaces, so each of their characters starts a word.
      if (word !== 0 && (byte <= SPACE || byte >= 0xe3)) {
        if (!isVariable || points === 1) textHash = Math.imul(textHash ^ word, 0x85ebca6b) ^ (textHash >>> 13);
        passage = Math.imul(passage ^ word, 0x85ebca6b) + 1;
        words++;
        word = 0;
        isVariable = false;
        points = 0;
      }
      if (byte <= SPACE) {
        if (passage !== 0 && (byte === PIECE_BYTE || bytes[size - 1] === POINT)) {
          passages.push(passageHash(passage));
          passage = 0;
        }
        continue;
      }
      if (byte === SLASH) points = 2;
      else if (isVariable && (byte === POINT || byte === COMMA) && isDigit(bytes[at + 1])) points++;
      isVariable ||= byte === SLASH || isDigit(byte);
    }
    bytes[size++] = byte;
    word = ((word << 5) - word + byte) | 0;
  }
  return { letters: bytes.subarray(0, size), textHash, words, passages };
}

function isDigit(byte = 0): boolean {
  return byte >= 0x30 && byte <= 0x39;
}
