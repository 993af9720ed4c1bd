import type { Fault, Rule } from '../rule.ts';

export const sitemapMissing: Rule = {
  name: 'sitemap-missing',
  title: 'No sitemap',
  titleIfPassed: 'The site has a sitemap',
  severity: 'warning',
  means:
    "There is no sitemap where robots.txt says, or, if it names none, at the home page's link of rel=sitemap or under a usual name in the site's root.",
  matters: 'Engines find new and changed pages later.',
  fix: 'Write one with "sitemapsmith crawl", and name it in robots.txt.',
  needs: ['audit'],
  *find({ sitemap }): Generator<Fault> {
    for (const url of sitemap?.missing ?? []) yield { url, message: 'There is no sitemap here.' };
  },
};
