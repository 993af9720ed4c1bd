import { canonicalsOf } from '../../core/outcome.ts';
import { some } from '../../core/text.ts';
import { pagesWith } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const canonicalConflict: Rule = {
  name: 'canonical-conflict',
  title: 'Pages that name two preferred addresses',
  severity: 'error',
  means: 'A page names two different canonicals, in its head or its Link header.',
  matters: 'Google then ignores all of them.',
  fix: 'Keep one. A theme and a plug-in often write one each.',
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, outcome } of pagesWith(pages, 'canonicals')) {
      const canonicals = outcome ? canonicalsOf(outcome) : [];
      if (canonicals.length > 1) yield { url, message: `It names ${some(canonicals)} as canonical.` };
    }
  },
};
