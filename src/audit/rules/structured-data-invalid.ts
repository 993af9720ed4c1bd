import { malformed } from '../../extract/facts/malformed.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const structuredDataInvalid: Rule = {
  name: 'structured-data-invalid',
  title: 'Structured data that cannot be read',
  titleIfPassed: 'Structured data can be read',
  severity: 'warning',
  means: 'A listed page has a block of JSON-LD that is not JSON.',
  matters: 'Engines drop the whole block, and the page loses its rich result.',
  fix: 'Write the block with a JSON encoder. A final comma or an unescaped quote is the usual cause.',
  needs: ['audit', 'listed'],
  facts: [malformed],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, value } of valuesOf(pages, malformed, 'listed'))
      yield { url, message: `Its JSON-LD cannot be parsed: ${value}` };
  },
};
