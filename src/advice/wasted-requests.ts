// Suggests `--exclude` patterns for a crawl that spends its requests on URLs that are not listed.

import type { Reason } from '../model.ts';
import { MINOR_KINDS } from '../outcome.ts';
import { grouped } from '../text.ts';
import { noisePattern, normalise } from '../url/normalise.ts';
import { excludeFlag } from '../verdict-text.ts';
import type { Advice, Situation, Suggester } from './advice.ts';
import { provenPatterns } from './exclusions.ts';

const MIN_REQUESTS = 100;
/** A pattern must save at least this share of the requests, and this many. */
const MIN_SAVING = { share: 0.02, requests: 3 };

/** Under a limit, the requests that are saved would go to other pages. */
function canBeProven({ settings, target, leftOut }: Situation): boolean {
  return leftOut['max-pages'] === undefined && settings.maxDepth === undefined && !target.folder;
}

function isMostlyWasted({ crawled: { links }, listed }: Situation): boolean {
  return links.visits >= MIN_REQUESTS && listed * 2 < links.visits;
}

export const wastedRequestsAdvice: Advice = (situation) => {
  const { crawled, settings } = situation;
  const { visits, wasVisited } = crawled.links;
  if (!isMostlyWasted(situation) || !canBeProven(situation)) return undefined;
  const wasted = new Set(crawled.pages.unlistedIds().filter(wasVisited));
  const { exclude, saved } = provenPatterns(situation, wasted, visits * MIN_SAVING.share);
  if (exclude.length === 0) return undefined;
  return {
    code: 'wasted-requests',
    message: `${grouped(wasted.size)} of ${grouped(visits)} requests gave no listed page. This crawl would have listed the same pages with ${grouped(saved)} fewer: ${exclude.map(excludeFlag).join(' ')}`,
    exclude,
    options: { exclude: [...settings.exclude, ...exclude] },
  };
};

/**
 * A config outlives today's site, so this is stricter than the warning. A URL that fails today is never excluded, and nor is one
 * that is noindex or a redirect, unless it has a query or such URLs are most of the crawl. Seeds do not stand in for links.
 */
export const excludeSuggester: Suggester = (trial) => {
  const { crawled, settings } = trial;
  const { visits, wasVisited, startingPoints } = crawled.links;
  if (!canBeProven(trial)) return undefined;
  const noise = noisePattern(settings.stripParam);
  const minor: readonly (Reason | null)[] = MINOR_KINDS;
  const [wasted, spared]: [Set<number>, number[]] = [new Set(), []];
  for (const { id, url, listed, reason } of crawled.pages.each()) {
    const isStripped = normalise(new URL(url), noise) !== url;
    if (listed || isStripped || !wasVisited(id)) continue;
    if (reason !== 'unreachable' && (minor.includes(reason) || url.includes('?') || isMostlyWasted(trial)))
      wasted.add(id);
    else spared.push(id);
  }
  const linked = new Set(startingPoints.slice(0, 1));
  for (const id of linked) for (const target of crawled.links.targetsOf(id)) linked.add(target);
  const least = Math.max(MIN_SAVING.requests, visits * MIN_SAVING.share);
  const { exclude, saved } = provenPatterns(trial, wasted, least, {
    spared,
    startingPoints: startingPoints.filter((id, i) => i === 0 || !linked.has(id)),
  });
  const reason = `saves ${grouped(saved)} of ${grouped(visits)} requests, and every listed page is still reached by links`;
  return exclude.length > 0 ? { options: { exclude: [...settings.exclude, ...exclude] }, reason } : undefined;
};
