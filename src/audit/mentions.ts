// Gathers what pages name, such as their images, each with the pages that name it.

import type { Fact } from '../extract/fact.ts';
import { valuesOf } from '../store/facts.ts';
import type { Pages } from '../store/pages.ts';

/** A few pages can name millions of addresses. One rule reports no more than this, and the rest are counted. */
export const MAX_ADDRESSES_OF_A_RULE = 20_000;

export interface Mention<Item> {
  /** As the first page has it. */
  readonly item: Item;
  /** In the order of URLs. */
  readonly foundOn: string[];
}

export class Mentions {
  /** How many mentions came after the limit. */
  unlisted = 0;
  /** How many links to fragments came after the limit of their page. */
  unreadFragments = 0;
  readonly #pages: Pages;

  constructor(pages: Pages) {
    this.#pages = pages;
  }

  /** The items of a fact from all pages by `keyOf`, which returns undefined for an item that is of no interest. */
  of<Item>(fact: Fact<readonly Item[]>, keyOf: (item: Item) => string | undefined): Map<string, Mention<Item>> {
    const mentions = new Map<string, Mention<Item>>();
    for (const { url, value } of valuesOf(this.#pages, fact, 'seen')) {
      for (const item of value) {
        const key = keyOf(item);
        if (key === undefined) continue;
        const mention = mentions.get(key) ?? { item, foundOn: [] };
        if (mention.foundOn.at(-1) !== url) mention.foundOn.push(url);
        if (mentions.size < MAX_ADDRESSES_OF_A_RULE || mentions.has(key)) mentions.set(key, mention);
        else this.unlisted++;
      }
    }
    return mentions;
  }
}
