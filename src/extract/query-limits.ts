// Which selectors the pruned tree can answer. It keeps only the elements that queries name, each under its nearest kept
// ancestor, so it knows nothing of siblings, positions or direct parents.
import { isTraversal, type Selector, stringify } from 'css-what';

/** The parser keeps these in every run, so that a selector can say `:not(svg *)`. */
export const ALWAYS_KEPT: readonly string[] = ['noscript', 'svg', 'math'];
/** A browser adds these to a table where their tags are missing. Our parser does not. */
const IMPLIED_IN_TABLES: readonly string[] = ['tbody', 'tr', 'colgroup'];
/** In valid HTML no element stands between these, so the nearest kept ancestor is the real parent. */
const DIRECT_CHILDREN = ['head > link', 'picture > source', 'video > source'];
const PLAIN_NAME = /^[a-z][a-z\d-]*$/;

/** `tokens` are one branch of a selector. Returns undefined if the pruned tree can answer it. */
export function whyUnsupported(tokens: readonly Selector[], keepsText: boolean): string | undefined {
  const at = tokens.findLastIndex(isTraversal);
  const [ancestors, [first, ...filters]] = [tokens.slice(0, at + 1), tokens.slice(at + 1)];
  const isKept =
    (first?.type === 'tag' || (first?.type === 'attribute' && first.action !== 'not')) && isKeptName(first.name);
  if (!first || !isKept || isTag(first, 'head')) return 'it does not name a tag or an attribute that the tree can keep';
  if (keepsText && first.type !== 'tag') return 'text is kept only for a tag name';
  if (!filters.every(isSupportedFilter)) return 'only attributes, :is() and :not() may follow a tag name';
  if (DIRECT_CHILDREN.includes(stringify([[...ancestors, first]]))) return undefined;
  if (ancestors.some((token) => isTraversal(token) && token.type !== 'descendant'))
    return 'the tree does not know siblings or direct parents';
  // `<html>` is kept for its attributes, but is nobody's ancestor in the tree.
  const isKnownAncestor = (token: Selector): boolean =>
    token.type === 'descendant' || (token.type === 'tag' && isKeptName(token.name) && token.name !== 'html');
  return ancestors.every(isKnownAncestor) ? undefined : 'an ancestor must be a plain tag name other than html';
}

function isKeptName(name: string): boolean {
  return PLAIN_NAME.test(name) && !IMPLIED_IN_TABLES.includes(name);
}

function isTag(token: Selector, name: string): boolean {
  return token.type === 'tag' && token.name === name;
}

function isSupportedFilter(token: Selector): boolean {
  if (token.type === 'attribute') return true;
  if (token.type !== 'pseudo' || !['is', 'not'].includes(token.name) || !Array.isArray(token.data)) return false;
  return token.data.every(
    (choice) => choice.every(isSupportedFilter) || ALWAYS_KEPT.some((name) => stringify([choice]) === `${name} *`),
  );
}
