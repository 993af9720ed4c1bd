import { quote } from '../../core/text.ts';
import { placeholder } from '../../extract/facts/placeholder.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const placeholderText: Rule = {
  name: 'placeholder-text',
  title: 'Placeholder text',
  severity: 'warning',
  means: 'A listed page has lorem ipsum in its title, description or main text.',
  matters: 'Visitors and search results show it as it is.',
  fix: 'Write the real text, or mark the page noindex until then.',
  needs: ['audit', 'listed'],
  facts: [placeholder],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, value } of valuesOf(pages, placeholder, 'listed'))
      yield { url, message: `It says ${quote(value)}.` };
  },
};
