import { isBroken, isKnownUnlisted, reasonAndDetail } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';

export const badListEntry: Rule = {
  name: 'bad-list-entry',
  title: 'Addresses in your list that do not work',
  titleIfPassed: 'The addresses in your list work',
  severity: 'error',
  means:
    'A URL of the list that was checked does not end on an indexable page, or is in a sitemap and redirects. Or a URL that was given as a starting point fails.',
  matters: 'Whoever comes by that address, from a search, an advert or a link, does not find the page.',
  fix: 'Restore the page or redirect its URL. In a sitemap, list the final, indexable URL.',
  needs: ['givenUrls'],
  isAboutOnePage: true,
  covers: ['redirect-chain'],
  *find({ given, audit, pages, redirects }): Generator<Fault> {
    const isList = audit?.list !== undefined;
    for (const [url, isInSitemap] of given?.urls ?? []) {
      const { urls, isLoop } = redirects.routeFrom(url);
      const end = pages.byUrl(urls.at(-1) as string);
      const hasMoved = redirects.hopsFrom(url) > 0;
      if (isLoop) yield { url, message: `Its redirects go round in a circle: ${urls.join(' → ')}` };
      else if (end && (isList ? isKnownUnlisted(end) : isBroken(end)))
        yield {
          url,
          message: `${hasMoved ? `It redirects to ${end.url}, which` : 'It'} cannot be indexed (${reasonAndDetail(end)}).`,
        };
      else if (isList && isInSitemap && hasMoved)
        yield { url, message: `It is in a sitemap, and redirects to ${urls.at(-1)}` };
    }
  },
};
