import type { Fault, Rule } from '../rule.ts';

export const notInSitemap: Rule = {
  name: 'not-in-sitemap',
  title: 'Pages that the sitemap lacks',
  titleIfPassed: 'The sitemap has every page',
  severity: 'warning',
  means:
    "An indexable page is not in the site's own sitemap. Minor pages, such as the later pages of a listing, do not count.",
  matters: 'Engines learn of it and of its changes only through links.',
  fix: 'Write the sitemap again, or mark the page noindex if it should not be found.',
  needs: ['sitemap'],
  *find({ sitemap, pages }): Generator<Fault> {
    if (!sitemap?.isWhole) return;
    for (const { url, foundOn, verdict } of pages.each({ reason: null })) {
      if (!sitemap.urls.has(url) && !verdict.minor)
        yield {
          url,
          message: 'It can be indexed, and the sitemap does not list it.',
          foundOn: foundOn ? [foundOn] : [],
        };
    }
  },
};
