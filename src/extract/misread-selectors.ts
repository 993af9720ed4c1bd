// Up to extractor version 3, `--content-selector` ran on a simplified tree with no siblings and no implied elements.
import { parse, type Selector } from 'css-what';
import { IMPLIED_IN_TABLES } from './query-limits.ts';

/** That tree lacked these elements or their children, or the text that stands directly in them. */
const MISREAD_TAGS = ['html', 'head', 'body', ...IMPLIED_IN_TABLES];
/** These pseudo-classes are as right as the selectors inside them. */
const WRAPPERS = ['is', 'where', 'matches', 'not', 'has'];

/**
 * Whether extractor version 3 could match the selector differently. If so, a page's fingerprint may differ from the stored
 * one although the page is the same. When in doubt, as for a selector that cannot be parsed, the answer is true.
 */
export function wasMisreadBefore(selector: string): boolean {
  try {
    return parse(selector).some(isMisread);
  } catch {
    return true;
  }
}

function isMisread(tokens: readonly Selector[]): boolean {
  return tokens.some((token, i) => {
    switch (token.type) {
      case 'attribute':
      case 'descendant':
        return false;
      case 'tag':
        // The children of a table are often an implied `<tbody>`.
        return (
          MISREAD_TAGS.includes(token.name.toLowerCase()) ||
          (token.name.toLowerCase() === 'table' && tokens.slice(i).some(({ type }) => type === 'child'))
        );
      // At the start of a selector, these two reach `<html>`.
      case 'child':
      case 'universal':
        return i === 0;
      case 'pseudo':
        return !WRAPPERS.includes(token.name) || !Array.isArray(token.data) || token.data.some(isMisread);
      default:
        return true;
    }
  });
}
