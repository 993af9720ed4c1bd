import { count, grouped } from '../text.ts';
import type { Advice, Suggester } from './advice.ts';

export const existingSitemapAdvice: Advice = ({ crawled: { site }, otherSitemaps = [] }) => {
  const seeds = otherSitemaps.map((url) => site.toCrawled(url));
  if (seeds.length === 0) return undefined;
  return {
    code: 'existing-sitemap',
    message: `The site has another sitemap, which this job did not write. To start from its URLs and take its dates, pass --seeds ${seeds.slice(0, 3).join(' --seeds ')}`,
    options: { seeds },
  };
};

/** A folder's own sitemap gives its dates by itself, and `allFiles` finds its pages. */
export const seedsSuggester: Suggester = ({ crawled: { site, pages, folder }, settings, ownSitemap, isSample }) => {
  if (!ownSitemap || folder) return undefined;
  const seeds = [...new Set([...settings.seeds, ...ownSitemap.addresses.map((url) => site.toCrawled(url))])];
  const unlinked = [...ownSitemap.urls].filter((url) => !pages.byUrl(url)).length;
  const gains = [
    !isSample && unlinked > 0 && `${count(unlinked, 'URL')} that no link leads to`,
    ownSitemap.dates > 0 && count(ownSitemap.dates, 'date'),
  ];
  const reason = `the site's own sitemap, of ${grouped(ownSitemap.urls.size)} URLs, gives ${gains.filter(Boolean).join(' and ') || 'a way to pages that lose their links'}`;
  return seeds.length > settings.seeds.length ? { options: { seeds }, reason } : undefined;
};
