import { canonicalsOf } from '../../core/outcome.ts';
import { isSameSiteMove } from '../../url/site.ts';
import { isKnownUnlisted, reasonAndDetail } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';

/** Another site cannot be checked, but this site's other name is never the listed one. */
export function isOtherName(url: string, canonical: string): boolean {
  return isSameSiteMove(url, canonical) || isSameSiteMove(canonical, url);
}

export const canonicalBroken: Rule = {
  name: 'canonical-broken',
  title: 'Preferred addresses that do not work',
  titleIfPassed: 'Preferred addresses work',
  severity: 'error',
  means:
    "A page's canonical is not a listed page: it fails, redirects, is barred, is noindex, or has another canonical itself.",
  matters: 'Engines then choose for themselves, and may index neither page.',
  fix: 'Point the canonical at the final, indexable URL.',
  needs: ['listed'],
  *find({ pages, site, redirects, linksTo }): Generator<Fault> {
    for (const page of pages.each({ reason: 'canonical' })) {
      const canonical = page.verdict.target as string;
      const target = pages.byUrl(canonical);
      const fate = isKnownUnlisted(target)
        ? `is left out (${reasonAndDetail(target)})`
        : isOtherName(page.url, canonical) && `is not on ${site.origin}`;
      if (fate) yield { url: page.url, message: `Its canonical ${canonical} ${fate}.`, foundOn: linksTo(page) };
    }
    // A crawl lists a page whose canonical redirects back to it, but the tag is still wrong.
    for (const { url } of pages.each({ reason: null })) {
      const outcome = redirects.isTarget(url) ? pages.byUrl(url)?.outcome : undefined;
      const [canonical] = outcome ? canonicalsOf(outcome) : [];
      if (canonical && redirects.hopsFrom(canonical) > 0 && redirects.routeFrom(canonical).urls.at(-1) === url)
        yield { url, message: `Its canonical ${canonical} redirects back to it.` };
    }
  },
};
