import { count } from '../text.ts';
import type { Advice } from './advice.ts';

/** Suggests `--lean` where it would drop over a tenth of the pages. */
export const pagingAdvice: Advice = ({ crawled, listed }) => {
  const { paging = 0, attachment = 0 } = crawled.pages.countMinor();
  if ((paging + attachment) * 10 <= listed) return undefined;
  const kinds = [
    paging > 0 && count(paging, 'later page of a listing', 'later pages of listings'),
    attachment > 0 && count(attachment, 'attachment page'),
  ];
  return {
    code: 'paging',
    message: `The sitemap has ${kinds.filter(Boolean).join(' and ')}, which a CMS's own sitemap leaves out. Pass --lean to follow them without listing them.`,
  };
};
