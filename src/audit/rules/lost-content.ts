import type { Profile } from '../../core/outcome.ts';
import { count, grouped } from '../../core/text.ts';
import { factIn } from '../../extract/fact.ts';
import { LEAST_SHARE_OF_A_VERSION, shareKept, sketch } from '../../extract/facts/sketch.ts';
import { FEWEST_WORDS } from '../../history/compare.ts';
import { versionsOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';
import type { AlertRule } from '../watch.ts';
import { watchForLoss } from '../watch.ts';

const wordsOf = ({ body }: Profile): number => body?.words ?? 0;

export const lostContent: Rule & AlertRule = {
  name: 'lost-content',
  title: 'Pages that lost their text',
  severity: 'warning',
  means: 'A page of production has lost over half the words of its main text here, or has other words in their place.',
  matters: 'A page ranks for its words, so it loses the visitors who searched for them.',
  fix: 'Compare the two pages, and restore what was dropped. That is often a field, a tab or a shortcode.',
  needs: ['compare', 'productionCrawl', 'productionText', 'listed'],
  facts: [sketch],
  *find(audited): Generator<Fault> {
    for (const { url, before, after, where, lostWords, old, page } of versionsOf(audited)) {
      const kept = shareKept(old.sketch, factIn(page.outcome?.content, sketch)) ?? 1;
      if (!lostWords && wordsOf(before) >= FEWEST_WORDS && kept < LEAST_SHARE_OF_A_VERSION)
        yield {
          url,
          message: `${where} its words were replaced: about ${Math.round(kept * 100)}% of production's text is left.`,
        };
      else if (lostWords)
        yield {
          url,
          message: `${where} it has ${count(wordsOf(after), 'word')}, and in production ${grouped(wordsOf(before))}.`,
        };
    }
  },
  watch: watchForLoss('Pages have lost over half their text', ({ before, after, lostWords }) =>
    lostWords ? `from ${grouped(wordsOf(before))} to ${count(wordsOf(after), 'word')}` : undefined,
  ),
};
