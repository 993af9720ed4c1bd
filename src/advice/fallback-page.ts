import type { Advice } from './advice.ts';

/** For a site that answers unknown URLs with what may be one of its real pages, other than the home page. */
export const fallbackPageAdvice: Advice = ({ crawled, leftOut }) => {
  if (!leftOut['soft-404']) return undefined;
  const [page] = crawled.pages.each({ reason: 'soft-404', outcomes: true });
  const isHome = page?.outcome?.content?.fingerprint === crawled.startPage().page.outcome?.content?.fingerprint;
  if (!page || isHome || crawled.links.targetsOf(page.id).length === 0) return undefined;
  return {
    code: 'fallback-page',
    message: `${page.url} is not listed, since the site serves the same page for any made-up URL. It may be a real page, so its links were followed. Have the site answer 404 for unknown URLs.`,
  };
};
