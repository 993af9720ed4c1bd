import { type Fact, unlessEmpty } from '../fact.ts';
import { query } from '../query.ts';

const SITEMAP_LINK = query('link[rel~=sitemap i][href]');
const MAX_SITEMAPS = 5;

export const sitemapLinks: Fact<readonly string[]> = {
  name: 'sitemap-links',
  queries: [SITEMAP_LINK],
  read: ({ select, resolve }) =>
    unlessEmpty(
      select(SITEMAP_LINK)
        .slice(0, MAX_SITEMAPS)
        .flatMap(({ attribs }) => resolve(attribs.href as string) ?? []),
    ),
};
