import { load } from 'cheerio/slim';
import { Element } from 'domhandler';

/** One `$` serves every page: a new `load()` builds a class each time, which costs more than the queries. */
export const $ = load('');

/** cheerio compares the children of the node that it starts at with each other, so a root is an only child. */
export function newRoot(): Element {
  const root = new Element('root', {}, []);
  root.parent = new Element('top', {}, [root]);
  return root;
}

/** `root` comes from `newRoot`. */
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
