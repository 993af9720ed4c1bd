// Tells another order or view of a page from a page of its own.

import type { Content, OwnWords } from '../../core/outcome.ts';
import { MAX_OWN_WORDS } from '../../extract/facts/own-words.ts';
import { splitQuery } from '../../url/shape.ts';

/** A variant may add this many words, for a label such as "sorted by price, ascending". */
const WORDS_OF_A_LABEL = 4;
const MAX_PARAMETERS = 8;

/** The URL without its query, and without each of its parameters in turn. */
export function plainerUrlsOf(url: string): string[] {
  const { path, pairs } = splitQuery(url);
  const fewer =
    pairs.length > 1 && pairs.length <= MAX_PARAMETERS ? pairs.map((_, i) => pairs.toSpliced(i, 1).join('&')) : [];
  return pairs.length === 0 ? [] : [path, ...fewer.map((rest) => `${path}?${rest}`)];
}

/** Whether `page` shows the same as `base`, or the same kind of items in another order or selection. */
export function isVariantOf(page: Content, base: Content): boolean {
  if (page.title !== base.title || page.language !== base.language || page.textHash === 0) return false;
  if (page.fingerprint === base.fingerprint) return true;
  const [own, ofBase] = [page.ownWords, base.ownWords];
  if (!own || (ofBase && own.headings !== ofBase.headings)) return false;
  const added = addedWords(own, ofBase);
  const inLoneItems = ofBase ? wordsInLoneItems(own, ofBase) : 0;
  if (ofBase && inLoneItems > 0) return added <= WORDS_OF_A_LABEL + inLoneItems && listsAlike(own, ofBase);
  if (own.items.length > 0) return ofBase !== undefined && added <= WORDS_OF_A_LABEL && listsAlike(own, ofBase);
  const imagesOf = ({ fingerprint }: Content): string | undefined => fingerprint.split('.')[1];
  return added === 0 && imagesOf(page) === imagesOf(base);
}

/** Whether a page has text that `other` lacks. Its list of items and a short label do not count. */
export function hasWordsOfItsOwn({ ownWords }: Content, other: Content): boolean {
  if (!ownWords) return false;
  const inLoneItems = other.ownWords ? wordsInLoneItems(ownWords, other.ownWords) : 0;
  return addedWords(ownWords, other.ownWords) > WORDS_OF_A_LABEL + inLoneItems;
}

/**
 * A filter may leave so few items that they are not recognised as a list, and their words pass for the page's own text.
 * This counts those words, in elements that match an item of the base or are built like its items.
 */
function wordsInLoneItems({ loneItems = [] }: OwnWords, { items, itemKinds = [] }: OwnWords): number {
  const wordsFor = new Map(items.map(([target, words]) => [target, words]));
  const sizes = new Map<number, number>();
  for (const [target, words, kind, size] of loneItems)
    if (wordsFor.has(target) ? wordsFor.get(target) === words : itemKinds.includes(kind)) sizes.set(target, size);
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/** Counts the words that the base lacks. A long text keeps only its smallest hashes, so larger ones cannot be compared. */
function addedWords({ hashes }: OwnWords, base: OwnWords | undefined): number {
  const known = new Set(base?.hashes);
  const largest = base?.hashes[MAX_OWN_WORDS - 1] ?? Number.POSITIVE_INFINITY;
  return hashes.filter((hash) => hash <= largest && !known.has(hash)).length;
}

/**
 * Whether two pages list the same kind of items. An item on both must have the same words, which rules out a translation.
 * Any other item, unless it is a mere label, must link into the same folder as the base's items, which rules out a thread's posts.
 */
function listsAlike({ items }: OwnWords, base: OwnWords): boolean {
  const wordsFor = new Map(base.items.map(([target, words]) => [target, words]));
  const folders = new Set([0, ...base.items.map(([, , folder]) => folder)]);
  return (
    base.items.length > 0 &&
    items.every(([target, words, folder]) =>
      wordsFor.has(target) ? wordsFor.get(target) === words : folders.has(folder),
    )
  );
}
