import type { Fact } from '../fact.ts';

/** "Lorem ipsum" alone is not enough, since a page may be about it. */
const FILLER = /lorem\s+ipsum,?\s+(?:dolor|sit\s+amet)|lorem\s+ipsum\s+is\s+simply\s+dummy\s+text/i;

/** The first filler in the title, the description or the main text. */
export const placeholder: Fact<string> = {
  name: 'placeholder',
  queries: [],
  read: ({ title, meta, main }) =>
    [title, meta('description'), main.text]
      .map((text) => FILLER.exec(text ?? '')?.[0].replace(/\s+/g, ' '))
      .find(Boolean),
};
