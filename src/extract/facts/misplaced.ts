import type { Element, ParentNode } from 'domhandler';
import type { Fact } from '../fact.ts';
import { query } from '../query.ts';

const DIRECTIVE = query('link[href]:is([rel~=canonical i], [rel~=alternate i][hreflang])');

export const STREAMED = 'streamed';

/** Which of `canonical` and `hreflang` stand outside the head, or `STREAMED` where the framework sent them late. */
export const misplaced: Fact<string> = {
  name: 'misplaced',
  queries: [DIRECTIVE],
  read({ select, tree }) {
    const late = select(DIRECTIVE).filter((link) => topOf(link).name !== 'head');
    const kinds = late.map(({ attribs }) => (attribs.hreflang === undefined ? 'canonical' : 'hreflang'));
    return [...new Set(kinds)].sort().join(' and ') || (tree.hasLateLinks ? STREAMED : undefined);
  },
};

function topOf(node: ParentNode): Element {
  let top = node;
  while (top.parent) top = top.parent;
  return top as Element;
}
