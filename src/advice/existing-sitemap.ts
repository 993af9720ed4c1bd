import { sitemapsInRobots } from '../result/crawled.ts';
import type { Advice } from './advice.ts';

export const existingSitemapAdvice: Advice = ({ crawled, settings, written = [] }) => {
  const other = sitemapsInRobots(crawled).find((url) => !written.includes(url));
  if (!other || settings.seeds.length > 0) return undefined;
  return {
    code: 'existing-sitemap',
    message: `robots.txt names another sitemap. To start from its URLs too, pass --seeds ${other}`,
  };
};
