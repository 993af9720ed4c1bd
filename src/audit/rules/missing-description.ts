import { pagesWith } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const missingDescription: Rule = {
  name: 'missing-description',
  title: 'Pages without a description',
  titleIfPassed: 'Every page has a description',
  severity: 'warning',
  means: 'A listed page has no meta description, or an empty one.',
  matters: "Engines cut a snippet from the page's text.",
  fix: 'Add a description of a sentence or two.',
  needs: ['onPage', 'listed'],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, listed } of pagesWith(pages, 'noDescription'))
      if (listed) yield { url, message: 'It has no description.' };
  },
};
