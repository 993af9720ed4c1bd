import { count } from '../../core/text.ts';
import { misplaced, STREAMED } from '../../extract/facts/misplaced.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const directiveInBody: Rule = {
  name: 'directive-in-body',
  title: 'Instructions for search engines in the wrong place',
  severity: 'warning',
  means: "A canonical or hreflang link stands outside the page's head.",
  matters: 'Google ignores it there.',
  fix: 'Move it into the head, above any element that ends the head early, such as an img, div or iframe.',
  needs: ['audit'],
  facts: [misplaced],
  isAboutOnePage: true,
  *find({ pages, root }): Generator<Fault> {
    const streamed: string[] = [];
    for (const { url, value } of valuesOf(pages, misplaced, 'seen')) {
      if (value === STREAMED) streamed.push(url);
      else yield { url, message: `Its ${value} link is outside the head.` };
    }
    const fix = 'To have them in the head for every crawler, set htmlLimitedBots: /.*/ in next.config.js.';
    const message = `Next.js streams the canonical or hreflang links of ${count(streamed.length, 'page')} after the head. ${fix}`;
    if (streamed.length > 0) yield { url: root, message, foundOn: streamed };
  },
};
