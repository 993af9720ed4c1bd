import { count } from '../../core/text.ts';
import { outline } from '../../extract/facts/outline.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const missingAlt: Rule = {
  name: 'missing-alt',
  title: 'Images without a text alternative',
  titleIfPassed: 'Every image has a text alternative',
  severity: 'warning',
  means: 'A listed page has an image without an alt attribute. An empty one, for decoration, is fine.',
  matters: 'Image search and screen readers cannot tell what the image shows.',
  fix: 'Describe the image in alt, or write alt="" if it only decorates.',
  needs: ['onPage', 'listed'],
  facts: [outline],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, value } of valuesOf(pages, outline, 'listed')) {
      const { images = 0, first } = value.withoutAlt ?? {};
      if (images > 0)
        yield { url, message: `It has ${count(images, 'image')} without alt${first ? `, such as ${first}` : '.'}` };
    }
  },
};
