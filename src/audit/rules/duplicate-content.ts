import type { Fault, Rule } from '../rule.ts';

export const duplicateContent: Rule = {
  name: 'duplicate-content',
  title: 'Copies of a page',
  severity: 'warning',
  means: 'A URL serves the same page as a listed one, or its twin under a prefix, and does not name it as canonical.',
  matters: 'Links are split between the two, and engines choose which to show.',
  fix: 'Redirect one to the other, or add a canonical.',
  needs: ['duplicates', 'listed'],
  *find({ pages, foundInto }): Generator<Fault> {
    for (const page of pages.each({ reason: 'duplicate' }))
      yield {
        url: page.url,
        message: `It is the same as ${page.detail}`,
        ...foundInto(page),
        twins: [page.verdict.target as string],
      };
  },
};
