import type { Fault, Rule } from '../rule.ts';
import { sharingOf } from './duplicate-title.ts';

export const duplicateDescription: Rule = {
  name: 'duplicate-description',
  title: 'Pages with the same description',
  severity: 'warning',
  means:
    'Several listed pages have one meta description. Language versions of one page and later pages of a listing do not count.',
  matters: 'Their search results read alike, so engines write their own.',
  fix: 'Give each page a description of its own, or none.',
  fixedOn: 'both',
  needs: ['onPage', 'listed'],
  find: ({ pages }): Iterable<Fault> => sharingOf(pages, 'description'),
};
