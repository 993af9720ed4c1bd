import { outline } from '../../extract/facts/outline.ts';
import { count, grouped } from '../../text.ts';
import { versionsOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

export const lostContent: Rule = {
  name: 'lost-content',
  severity: 'warning',
  means: 'A page of production has lost over half the words of its main text here.',
  matters: 'A page ranks for its words. A migration often drops a field, a tab or a shortcode.',
  fix: 'Compare the two pages, and restore what the move dropped.',
  needs: ['compare', 'productionCrawl', 'listed'],
  facts: [outline],
  *find(audited): Generator<Fault> {
    for (const { url, before, after, where, lostWords } of versionsOf(audited)) {
      if (lostWords)
        yield {
          url,
          message: `${where} it has ${count(after.words, 'word')}, and in production ${grouped(before.words)}.`,
        };
    }
  },
};
