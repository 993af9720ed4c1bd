// Every piece of advice, in the order in which it is given.

import type { Warn } from '../warnings.ts';
import type { Advice, Situation } from './advice.ts';
import { basePathAdvice } from './base-path.ts';
import { botChallengeAdvice } from './bot-challenge.ts';
import { deadEndAdvice } from './dead-end.ts';
import { existingSitemapAdvice } from './existing-sitemap.ts';
import { fallbackPageAdvice } from './fallback-page.ts';
import { graceAdvice } from './grace.ts';
import { homeUnlistedAdvice } from './home-unlisted.ts';
import { incompleteAdvice } from './incomplete.ts';
import { scriptedLinksAdvice } from './needs-javascript.ts';
import { pagesReplacedAdvice } from './pages-replaced.ts';
import { pagingAdvice } from './paging.ts';
import { selectorUnmatchedAdvice } from './selector-unmatched.ts';
import { unlinkedAdvice } from './unlinked.ts';
import { unlinkedFilesAdvice } from './unlinked-files.ts';
import { unreachableAdvice } from './unreachable.ts';
import { wastedRequestsAdvice } from './wasted-requests.ts';
import { webSocketAdvice } from './web-socket.ts';

/** Pages that the crawl may have missed or misread. Every command that crawls gives these. */
export const ABOUT_GAPS: readonly Advice[] = [
  basePathAdvice,
  scriptedLinksAdvice,
  webSocketAdvice,
  deadEndAdvice,
  homeUnlistedAdvice,
  fallbackPageAdvice,
  unlinkedAdvice,
  incompleteAdvice,
  botChallengeAdvice,
  unreachableAdvice,
  graceAdvice,
  pagesReplacedAdvice,
  unlinkedFilesAdvice,
  selectorUnmatchedAdvice,
];

/** Options that would give a better sitemap, or a quicker crawl. These need the sitemap's files to be made. */
export const ABOUT_THE_SITEMAP: readonly Advice[] = [pagingAdvice, wastedRequestsAdvice, existingSitemapAdvice];

export function advise(pieces: readonly Advice[], situation: Situation, warn: Warn): void {
  for (const advice of pieces) {
    const warning = advice(situation);
    if (!warning) continue;
    const { code, message, ...more } = warning;
    warn(code, message, more);
  }
}
