import type { Fault, Rule } from '../rule.ts';
import { isOtherName } from './canonical-broken.ts';

export const canonicalElsewhere: Rule = {
  name: 'canonical-elsewhere',
  title: 'Preferred addresses on another site',
  severity: 'warning',
  means: 'A page names a canonical on another host.',
  matters: 'Engines index that address instead. After a move, it is often the old site or a staging host.',
  fix: 'Point the canonical at this site, unless the page is meant as a copy.',
  *find({ pages, site, listed }): Generator<Fault> {
    for (const { url, verdict } of pages.each({ reason: 'canonical' })) {
      const canonical = verdict.target as string;
      const isSaid = listed > 0 && isOtherName(url, canonical);
      if (!site.has(canonical) && !isSaid) yield { url, message: `Its canonical is ${canonical}` };
    }
  },
};
