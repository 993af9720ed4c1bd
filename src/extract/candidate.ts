// One part of a page that may be its main text.

import { wordsIn } from './word-list.ts';

export interface TextCandidate {
  text: string;
  /** Where its last piece ends in the page. */
  end: number;
  hasPassword: boolean;
  readonly images: string[];
  /** Where streamed blocks belong in the text. */
  readonly slots: { readonly at: number; readonly block: TextCandidate }[];
}

/** With more words than this beside its `<h1>`, a page has content of its own. */
const NEXT_TO_NOTHING = { words: 5, characters: 1000 };

export const newCandidate = (): TextCandidate => ({ text: '', end: 0, hasPassword: false, images: [], slots: [] });

export function wholeTextOf({ text, slots }: TextCandidate): string {
  if (slots.length === 0) return text;
  const filled = slots.map(({ at, block }, i) => text.slice(slots[i - 1]?.at, at) + wholeTextOf(block));
  return filled.join('') + text.slice(slots.at(-1)?.at);
}

/** Whether a page has next to nothing but its `<h1>` and a block that was set aside. */
export function outweighs(aside: TextCandidate, content: string, h1: string): boolean {
  if ((aside.text === '' && aside.images.length === 0) || content.length > NEXT_TO_NOTHING.characters) return false;
  const others = wordsIn(content).length - wordsIn(h1).length;
  return others <= 0 || (others <= NEXT_TO_NOTHING.words && wordsIn(aside.text.slice(0, 1000)).length > 3 * others + 2);
}
