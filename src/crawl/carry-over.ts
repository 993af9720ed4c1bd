// Makes a run's plan of requests, and afterwards checks that it was right to carry over the URLs that it did not request.

import { append } from '../core/append.ts';
import { comparePage } from '../history/compare.ts';
import { tallyChanges } from '../history/dates.ts';
import { idleGroupsOf, planIdleGroups } from '../history/idle-groups.ts';
import { areBuildDates, countBuildDates } from '../history/mass-changes.ts';
import { CHOICE } from '../history/request-plan.ts';
import { planSample, sampleOf } from '../history/revisit.ts';
import { lostPairs } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import { historyOf, movedVerdictsOf, waitsOf } from '../store/revisits.ts';
import type { Run } from '../store/state.ts';
import { needsEveryPage } from '../trust/sample.ts';
import { stakesOf } from '../trust/stakes.ts';
import { visitNow } from './answers.ts';
import type { CrawlContext } from './context.ts';
import { plainerUrlsOf } from './judge/variants.ts';
import { targetsIn } from './result.ts';

/** Call it once the start page and the site's own sitemap have been read. */
export function planRequests(context: CrawlContext): void {
  const { requests, previous, settings, siteSitemap, entrance, urls } = context;
  const before = previous.pages;
  if (!before || !context.canReuse || context.run.asksForAll) return;
  requests.percent = settings.revisit ?? 100;
  // A file in a folder costs no request, and a report of findings must be about the site as it is now.
  if (!context.folder && settings.report.length === 0)
    requests.idleGroups = idleGroupsOf({ pages: before, urls, targetsOf: targetsIn(previous.visitOf, context) });
  if (requests.idleGroups.length > 0) planIdleGroups(requests, waitsOf(before));
  for (const id of requests.idleGroups.flat()) if (siteSitemap.names(id)) requests.insistOn(id);
  if (requests.isSample) planSample(requests, historyOf(before), redatedIds(context));
  for (const url of entrance) requests.insistOn(urls.idOf(url));
}

/** The pages whose date in the site's sitemap has moved since they were last requested, unless a build moved most dates. */
export function redatedIds({ siteSitemap, previous }: CrawlContext): number[] {
  if (!previous.sitemaps) return [];
  const { dated, moved } = siteSitemap.entries.compareDates(previous.sitemaps.entries);
  return areBuildDates(moved.length, dated) ? [] : moved;
}

/**
 * After settling. Requests the URLs that were carried over and that this run's answers give a reason to look at. Resolves
 * to true if there were any, and the site must then be walked again.
 */
export async function askForOutdatedUrls(context: CrawlContext): Promise<boolean> {
  const { requests, frontier, pages, previous, urls } = context;
  const before = previous.pages;
  // A URL that the walk did not take, as when robots.txt now bars it, must not be requested here either.
  const carriedOf = (ids: readonly number[]): number[] =>
    [...new Set(ids)].filter((id) => requests.carries(id) && frontier.wasTaken(id));
  const idle = carriedOf(requests.idsWith(CHOICE.idle));
  if (!before || (idle.length === 0 && !requests.isSample)) return false;

  const idleByReferrer = new Map<number, number[]>();
  for (const id of idle) append(idleByReferrer, before.referrerOf(id) ?? 0, id);
  const foundOnEditedPages = (referrers: Iterable<number>): number[] =>
    [...referrers].flatMap((id) => (idleByReferrer.has(id) && hasNewText(id, context) && idleByReferrer.get(id)) || []);

  // Single URLs come first, because their old answers may be all that makes a whole group look useful.
  let ids = carriedOf(behindNewVerdicts(before, context).concat(foundOnEditedPages(idleByReferrer.keys())));
  if (ids.length === 0 && idle.length > 0) ids = carriedOf(noLongerIdle(idle, context));
  if (ids.length === 0) return false;

  pages.clear();
  for (; ids.length > 0; ids = carriedOf(foundOnEditedPages(ids))) {
    const queue = ids.map((id) => ({ id, url: urls.urlOf(id) }));
    await visitNow(context, queue);
  }
  return true;
}

/**
 * The URLs whose verdict has changed, and those that they were compared with. An old answer must decide nothing new: if a
 * page is edited, the old answer of its duplicate would be listed, and if a page now names another as its canonical, the
 * old answer of that one could leave both out.
 */
function behindNewVerdicts(before: Pages, { pages, urls }: CrawlContext): number[] {
  return movedVerdictsOf(pages, before).flatMap(({ id, isListed, targets }) => [
    id,
    ...targets.concat(isListed ? plainerUrlsOf(urls.urlOf(id)) : []).map((url) => urls.find(url)),
  ]);
}

/** Of the `idle` URLs, those whose whole group is worth requesting after all. */
function noLongerIdle(idle: number[], context: CrawlContext): number[] {
  const { requests, pages, previous, visits, urls } = context;
  // The link to a page that seems to have none left may have moved to any of them.
  for (const { reason } of lostPairs(pages, previous.pages))
    if (reason === undefined || reason === 'unlinked') return idle;

  const run = { pages, urls, targetsOf: targetsIn((id) => visits.get(id), context) };
  const idleNow = new Set(idleGroupsOf(run).flat());
  const isNewPage = (id: number): boolean => pages.isListed(id) && !previous.wasListed(id);
  const leadsToNewPage = (id: number): boolean => !requests.carries(id) && run.targetsOf(id).some(isNewPage);
  const leadingOn = requests.idleGroups.filter((group) => group.some(leadsToNewPage));
  return idle.filter((id) => !idleNow.has(id)).concat(leadingOn.flat());
}

function hasNewText(id: number, { previous, visits }: CrawlContext): boolean {
  const [before, after] = [previous.visitOf(id), visits.get(id)].map((visit) => ({
    reason: null,
    fingerprint: visit?.outcome.content?.fingerprint ?? null,
  }));
  return comparePage(before, after).hasNewContent;
}

/**
 * After settling. Whether the `--revisit` sample shows so many lost, doubtful or changed pages that the run must request
 * all the others too.
 */
export function sampleLooksWrong({ requests, pages, previous, maxDrop = 100, isForced }: CrawlContext): boolean {
  if (!requests.isSample) return false;
  // If most sampled pages have a new own date, the pages that were carried over probably have one too. `--force` should
  // write all of those dates, so every page must be requested.
  if (isForced && countBuildDates(tallyChanges(pages, previous)) > 0) return true;
  return needsEveryPage(sampleOf(requests, pages, previous), stakesOf(pages, pages.counts().listed, previous), maxDrop);
}

/** Makes the next walk, or a run that resumes this one, request the pages that were carried over. */
export function giveUpSample({ requests, state, pages, call }: CrawlContext): void {
  call.notice('The sample of --revisit shows many pages lost, in doubt or changed, so this run asks for all.');
  requests.askForAll();
  pages.clear();
  state.set('attempt', { ...(state.get('attempt') as Run), asksForAll: true });
}
