import { isKnownUnlisted, reasonAndDetail } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';

export const sitemapListsUnindexable: Rule = {
  name: 'sitemap-lists-unindexable',
  title: 'Sitemap entries that cannot be indexed',
  titleIfPassed: "The sitemap's entries can be indexed",
  severity: 'error',
  means: "The site's own sitemap lists a URL that cannot be indexed.",
  matters: 'Engines trust a sitemap less when it contradicts the pages.',
  fix: 'Take the URL out of the sitemap, or make the page indexable.',
  needs: ['audit', 'sitemapUrls', 'listed'],
  covers: ['bad-list-entry'],
  *find({ sitemap, pages, linksTo }): Generator<Fault> {
    for (const url of sitemap?.urls.each() ?? []) {
      const page = pages.byUrl(url);
      if (!isKnownUnlisted(page)) continue;
      yield {
        url,
        message: `It is in the sitemap, but is left out (${reasonAndDetail(page)}).`,
        foundOn: linksTo(page),
      };
    }
  },
};
