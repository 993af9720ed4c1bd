// Tells another order or view of a page from a page of its own.

import type { Content, OwnWords } from '../../core/outcome.ts';
import { MAX_OWN_WORDS } from '../../extract/facts/own-words.ts';

/** Such as "sorted by price, ascending". */
const WORDS_OF_A_LABEL = 4;
const MAX_PARAMETERS = 8;

/** The URL without its query, and without each of its parameters in turn. */
export function plainerUrlsOf(url: string): string[] {
  const [path = '', query] = url.split(/\?(.*)/);
  const pairs = query?.split('&') ?? [];
  const fewer =
    pairs.length > 1 && pairs.length <= MAX_PARAMETERS ? pairs.map((_, i) => pairs.toSpliced(i, 1).join('&')) : [];
  return query === undefined ? [] : [path, ...fewer.map((rest) => `${path}?${rest}`)];
}

export function isVariantOf(page: Content, base: Content): boolean {
  if (page.title !== base.title || page.language !== base.language || page.gist === 0) return false;
  if (page.fingerprint === base.fingerprint) return true;
  const [own, ofBase] = [page.ownWords, base.ownWords];
  if (!own || (ofBase && own.headings !== ofBase.headings)) return false;
  const added = addedWords(own, ofBase);
  const inHits = ofBase ? wordsInLoneHits(own, ofBase) : 0;
  if (ofBase && inHits > 0) return added <= WORDS_OF_A_LABEL + inHits && listsAlike(own, ofBase);
  if (own.items.length > 0) return ofBase !== undefined && added <= WORDS_OF_A_LABEL && listsAlike(own, ofBase);
  const imagesOf = ({ fingerprint }: Content): string | undefined => fingerprint.split('.')[1];
  return added === 0 && imagesOf(page) === imagesOf(base);
}

/** Whether a page says more than a label beside its items, and beside what another page says. */
export function hasWordsOfItsOwn({ ownWords }: Content, other: Content): boolean {
  if (!ownWords) return false;
  const inHits = other.ownWords ? wordsInLoneHits(ownWords, other.ownWords) : 0;
  return addedWords(ownWords, other.ownWords) > WORDS_OF_A_LABEL + inHits;
}

/** How many words a page has in elements that stand alone there, and are items of the base or of their kind. */
function wordsInLoneHits({ loneItems = [] }: OwnWords, { items, itemKinds = [] }: OwnWords): number {
  const wordsFor = new Map(items.map(([target, words]) => [target, words]));
  const sizes = new Map<number, number>();
  for (const [target, words, kind, size] of loneItems)
    if (wordsFor.has(target) ? wordsFor.get(target) === words : itemKinds.includes(kind)) sizes.set(target, size);
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/** Of a long text only the smallest hashes are kept, so larger ones than those say nothing. */
function addedWords({ hashes }: OwnWords, base: OwnWords | undefined): number {
  const known = new Set(base?.hashes);
  const largest = base?.hashes[MAX_OWN_WORDS - 1] ?? Number.POSITIVE_INFINITY;
  return hashes.filter((hash) => hash <= largest && !known.has(hash)).length;
}

/**
 * An item that both pages have must have the same words, which a translation has not. Another that says more than a label must
 * stand for the same kind of page as the base's items, which the posts of a thread do not.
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
