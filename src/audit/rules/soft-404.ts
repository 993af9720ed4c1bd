import type { Fault, Rule } from '../rule.ts';

export const soft404: Rule = {
  name: 'soft-404',
  title: 'Missing pages that claim to be there',
  severity: 'warning',
  means: 'A linked URL answers 200 with the page that the site serves for any made-up URL.',
  matters: 'The link is broken, and the status hides it.',
  fix: 'Answer 404 for pages that do not exist, and correct the link.',
  fixedOn: 'foundOn',
  needs: ['server'],
  *find({ pages, faultOfLinksInto }): Generator<Fault> {
    for (const page of pages.each({ reason: 'soft-404' }))
      yield* faultOfLinksInto(page, 'It answers 200 with the "not found" page.');
  },
};
