import { SITEMAP_EXTRAS } from '../output/replacing.ts';
import { count } from '../text.ts';
import type { Suggester } from './advice.ts';

export const EXTENSION_SUGGESTERS: readonly Suggester[] = SITEMAP_EXTRAS.filter(
  ({ option }) => option !== 'priority',
).map(({ what, option }) => ({ ownSitemap, settings }) => {
  const urls = ownSitemap?.extras.get(option);
  const reason = `the site's own sitemap has ${what} for ${count(urls ?? 0, 'URL')}`;
  return urls && settings.engine !== 'baidu' ? { options: { [option]: true }, reason } : undefined;
});
