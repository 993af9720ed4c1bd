import { decodeHTML } from 'entities/decode';

const OPENING_CHARACTERS = 200;

/** Hashes a page's words without keeping them. White space and the spelling of entities make no difference. */
export class Words {
  /** The first words, for telling an error page. */
  opening = '';
  #low = 0x811c9dc5 | 0;
  #high = 0x2545f491;
  #gist = 0;

  /** Takes the piece of `source` between two positions; `isHtml` says that its entities are still to be decoded. */
  add(source: string, start: number, end: number, isHtml: boolean): void {
    let low = this.#low;
    let high = this.#high;
    let gist = this.#gist;
    let word = 0;
    let isVariable = false;
    for (let at = start; at <= end; at++) {
      const code = at < end ? source.charCodeAt(at) : 0x20;
      if (code === 0x26 && isHtml) {
        const decoded = decodeHTML(source.slice(start, end));
        this.add(decoded, 0, decoded.length, false);
        return;
      }
      const isSpace = code <= 0x20 || code === 0xa0;
      if (!isSpace) {
        low = Math.imul(low ^ code, 0x01000193);
        high = Math.imul(high + code, 0x9e3779b1);
        high ^= high >>> 15;
        word = (Math.imul(word, 31) + code) | 0;
        // A slash or a digit: a path, a date, a counter or a token.
        if (code >= 0x2f && code <= 0x39) isVariable = true;
      }
      // Chinese and Japanese have no spaces, so each of their characters ends a word.
      if (word !== 0 && (isSpace || code >= 0x2e80)) {
        if (!isVariable) gist = Math.imul(gist ^ word, 0x85ebca6b) ^ (gist >>> 13);
        word = 0;
        isVariable = false;
      }
    }
    if (low !== this.#low && this.opening.length < OPENING_CHARACTERS) {
      this.opening += ` ${source.slice(start, end).trim().slice(0, OPENING_CHARACTERS)}`;
    }
    this.#low = low;
    this.#high = high;
    this.#gist = gist;
  }

  /** Of every character. */
  fingerprint(): string {
    return `${(this.#low >>> 0).toString(36)}.${(this.#high >>> 0).toString(36)}`;
  }

  /** Of the words that hold no digit and no slash. */
  gist(): number {
    return this.#gist;
  }
}
