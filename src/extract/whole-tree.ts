// For the few readings that need every element of a page, and are worth a second parse.
import { MAX_NODES } from './keep.ts';
import { htmlParser } from './parse.ts';

export const parseWhole = htmlParser({
  hasTag: () => true,
  hasTextOf: (name) => !/^(?:script|style|noscript)$/.test(name),
  attributes: [],
  // The page's other tree is in memory too.
  maxNodes: MAX_NODES / 2,
});
