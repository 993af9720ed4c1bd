import type { Fault, Rule } from '../rule.ts';

export const soft404: Rule = {
  name: 'soft-404',
  title: 'Missing pages that claim to be there',
  severity: 'error',
  means: 'A linked URL answers 200 with the page that the site serves for any made-up URL.',
  matters: 'The link is broken, and the status hides it.',
  fix: 'Answer 404 for pages that do not exist, and correct the link.',
  fixedOn: 'foundOn',
  *find({ pages, faultOfLinksInto, entrance }): Generator<Fault> {
    // A site that serves its home page for any URL also serves it under these, and rightly.
    const isHome = (url: string): boolean => entrance.includes(url.replace(/(?:(?<=\/)index\.\w+)?(?:\?.*)?$/, ''));
    for (const page of pages.each({ reason: 'soft-404' }))
      if (!isHome(page.url))
        yield* faultOfLinksInto(page, 'The link is broken: it answers 200 with the "not found" page.');
  },
};
