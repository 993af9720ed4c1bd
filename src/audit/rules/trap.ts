import type { Page } from '../../core/model.ts';
import { count } from '../../core/text.ts';
import { TRAP_WORDS } from '../../core/verdict-text.ts';
import type { Fault, Rule } from '../rule.ts';

export const trap: Rule = {
  name: 'trap',
  title: 'Endless series of addresses',
  severity: 'warning',
  means: 'Links lead into a URL space that has no end, such as a calendar or combinations of filters.',
  matters: 'Engines spend their visits there instead of on real pages.',
  fix: 'Stop linking where the content stops, or bar the pattern in robots.txt.',
  needs: ['traps'],
  *find({ pages }): Generator<Fault> {
    const traps = new Map<string, { first: Page; urls: number }>();
    for (const page of pages.each({ reason: 'trap' })) {
      // The end of a long run of redirects has no pattern, and is a redirect-chain.
      const pattern = page.verdict.trap?.pattern;
      if (pattern === undefined) continue;
      const known = traps.get(pattern);
      traps.set(pattern, { first: known?.first ?? page, urls: (known?.urls ?? 0) + 1 });
    }
    for (const [pattern, { first, urls }] of traps) {
      yield {
        url: first.url,
        message: `Cut off at ${count(urls, 'URL')}: ${TRAP_WORDS[first.verdict.trap?.kind ?? 'chain']}. The pattern is ${pattern}`,
        foundOn: first.foundOn ? [first.foundOn] : [],
      };
    }
  },
};
