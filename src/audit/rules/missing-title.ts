import { pagesWith } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';
import type { AlertRule } from '../watch.ts';
import { watchForLoss } from '../watch.ts';

export const missingTitle: Rule & AlertRule = {
  name: 'missing-title',
  title: 'Pages without a title',
  titleIfPassed: 'Every page has a title',
  severity: 'warning',
  means: 'A listed page has no title, or an empty one.',
  matters: 'Engines make one up for the search result.',
  fix: 'Add a title element that says what the page is about.',
  needs: ['listed'],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, listed } of pagesWith(pages, 'noTitle')) if (listed) yield { url, message: 'It has no title.' };
  },
  watch: watchForLoss('Pages have lost their titles', ({ before, after }) =>
    before.title && !after.title ? 'the title is missing or empty' : undefined,
  ),
};
