import type { Alternate } from '../../core/entry.ts';
import { alternatesOf } from '../../core/outcome.ts';
import { pagesWith } from '../../store/facts.ts';
import { isKnownUnlisted, reasonAndDetail } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';

export const hreflangBroken: Rule = {
  name: 'hreflang-broken',
  title: 'Language versions that do not work',
  titleIfPassed: 'Language versions work',
  severity: 'error',
  means: 'A page names an alternate on this site that is not a listed page.',
  matters: 'That language version is not shown in search results.',
  fix: 'Point the link at the final, indexable URL, or remove it.',
  needs: ['listed'],
  *find({ pages, redirects }): Generator<Fault> {
    // Google names a home page that redirects by language as a use of x-default.
    const isSound = ({ hreflang, href }: Alternate): boolean =>
      hreflang.toLowerCase() === 'x-default' &&
      pages.byUrl(redirects.routeFrom(href).urls.at(-1) as string)?.listed === true;
    for (const page of pagesWith(pages, 'alternates')) {
      const hrefs = new Set(
        page.listed
          ? alternatesOf(page)
              .filter((link) => !isSound(link))
              .map(({ href }) => href)
          : [],
      );
      const broken = [...hrefs].map((href) => pages.byUrl(href)).filter(isKnownUnlisted);
      const message = broken
        .slice(0, 3)
        .map((other) => `Its alternate ${other.url} is left out (${reasonAndDetail(other)}).`)
        .join(' ');
      if (broken.length > 0) yield { url: page.url, message };
    }
  },
};
