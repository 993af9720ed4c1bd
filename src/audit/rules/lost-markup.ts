import { outline } from '../../extract/facts/outline.ts';
import { schemas } from '../../extract/facts/schemas.ts';
import { versionsOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

export const lostMarkup: Rule = {
  name: 'lost-markup',
  severity: 'warning',
  means: 'A page of production has lost a type of structured data, its hreflang links or its description here.',
  matters: 'It loses its rich result, its language versions or its snippet.',
  fix: "Restore it in the template. An SEO plug-in's data is often left behind.",
  needs: ['compare', 'productionCrawl', 'listed'],
  facts: [outline, schemas],
  *find(audited): Generator<Fault> {
    for (const { url, where, lostTypes, lostHreflang, lostDescription } of versionsOf(audited)) {
      const lost = [
        lostTypes.length > 0 && `its structured data of the type ${lostTypes.join(', ')}`,
        lostHreflang && 'its hreflang links',
        lostDescription && 'its description',
      ].filter(Boolean);
      if (lost.length > 0) yield { url, message: `${where} it lacks ${lost.join(' and ')}.` };
    }
  },
};
