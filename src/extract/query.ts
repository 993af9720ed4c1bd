import { load } from 'cheerio/slim';
import { isTraversal, parse, type Selector, stringify } from 'css-what';
import type { Element } from 'domhandler';
import { whyUnsupported } from './query-limits.ts';
import type { StartTag } from './start-tag.ts';

/** One `$` serves every page: a new `load()` builds a class each time, which costs more than the queries. */
const $ = load('');

/** A CSS selector, with what the parser must keep of a page for it. Every other element is left out of the tree. */
export interface Query {
  readonly selector: string;
  /** Its parts between commas, each with the tag names that a page must have for it to match. */
  readonly branches: readonly { readonly selector: string; readonly tags: readonly string[] }[];
  /** The tag names in the selector, those of ancestors included. */
  readonly tags: readonly string[];
  /** For each branch without a tag name, the first attribute that it asks for. */
  readonly attributes: readonly string[];
  /** The tag names that a match can have, or undefined if it can have any. */
  readonly subjects: readonly string[] | undefined;
  /** A quick test of attribute values that every match passes. It saves calls of cheerio, which compiles the selector each time. */
  readonly values: RegExp | undefined;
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
  const branches = parsed.map((tokens) => ({
    selector: stringify([tokens]),
    tags: tokens.flatMap((token) => (token.type === 'tag' ? token.name : [])),
  }));
  const subjects = parsed.map((tokens) => tokens.slice(tokens.findLastIndex(isTraversal) + 1));
  const namesOf = (type: 'tag' | 'attribute'): string[] =>
    subjects.flatMap(([first]) => (first?.type === type ? first.name : []));
  const attributes = namesOf('attribute');
  const values = subjects.length === 1 ? requiredValues(subjects.flat()) : undefined;
  return {
    selector,
    branches,
    values: values && new RegExp(values.map((value) => value.replace(/\W/g, '\\$&')).join('|'), 'i'),
    tags: branches.flatMap(({ tags }) => tags),
    attributes,
    subjects: attributes.length > 0 ? undefined : [...new Set(namesOf('tag'))],
    keepsText,
    keyOf,
  };
}

/** Texts of which every match has at least one in its attributes, or undefined if there are none. */
function requiredValues(compound: readonly Selector[]): string[] | undefined {
  for (const token of compound) {
    if (token.type === 'attribute' && token.action !== 'not' && token.value !== '') return [token.value];
    if (token.type !== 'pseudo' || token.name !== 'is' || !Array.isArray(token.data)) continue;
    const choices = token.data.map(requiredValues);
    if (choices.every((values) => values !== undefined)) return choices.flat();
  }
  return undefined;
}

/** The elements that match, in the order of the page. Branches that need a tag for which `hasTag` is false are skipped. */
export function matching(
  elements: readonly Element[],
  { branches, subjects, attributes, values }: Query,
  hasTag = (_name: string): boolean => true,
): Element[] {
  const possible = branches.filter(({ tags }) => tags.every(hasTag)).map(({ selector }) => selector);
  if (possible.length === 0) return [];
  const isSubject = ({ name, attribs }: Element): boolean =>
    subjects ? subjects.includes(name) : branches.length > 1 || attribs[attributes.at(-1) as string] !== undefined;
  const candidates = elements.filter((element) => isSubject(element) && (!values || holdsAny(element.attribs, values)));
  const selector = possible.join();
  if (subjects?.includes(selector)) return candidates.filter(({ name }) => name === selector);
  return candidates.length === 0 ? candidates : filterBy(candidates, selector);
}

function holdsAny(attributes: Element['attribs'], values: RegExp): boolean {
  for (const name in attributes) if (values.test(attributes[name] as string)) return true;
  return false;
}

export function filterBy(elements: readonly Element[], selector: string): Element[] {
  return $(elements as Element[])
    .filter(selector)
    .toArray();
}

export function sourceTextIn(element: Element): string {
  return $.text([element]);
}

/** The element's text, with white space collapsed. */
export function textIn(element: Element): string {
  return sourceTextIn(element).replace(/\s+/g, ' ').trim();
}
