import { MINOR_KINDS, type MinorKind } from '../outcome.ts';
import { count } from '../text.ts';
import type { Advice, Suggester } from './advice.ts';

const NAMES: Readonly<Record<MinorKind, readonly [one: string, many?: string]>> = {
  paging: ['later page of a listing', 'later pages of listings'],
  attachment: ['attachment page'],
  variant: ['variant of a page in another order or view', 'variants of pages in another order or view'],
  'sign-in': ['sign-in page'],
};

function minorIn(counts: Partial<Record<MinorKind, number>>): { total: number; words: string } {
  const kinds = MINOR_KINDS.flatMap((kind) => (counts[kind] ? count(counts[kind], ...NAMES[kind]) : []));
  return {
    total: Object.values(counts).reduce((sum, n) => sum + n, 0),
    words: [kinds.slice(0, -1).join(', '), kinds.at(-1)].filter(Boolean).join(' and '),
  };
}

/** Suggests `--lean` where it would drop over a tenth of the pages. */
export const pagingAdvice: Advice = ({ crawled, listed }) => {
  const { total, words } = minorIn(crawled.pages.countMinor());
  if (total * 10 <= listed) return undefined;
  return {
    code: 'paging',
    message: `The sitemap has ${words}, which a CMS's own sitemap leaves out. Pass --lean to follow them without listing them.`,
    options: { lean: true },
  };
};

/** A site whose own sitemap lists most of those pages wants them. */
export const leanSuggester: Suggester = ({ crawled: { pages }, ownSitemap }) => {
  const { total, words } = minorIn(pages.countMinor());
  let wanted = 0;
  for (const { url, verdict } of pages.each({ reason: null })) if (verdict.minor && ownSitemap?.urls.has(url)) wanted++;
  return total > wanted * 2 ? { options: { lean: true }, reason: `leaves out ${words}` } : undefined;
};
