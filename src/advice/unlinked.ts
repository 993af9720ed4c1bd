import { count, some } from '../text.ts';
import type { Advice } from './advice.ts';

export const unlinkedAdvice: Advice = ({ crawled, leftOut: { unlinked: total } }) => {
  if (!total) return undefined;
  const urls: string[] = [];
  for (const { url } of crawled.pages.each({ reason: 'unlinked' })) if (urls.push(url) === 3) break;
  return {
    code: 'unlinked',
    message: `No link leads any more to ${count(total, 'page')} that the sitemap listed and the site still serves: ${some(urls, 3, total)}. Add a link, or pass --keep-unlinked.`,
  };
};
