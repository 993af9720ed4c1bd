import { count } from '../../core/text.ts';
import { GOOGLEBOT_BYTES, oversize } from '../../extract/facts/oversize.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const pageTooLarge: Rule = {
  name: 'page-too-large',
  title: 'Pages that are too large',
  severity: 'warning',
  means: "A page's HTML is over the 2 MB that Googlebot reads, uncompressed.",
  matters: 'Text, links and markup after that point are not seen.',
  fix: 'Move inline styles, scripts and images into files, or split the page.',
  needs: ['audit', 'listed'],
  facts: [oversize],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, value } of valuesOf(pages, oversize, 'listed'))
      yield { url, message: `It has ${count(value, 'byte')}.` };
    for (const { url, verdict, detail } of pages.each({ reason: 'too-large' }))
      if ((verdict.size ?? 0) >= GOOGLEBOT_BYTES) yield { url, message: `It has ${detail}.` };
  },
};
