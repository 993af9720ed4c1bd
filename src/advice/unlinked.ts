import { count, some } from '../text.ts';
import type { Advice } from './advice.ts';

/** Speaks only in the run in which a page loses its links, although later runs ask for it too. */
export const unlinkedAdvice: Advice = ({ crawled, previous }) => {
  const urls: string[] = [];
  for (const { id, url } of crawled.pages.each({ reason: 'unlinked' })) if (previous.wasListed(id)) urls.push(url);
  if (urls.length === 0) return undefined;
  return {
    code: 'unlinked',
    message: `No link leads any more to ${count(urls.length, 'page')} that the sitemap listed and the site still serves: ${some(urls)}. Add a link, or pass --keep-unlinked.`,
    options: { keepUnlinked: true },
  };
};
