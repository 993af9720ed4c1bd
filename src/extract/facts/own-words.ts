// What a page says beside the items that it lists. Another order of a listing has other items, and nothing else to say.

import { type AnyNode, type Element, isTag } from 'domhandler';
import type { Links, OwnWords } from '../../model.ts';
import type { ParsedPage } from '../fact.ts';
import { textIn } from '../query.ts';
import { wordsIn } from '../word-list.ts';
import { hashOfWord } from './sketch.ts';

export const MAX_OWN_WORDS = 100;
const MAX_CHARACTERS = 1_000_000;
/** An item is one of at least three siblings of a kind, each with a link and a few words. Paragraphs are prose. */
const ITEM = {
  tags: new Set(['li', 'tr', 'dd', 'dt', 'div', 'article', 'section', 'figure']),
  siblings: 3,
  words: 100,
};

/** This takes a whole tree, so it is read only from a page with a query, and from one that links to itself with a query. */
export function readOwnWords(page: ParsedPage, { follow }: Links): OwnWords | undefined {
  const withQuery = `${page.url}?`;
  const mayBeCompared = page.url.includes('?') || follow.some((link) => link.startsWith(withQuery));
  return mayBeCompared ? ownWordsOf(page) : undefined;
}

export function ownWordsOf(page: ParsedPage): OwnWords | undefined {
  if (page.html.length > MAX_CHARACTERS) return undefined;
  const { byName } = page.wholeTree();
  const left = new Map<string, number>();
  for (const word of wordsIn(page.main.text)) left.set(word, (left.get(word) ?? 0) + 1);
  const wordsBefore = sumOf(left);

  const links = byName.get('a') ?? [];
  const items = itemsAround(links);
  const takeOut = (element: Element): void => {
    for (const word of wordsOf(element)) left.set(word, Math.max(0, (left.get(word) ?? 0) - 1));
  };
  const isInItem = ({ parent }: AnyNode): boolean =>
    parent !== null && (items.has(parent as Element) || isInItem(parent));
  for (const item of items) if (!isInItem(item)) takeOut(item);
  const listsItems = wordsBefore - sumOf(left) >= ITEM.siblings;
  for (const link of links) if (!isInItem(link)) takeOut(link);

  // In a listing, numbers count its items and pages.
  const own = [...left]
    .filter(([word, n]) => n > 0 && !(listsItems && /\d/.test(word)))
    .map(([word]) => hashOfWord(word));
  const [heading] = byName.get('h1') ?? [];
  return {
    hashes: own.sort((a, b) => a - b).slice(0, MAX_OWN_WORDS),
    heading: hashOfWord(heading ? textIn(heading) : ''),
    listsItems,
  };
}

function sumOf(counts: ReadonlyMap<string, number>): number {
  return [...counts.values()].reduce((sum, n) => sum + n, 0);
}

function wordsOf(node: AnyNode): string[] {
  return isTag(node) ? node.children.flatMap(wordsOf) : 'data' in node ? wordsIn(node.data) : [];
}

function itemsAround(links: readonly Element[]): Set<Element> {
  const linking = new Set<AnyNode>();
  for (const link of links)
    for (let node = link.parent; node && !linking.has(node); node = node.parent) linking.add(node);
  const items = new Set<Element>();
  for (const holder of linking) {
    const siblings = (holder as Element).children
      .filter(isTag)
      .filter((child) => linking.has(child) && ITEM.tags.has(child.name));
    if (siblings.length < ITEM.siblings) continue;
    const short = siblings.filter((child) => wordsOf(child).length <= ITEM.words);
    const kindOf = ({ name, attribs }: Element): string =>
      `${name} ${name === 'div' ? attribs.class?.split(/[\s\d]/, 1)[0] : ''}`;
    const counts = new Map<string, number>();
    for (const child of short) counts.set(kindOf(child), (counts.get(kindOf(child)) ?? 0) + 1);
    for (const child of short) if ((counts.get(kindOf(child)) ?? 0) >= ITEM.siblings) items.add(child);
  }
  return items;
}
