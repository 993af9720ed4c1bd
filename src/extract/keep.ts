import type { Query } from './query.ts';
import { ALWAYS_KEPT } from './query-limits.ts';

/** What to keep of each page. */
export interface Keep {
  hasTag(name: string): boolean;
  hasTextOf(name: string): boolean;
  /** An element with one of these is kept, whatever its name. */
  readonly attributes: readonly string[];
  /** The limit on elements, attributes and pieces of text together. */
  readonly maxNodes: number;
  /** By tag name, a function that gives an element's key. Of elements with the same key, only the first is kept. */
  readonly keys?: ReadonlyMap<string, Query['keyOf']>;
}

/** This limit keeps the tree of any page under about 100 MB. */
export const MAX_NODES = 750_000;

export function keepFor(queries: readonly Query[]): Keep {
  const tags = new Set([...ALWAYS_KEPT, ...queries.flatMap((one) => one.tags)]);
  const attributes = [...new Set(queries.flatMap((one) => one.attributes))];
  const texts = new Set(queries.flatMap(({ keepsText, subjects = [] }) => (keepsText ? subjects : [])));
  const keys = new Map<string, Query['keyOf']>();
  for (const { tags: named, keyOf } of queries)
    for (const name of named) keys.set(name, keys.has(name) && keys.get(name) !== keyOf ? undefined : keyOf);
  return {
    keys,
    hasTag: (name) => tags.has(name),
    hasTextOf: (name) => texts.has(name),
    attributes,
    maxNodes: MAX_NODES,
  };
}
