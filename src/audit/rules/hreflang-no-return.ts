import { alternatesOf } from '../../core/outcome.ts';
import { some } from '../../core/text.ts';
import { pagesWith } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const hreflangNoReturn: Rule = {
  name: 'hreflang-no-return',
  title: 'Language versions that do not link back',
  titleIfPassed: 'Language versions link back',
  severity: 'error',
  means: 'Other pages name this one as their alternate, and it does not name them back.',
  matters: 'Google ignores a pair unless both sides declare it.',
  fix: 'Give every language version the same full set of hreflang links.',
  needs: ['listed'],
  *find({ pages, redirects }): Generator<Fault> {
    const unanswered = new Map<string, Set<string>>();
    for (const page of pagesWith(pages, 'alternates')) {
      for (const { href } of page.listed ? alternatesOf(page) : []) {
        const other = href === page.url ? undefined : pages.byUrl(href);
        if (
          other?.listed &&
          !alternatesOf(other).some((back) => redirects.routeFrom(back.href).urls.includes(page.url))
        )
          unanswered.set(href, (unanswered.get(href) ?? new Set<string>()).add(page.url));
      }
    }
    for (const [url, namers] of unanswered) {
      const foundOn = [...namers].sort();
      yield { url, message: `It has no hreflang link back to ${some(foundOn)}.`, foundOn };
    }
  },
};
