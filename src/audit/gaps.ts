import { count, grouped } from '../core/text.ts';
import type { WarningCode } from '../core/warnings.ts';
import { type Audited, wasRequested } from './audited.ts';
import { isTurnedAway } from './inputs/answers.ts';
import { MAX_ADDRESSES_OF_A_RULE } from './mentions.ts';

/** The warnings that mean that something was not seen. A report is read without the terminal that showed them. */
const WARNINGS_OF_GAPS: readonly WarningCode[] = [
  'dead-end',
  'load-more',
  'page-cut',
  'render-incomplete',
  'unlinked-files',
  'seeds-skipped',
  'sitemap-not-read',
  'redirects-skipped',
  'compare-incomplete',
];

/** What the audit did not see, in sentences. */
export function gapsOf({
  pages,
  redirects,
  redirectMap = [],
  production,
  resources,
  external,
  warnings,
  audit,
  given,
  mentions,
}: Audited): string[] {
  const { listed, leftOut } = pages.counts();
  const { noindex = 0 } = leftOut;
  const cuts = (['max-pages', 'max-depth'] as const).flatMap((limit) => {
    const n = leftOut[limit];
    return n ? `The crawl was cut short by --${limit}, with ${count(n, 'known URL')} not requested.` : [];
  });
  let turnedAway = 0;
  for (const { verdict } of pages.failed()) if (isTurnedAway(verdict.failure)) turnedAway++;
  const unchecked = (noun: string, reasons: ReadonlyMap<string, number> = new Map()): string[] =>
    [...reasons].map(([why, n]) => `${count(n, noun)} could not be checked: ${why}.`);
  let unasked = 0;
  for (const { here, to } of redirectMap) {
    const { urls } = redirects.routeFrom(here);
    const end = pages.byUrl(urls.at(-1) as string);
    if (end ? !wasRequested(end) : urls.includes(to)) unasked++;
  }
  const unfollowed = [...((audit?.list !== undefined && given?.urls.keys()) || [])].filter((url) => {
    const end = pages.byUrl(redirects.routeFrom(url).urls.at(-1) as string);
    return pages.byUrl(url) && (!end || end.reason === 'out-of-scope' || end.reason === 'excluded');
  }).length;
  return [
    ...cuts,
    ...(noindex > listed && listed > 0
      ? [
          `${grouped(noindex)} of ${count(noindex + listed, 'page')} are marked noindex, and most rules look only at the others.`,
        ]
      : []),
    ...(unfollowed > 0
      ? [
          `${count(unfollowed, 'URL')} of the list could not be followed to the end, which is excluded, out of scope or on another site.`,
        ]
      : []),
    ...(production?.isPartial ? ['The crawl of production was cut short, so not all its pages were looked for.'] : []),
    ...(turnedAway > 0 ? unchecked('URL', new Map([['a bot challenge or a rate limit answered', turnedAway]])) : []),
    ...(unasked > 0
      ? [
          `${count(unasked, 'redirect')} of the map could not be followed to the end: a URL on the way is barred, excluded or on another site.`,
        ]
      : []),
    ...(mentions.unlisted > 0
      ? [
          `A rule names at most ${grouped(MAX_ADDRESSES_OF_A_RULE)} addresses, so ${count(mentions.unlisted, 'more fault')} are only counted.`,
        ]
      : []),
    ...(mentions.unreadFragments > 0
      ? unchecked('link', new Map([['a page names more fragments than are read', mentions.unreadFragments]]))
      : []),
    ...unchecked('resource', resources?.unchecked()),
    ...unchecked('external link', external?.unchecked()),
    ...warnings.filter(({ code }) => WARNINGS_OF_GAPS.includes(code)).map(({ message }) => message),
  ];
}
