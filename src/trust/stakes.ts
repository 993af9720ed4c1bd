// How much of a sitemap a run may lose, or put in doubt, before it is refused.

import { SitemapsmithError } from '../core/errors.ts';
import type { Reason, Verdict } from '../core/model.ts';
import { count, grouped } from '../core/text.ts';
import { describeStatus } from '../core/verdict-text.ts';
import { comparePage } from '../history/compare.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import { lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import { pathOf } from '../url/normalise.ts';

/**
 * A loss of fewer URLs than this is always allowed, unless it is over half of a sitemap that has at least
 * `MIN_URLS_TO_HALVE`.
 */
const MIN_SHRINK_URLS = 10;
const MIN_URLS_TO_HALVE = 5;
/** Fewer pages in doubt than this never refuse a run. They only get their grace and a warning. */
const MIN_PAGES_IN_DOUBT = 50;
const LOSSES_NAMED = 5;

export interface Stakes {
  /** How many URLs the sitemap has now. */
  readonly before: number;
  /** How many fewer it would have. Negative when it grows. */
  readonly shrink: number;
  readonly newlyInDoubt: number;
}

function shrinkCounts({ before, shrink }: Stakes): boolean {
  return shrink >= MIN_SHRINK_URLS || (before >= MIN_URLS_TO_HALVE && shrink * 2 > before);
}

/**
 * Whether the shrink and the pages newly in doubt together exceed `--max-drop`. New pages offset lost ones, because
 * `shrink` is a net figure, but they do not offset pages in doubt.
 */
export function isTooMuchAtStake(stakes: Stakes, maxDropPercent: number): boolean {
  const { before, shrink, newlyInDoubt } = stakes;
  const atStake = (shrinkCounts(stakes) ? shrink : 0) + (newlyInDoubt >= MIN_PAGES_IN_DOUBT ? newlyInDoubt : 0);
  return atStake * 100 > before * maxDropPercent;
}

/** The pages whose loss `--force` has accepted do not count as a shrink, nor do those that leave only with an upgrade. */
export function stakesOf(pages: Pages, listed: number, previous: PreviousRun): Stakes {
  let [accepted, newlyInDoubt] = [previous.mayHaveOlderDefaults ? pages.countLeftByNewDefaults() : 0, 0];
  for (const { before } of lostPairs(pages, previous.pages)) if (before.isAccepted) accepted++;
  for (const { verdict } of pages.failed()) if (comparePage(undefined, verdict).isNewlyInDoubt) newlyInDoubt++;
  return { before: previous.listed, shrink: previous.listed - listed - accepted, newlyInDoubt };
}

export interface Loss {
  readonly url: string;
  /** Undefined for a page that the crawl did not meet. */
  readonly verdict: Verdict | undefined;
}

/** Each ends the sentence "19 under /de/ …". */
const CAUSES: Partial<Record<Reason, string>> = {
  unlinked: 'lost their links',
  noindex: 'are noindex',
  robots: 'are barred by robots.txt',
  redirect: 'redirect',
  canonical: 'name another page as canonical',
  'soft-404': 'say that they were not found',
  duplicate: 'are the same as another page',
};

function causeOf(verdict: Verdict = { reason: 'unlinked' }): string {
  const { reason, failure, isReplaced, target } = verdict;
  if (isReplaced) return target ? `redirect to ${pathOf(target).split('?', 1)[0]}` : 'give one and the same page';
  if (failure) return failure.status ? `answer ${describeStatus(failure.status)}` : 'give no answer';
  return CAUSES[reason as Reason] ?? `are left out as ${reason}`;
}

/** Such as "19 under /de/ lost their links", for the largest groups by section and cause. */
export async function describeLosses(losses: AsyncIterable<Loss> | Iterable<Loss>): Promise<string> {
  const groups = new Map<string, { cause: string; folder: string; size: number }>();
  for await (const { url, verdict } of losses) {
    const [cause, path] = [causeOf(verdict), pathOf(url).split('?', 1)[0] as string];
    const key = `${/^\/[^/]+\//.exec(path)?.[0]} ${cause}`;
    const group = groups.get(key) ?? { cause, folder: path.replace(/[^/]*$/, ''), size: 0 };
    while (!path.startsWith(group.folder)) group.folder = group.folder.replace(/[^/]*\/$/, '');
    group.size++;
    groups.set(key, group);
  }
  const all = [...groups.values()].sort((a, b) => b.size - a.size);
  const named = all
    .slice(0, LOSSES_NAMED)
    .map(({ size, folder, cause }) => `${grouped(size)} under ${folder} ${cause}`);
  const others = new Map<string, number>();
  for (const { cause, size } of all.slice(LOSSES_NAMED)) others.set(cause, (others.get(cause) ?? 0) + size);
  return [...named, ...Array.from(others, ([cause, size]) => `${grouped(size)} elsewhere ${cause}`)].join(', ');
}

/** `losses` is from `describeLosses`, or empty. */
export function refusalOf(
  { before, shrink, newlyInDoubt }: Stakes,
  losses: string,
  maxDropPercent: number,
  next: string,
): SitemapsmithError {
  const facts = [
    shrinkCounts({ before, shrink, newlyInDoubt }) &&
      `would shrink from ${grouped(before)} to ${count(before - shrink, 'URL')}`,
    newlyInDoubt >= MIN_PAGES_IN_DOUBT && `has ${grouped(newlyInDoubt)} of its ${count(before, 'URL')} newly in doubt`,
  ];
  return new SitemapsmithError(
    'too-few-pages',
    `The sitemap ${facts.filter(Boolean).join(' and ')}, which is more than --max-drop (${maxDropPercent}%), so it was left as it was. ${losses && `Of its pages, ${losses}. `}${next}`,
  );
}
