import type { Fault, Rule } from '../rule.ts';

const MAX_DEPTH = 5;

export const deepPage: Rule = {
  name: 'deep-page',
  title: 'Pages that are many clicks away',
  severity: 'warning',
  means: 'A listed page is more than 5 links from the start.',
  matters: 'Engines visit deep pages less often.',
  fix: 'Link to it from a category or an index, or show more items on each page of a list.',
  needs: ['listed'],
  *find({ pages }): Generator<Fault> {
    for (const { url, depth, foundOn } of pages.each({ reason: null })) {
      if (depth > MAX_DEPTH)
        yield { url, message: `It is ${depth} links from the start.`, foundOn: foundOn ? [foundOn] : [] };
    }
  },
};
