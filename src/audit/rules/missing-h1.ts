import { outline } from '../../extract/facts/outline.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const missingH1: Rule = {
  name: 'missing-h1',
  title: 'Pages without a main heading',
  titleIfPassed: 'Every page has a main heading',
  severity: 'warning',
  means: 'A listed page has no h1, or an empty one.',
  matters: "Engines and screen readers take the h1 for the page's subject.",
  fix: "Make the page's main heading an h1.",
  needs: ['onPage', 'listed'],
  facts: [outline],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, value } of valuesOf(pages, outline, 'listed'))
      if (!value.h1) yield { url, message: 'It has no h1.' };
  },
};
