import { quote } from '../../core/text.ts';
import { versionsOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

export const changedTitle: Rule = {
  name: 'changed-title',
  title: 'Changed titles',
  severity: 'warning',
  means: 'A page of production has another title here.',
  matters: 'The title is what a page ranks for most, and what searchers click on.',
  fix: 'Carry the old title over, unless the change is meant.',
  needs: ['compare', 'productionCrawl', 'listed'],
  covers: ['missing-title'],
  *find(audited): Generator<Fault> {
    for (const { url, before, after, where, hasNewTitle } of versionsOf(audited)) {
      const now = after.title ? `its title is ${quote(after.title)}` : 'it has no title';
      if (before.title && hasNewTitle)
        yield { url, message: `${where} ${now}, and in production ${quote(before.title)}.` };
    }
  },
};
