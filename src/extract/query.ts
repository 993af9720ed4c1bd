import { load } from 'cheerio/slim';
import { compile } from 'css-select';
import { isTraversal, parse } from 'css-what';
import type { AnyNode, Element } from 'domhandler';
import { whyUnsupported } from './query-limits.ts';
import type { StartTag } from './start-tag.ts';

/** One `$` serves every page: a new `load()` builds a class each time, which costs more than the queries. */
const $ = load('');

/** A CSS selector, with what the parser must keep of a page for it. Every other element is left out of the tree. */
export interface Query {
  readonly selector: string;
  /** Compiled once by css-select, which is cheerio's engine. */
  readonly matches: (element: Element) => boolean;
  /** The tag names in the selector, those of ancestors included. */
  readonly tags: readonly string[];
  /** For each branch without a tag name, the first attribute that it asks for. */
  readonly attributes: readonly string[];
  /** The tag names that a match can have, or undefined if it can have any. */
  readonly subjects: readonly string[] | undefined;
  readonly keepsText: boolean;
  /** When several elements give the same key, the parser keeps only the first. */
  readonly keyOf: ((tag: StartTag) => string | undefined) | undefined;
}

/** Throws if the pruned tree could give other matches for `selector` than a whole document does. */
export function query(
  selector: string,
  { keepsText = false, keyOf }: Partial<Pick<Query, 'keepsText' | 'keyOf'>> = {},
): Query {
  const parsed = parse(selector);
  const problem = parsed.map((tokens) => whyUnsupported(tokens, keepsText)).find(Boolean);
  if (problem) throw new Error(`The pruned tree cannot answer the selector "${selector}": ${problem}.`);
  const subjects = parsed.map((tokens) => tokens.slice(tokens.findLastIndex(isTraversal) + 1));
  const namesOf = (type: 'tag' | 'attribute'): string[] =>
    subjects.flatMap(([first]) => (first?.type === type ? first.name : []));
  const attributes = namesOf('attribute');
  return {
    selector,
    matches: compile<AnyNode, Element>(selector, { cacheResults: false }),
    tags: parsed.flat().flatMap((token) => (token.type === 'tag' ? token.name : [])),
    attributes,
    subjects: attributes.length > 0 ? undefined : [...new Set(namesOf('tag'))],
    keepsText,
    keyOf,
  };
}

export function filterBy(elements: readonly Element[], selector: string): Element[] {
  return [...$(elements as Element[]).filter(selector)];
}

export function sourceTextIn(element: Element): string {
  return $.text([element]);
}

/** The element's text, with white space collapsed. */
export function textIn(element: Element): string {
  return sourceTextIn(element).replace(/\s+/g, ' ').trim();
}
