import { quote } from '../../core/text.ts';
import { restrictionsOf } from '../../crawl/judge/verdict.ts';
import type { ProfileDifference } from '../../history/compare.ts';
import { versionsOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';
import type { AlertRule } from '../watch.ts';
import { watchForLoss } from '../watch.ts';

export const lostMarkup: Rule & AlertRule = {
  name: 'lost-markup',
  title: 'Pages that lost details for search results',
  severity: 'warning',
  means:
    'A page of production has lost a type of structured data, its hreflang links or its description here, or is newly nosnippet.',
  matters: 'A page without them loses its rich result, its language versions or its snippet.',
  fix: "Restore it in the template. An SEO plug-in's data is often left behind.",
  needs: ['compare', 'productionCrawl', 'productionMarkup', 'listed'],
  *find(audited): Generator<Fault> {
    for (const versions of versionsOf(audited)) {
      const { old, page } = versions;
      const { nosnippet } = restrictionsOf(page.outcome ?? {}, { ...audited.settings, nowMs: Date.now() });
      const snippet = old.hasSnippet && nosnippet && `its snippet, by ${quote(nosnippet.line)}`;
      const lost = [markupLostIn(versions), snippet].filter(Boolean).join(' and ');
      if (lost) yield { url: versions.url, message: `${versions.where} it lacks ${lost}.` };
    }
  },
  watch: watchForLoss('Pages have lost details that search results show', (difference) => {
    const lost = markupLostIn(difference);
    return lost && `no longer has ${lost}`;
  }),
};

function markupLostIn({ lostTypes, lostHreflang, lostDescription }: ProfileDifference): string | undefined {
  const lost = [
    lostTypes.length > 0 && `its structured data of the type ${lostTypes.join(', ')}`,
    lostHreflang && 'its links to other languages (hreflang)',
    lostDescription && 'its description',
  ];
  return lost.filter(Boolean).join(' and ') || undefined;
}
