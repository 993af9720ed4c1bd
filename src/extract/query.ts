import { load } from 'cheerio/slim';
import type { Element } from 'domhandler';

/** One `$` serves every page: a new `load()` builds a class each time, which costs more than the queries. */
export const $ = load('');

/** Searches from the root's parent: from the root itself, the time would grow with the square of its children. */
export function select(root: Element, selector: string): Element[] {
  return $(root.parent as Element)
    .find(selector)
    .toArray();
}

/** Whether a space-separated attribute such as `rel` holds a word, in any case. */
export function hasWord(attribute: string | undefined, word: string): boolean {
  return (
    attribute !== undefined &&
    attribute !== '' &&
    attribute
      .toLowerCase()
      .split(/[\s,]+/)
      .includes(word)
  );
}
