// What a page says beside the items that it lists. Another order of a listing has other items, and nothing else to say.

import { type AnyNode, type Element, isTag } from 'domhandler';
import { append } from '../../core/append.ts';
import type { Links, ListedItem, LoneItem, OwnWords } from '../../core/outcome.ts';
import { shapeOf } from '../../url/shape.ts';
import type { ParsedPage } from '../fact.ts';
import { wordsIn } from '../word-list.ts';
import { hashOfWord } from './sketch.ts';

export const MAX_OWN_WORDS = 100;
const MAX_ITEMS = 50;
const MAX_CHARACTERS = 1_000_000;
/** An item is one of at least three siblings of a kind, each with a few words and a link to another page. Paragraphs are prose. */
const ITEM = {
  tags: new Set(['li', 'tr', 'dd', 'dt', 'div', 'article', 'section', 'figure']),
  siblings: 3,
  words: 100,
  wordsOfALabel: 12,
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

  const links = byName.get('a') ?? [];
  const holders = holdersOf(links, page);
  const targets = itemsAmong(holders);
  const isInItem = ({ parent }: AnyNode): boolean =>
    parent !== null && (targets.has(parent as Element) || isInItem(parent));
  /** False for an element outside the main text. */
  function takeOut(element: Element): boolean {
    const words = wordsOf(element);
    if (!words.every((word) => left.get(word))) return false;
    for (const word of words) left.set(word, Math.max(0, (left.get(word) ?? 0) - 1));
    return true;
  }
  const taken = [...targets].filter(([item]) => !isInItem(item) && takeOut(item));
  const items = taken.map(([item, target]) => itemOf(wordsOf(item), target));
  // A filter may leave one or two of a listing's items.
  const loneItems = (page.url.includes('?') ? [...holders] : []).flatMap(([holder, target]): LoneItem[] => {
    const words = mayBeItem(holder) && !targets.has(holder) && !isInItem(holder) ? wordsOf(holder) : [];
    const isLone = words.length > 0 && words.length <= ITEM.words && words.every((word) => left.get(word));
    return isLone ? [[hashOfWord(target), hashWithoutNumbers(words), kindHashOf(holder, target), words.length]] : [];
  });
  for (const link of links) if (!targets.has(link) && !isInItem(link)) takeOut(link);

  // In a listing, numbers count its items and pages.
  const own = [...left].filter(([word, n]) => n > 0 && !(items.length > 0 && /\d/.test(word)));
  const headings = [...(byName.get('h1') ?? []), ...(byName.get('h2') ?? [])].filter((heading) => !isInItem(heading));
  return {
    hashes: own
      .map(([word]) => hashOfWord(word))
      .sort((a, b) => a - b)
      .slice(0, MAX_OWN_WORDS),
    headings: hashWithoutNumbers(headings.flatMap(wordsOf).filter((word) => left.get(word))),
    items: items.slice(0, MAX_ITEMS),
    itemKinds: [...new Set(taken.slice(0, MAX_ITEMS).map(([item, target]) => kindHashOf(item, target)))],
    loneItems: loneItems.length > 0 ? loneItems.slice(0, MAX_ITEMS) : undefined,
  };
}

function hashWithoutNumbers(words: readonly string[]): number {
  return hashOfWord(words.filter((word) => !/\d/.test(word)).join());
}

/** The folder of a page, or its path with the names in its query. */
function placeOf(url: string): string {
  return shapeOf(url).replace(/[^/?]+\/?(?=$)(?<!\?.*)/, '');
}

function itemOf(words: readonly string[], target: string): ListedItem {
  const folder = words.length > ITEM.wordsOfALabel ? hashOfWord(placeOf(target)) : 0;
  return [hashOfWord(target), hashWithoutNumbers(words), folder];
}

function kindOf({ name, attribs }: Element): string {
  return `${name} ${name === 'div' ? attribs.class?.split(/[\s\d]/, 1)[0] : ''}`;
}

function kindHashOf(item: Element, target: string): number {
  return hashOfWord(`${kindOf(item)} ${placeOf(target)}`);
}

function wordsOf(node: AnyNode): string[] {
  return isTag(node) ? node.children.flatMap(wordsOf) : 'data' in node ? wordsIn(node.data) : [];
}

/** Each element that holds a link, with the page that it stands for: the one that its first link leads to. */
function holdersOf(links: readonly Element[], { resolve, url }: ParsedPage): Map<Element, string> {
  const targets = new Map<Element, string>();
  for (const link of links) {
    const target = resolve(link.attribs.href ?? '');
    if (!target || target === url) continue;
    for (let node: Element | null = link; node && !targets.has(node); node = node.parent as Element | null)
      targets.set(node, target);
  }
  return targets;
}

/** Those of the holders that are items. */
function itemsAmong(targets: ReadonlyMap<Element, string>): Map<Element, string> {
  const items = new Map<Element, string>();
  for (const holder of targets.keys()) {
    const siblings = holder.children.filter(isTag).filter((child) => targets.has(child) && mayBeItem(child));
    const kinds = new Map<string, Element[]>();
    for (const child of siblings.length < ITEM.siblings ? [] : siblings)
      if (wordsOf(child).length <= ITEM.words) append(kinds, kindOf(child), child);
    for (const alike of kinds.values())
      if (new Set(alike.map((child) => targets.get(child))).size >= ITEM.siblings)
        for (const child of alike) items.set(child, targets.get(child) as string);
  }
  return items;
}

/** A link is an item by itself when it is a card, with elements inside. */
function mayBeItem({ name, children }: Element): boolean {
  return name === 'a' ? children.some(isTag) : ITEM.tags.has(name);
}
