import { insecure } from '../../extract/facts/insecure.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const mixedContent: Rule = {
  name: 'mixed-content',
  title: 'Insecure files on secure pages',
  severity: 'warning',
  means: 'An https page loads a script, stylesheet, image, frame or video over http.',
  matters: 'Browsers block or flag it, and engines render the page without it.',
  fix: 'Load it over https.',
  needs: ['https'],
  facts: [insecure],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, value } of valuesOf(pages, insecure, 'seen')) yield { url, message: `It loads ${value}` };
  },
};
