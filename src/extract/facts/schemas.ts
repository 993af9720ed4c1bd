import type { Schemas } from '../../core/outcome.ts';
import type { Fact } from '../fact.ts';
import { query } from '../query.ts';

const ITEM = query('[itemtype]');
const MAX_TYPES = 50;

/** The types of a page's structured data, in JSON-LD or microdata. */
export const schemas: Fact<Schemas> = {
  name: 'schemas',
  queries: [ITEM],
  read({ select, jsonLd }) {
    const items = select(ITEM).map(({ attribs }) => ({
      types: [(attribs.itemtype as string).slice(0, 200).trim().split('/').at(-1) as string],
      depth: attribs.itemprop === undefined ? 0 : 1,
    }));
    const typesOf = (nodes: readonly { types: readonly string[] }[]): string[] =>
      [...new Set(nodes.flatMap(({ types }) => types))].filter(Boolean).slice(0, MAX_TYPES);
    const nodes = [...jsonLd, ...items];
    const all = typesOf(nodes);
    return all.length > 0 ? { main: typesOf(nodes.filter(({ depth }) => depth === 0)), all } : undefined;
  },
};
