// Explanations for a reader who knows neither the command nor the trade's terms.

import type { SitemapStanding } from '../../audit/report.ts';
import { REASONS, type Reason } from '../../core/model.ts';
import type { PageView } from './audit.ts';

/** The reasons that come from the audit's own settings, and say nothing about the site. Each completes "It …". */
const BY_SETTINGS: Partial<Record<Reason, string>> = {
  'out-of-scope': 'is outside the part of the site that was crawled',
  excluded: 'was set aside for this crawl, or is an action link such as log out',
  'max-depth': 'is more links from the start than this crawl went',
  'max-pages': 'came after the crawl had reached its limit on pages',
  'not-included': 'is not among the pages that this crawl was asked for',
  'too-large': 'is larger than this crawl reads',
  filtered: "was dropped by the crawl's own filter",
};

const TERMS: readonly (readonly [pattern: RegExp, meaning: string])[] = [
  [
    /canonical/i,
    'A canonical is a tag in a page that tells search engines which address to show for it: its preferred address.',
  ],
  [/hreflang|alternate/i, 'An alternate, or hreflang link, is a tag that names the same page in another language.'],
  [/noindex/i, 'Noindex is a mark that asks search engines to keep a page out of their results.'],
  [/robots\.txt/i, 'robots.txt is the file in which a site tells search engines what they may not read.'],
];

/** What is said of a page that was not found in the sitemap, where that may be for want of a sitemap. */
const WITHOUT_SITEMAP: Partial<Record<SitemapStanding, string>> = {
  missing: 'No. The site has no sitemap.',
  unread: "Not known. The site's sitemap was not read.",
  'partly-read': "Not known. It is not in the part of the site's sitemap that could be read.",
};

/** Completes "It …". */
export function reasonInWords(reason: Reason): string {
  return BY_SETTINGS[reason] ?? REASONS[reason];
}

/** A sentence for each term that the texts use. */
export function termsIn(...texts: string[]): string {
  return TERMS.flatMap(([pattern, meaning]) => (texts.some((text) => pattern.test(text)) ? meaning : [])).join(' ');
}

/** Answers "Is it in the sitemap?". */
export function sitemapAnswer({ isInSitemap, reason }: PageView, sitemap: SitemapStanding): string {
  if (sitemap === 'written')
    return reason === null ? 'Yes. This crawl lists it.' : `No, because it ${reasonInWords(reason)}.`;
  const isJudged = reason !== null && !(reason in BY_SETTINGS) && reason !== 'nofollow';
  if (isInSitemap)
    return `Yes. The site's sitemap lists it${isJudged ? `, although it ${reasonInWords(reason)}` : ''}.`;
  if (WITHOUT_SITEMAP[sitemap]) return WITHOUT_SITEMAP[sitemap];
  if (reason === null) return "No. It can be indexed, but the site's sitemap lacks it.";
  return isJudged
    ? `No, and a new sitemap would leave it out too, because it ${reasonInWords(reason)}.`
    : 'No. This audit did not check whether it belongs there.';
}
