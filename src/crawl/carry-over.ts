// Makes a run's plan of requests, and afterwards checks that it was right to carry over the URLs that it did not request.

import { append } from '../core/append.ts';
import { eachAtOnce } from '../core/each-at-once.ts';
import { comparePage } from '../history/compare.ts';
import { tallyChanges } from '../history/dates.ts';
import { idleGroupsOf, planIdleGroups } from '../history/idle-groups.ts';
import { areBuildDates, countBuildDates } from '../history/mass-changes.ts';
import { CHOICE } from '../history/request-plan.ts';
import { planSample, sampleOf } from '../history/revisit.ts';
import type { Pages } from '../store/pages.ts';
import { historyOf, movedVerdictsOf, waitsOf } from '../store/revisits.ts';
import type { Run } from '../store/state.ts';
import type { StoredVisit } from '../store/visits.ts';
import { needsEveryPage } from '../trust/sample.ts';
import { stakesOf } from '../trust/stakes.ts';
import { visitOnce } from './answers.ts';
import type { CrawlContext } from './context.ts';

const AT_ONCE = 200;

/** Call it once the start page and the site's own sitemap have been read. */
export function planRequests(context: CrawlContext): void {
  const { requests, previous, settings, siteSitemap, entrance, urls } = context;
  const before = previous.pages;
  if (!before || !context.canReuse || context.run.asksForAll) return;
  requests.percent = settings.revisit ?? 100;
  // A file in a folder costs no request, and a report of findings must be about the site as it is now.
  const groups = context.folder || settings.report.length > 0 ? [] : idleGroupsIn(before, previous.visitOf, context);
  if (groups.length > 0) planIdleGroups(requests, groups, waitsOf(before));
  for (const id of groups.flat()) if (siteSitemap.names(id)) requests.insistOn(id);
  if (requests.isSample) planSample(requests, historyOf(before), redatedIds(context));
  for (const url of entrance) requests.insistOn(urls.idOf(url));
}

/** The pages whose date in the site's sitemap has moved since they were last requested, unless a build moved most dates. */
export function redatedIds({ siteSitemap, previous }: CrawlContext): number[] {
  if (!previous.sitemaps) return [];
  const { dated, moved } = siteSitemap.entries.compareDates(previous.sitemaps.entries);
  return areBuildDates(moved.length, dated) ? [] : moved;
}

function idleGroupsIn(
  pages: Pages,
  visitOf: (id: number) => StoredVisit | undefined,
  { urls, judge }: CrawlContext,
): number[][] {
  const targetsOf = (id: number): number[] => {
    const visit = visitOf(id);
    return visit ? judge.targetsOf(urls.urlOf(id), visit) : [];
  };
  return idleGroupsOf({ pages, urls, targetsOf });
}

/**
 * After settling. Requests the idle URLs that this run's answers give a reason to look at. Resolves to true if there were
 * any, and the site must then be walked again.
 */
export async function wakeIdleUrls(context: CrawlContext): Promise<boolean> {
  const { requests, pages, previous, visits, urls } = context;
  const before = previous.pages;
  const idle = requests.idsWith(CHOICE.idle).filter((id) => context.frontier.wasTaken(id));
  if (!before || idle.length === 0) return false;

  const idleByReferrer = new Map<number, number[]>();
  for (const id of idle) append(idleByReferrer, before.referrerOf(id) ?? 0, id);
  const foundOnEditedPages = (referrers: Iterable<number>): number[] =>
    [...referrers].flatMap((id) => (idleByReferrer.has(id) && hasNewText(id, context) && idleByReferrer.get(id)) || []);
  const stillIdle = (ids: readonly number[]): number[] =>
    [...new Set(ids)].filter((id) => requests.choiceFor(id) === CHOICE.idle);

  // An old answer must decide nothing new. If a page is edited, the old answer of its duplicate would be listed. And if a
  // page now names an idle URL as its canonical, the old answer of that URL would leave both out.
  const inNewVerdicts = movedVerdictsOf(pages, before).flatMap(({ id, target }) => [id, urls.find(target ?? '')]);
  let ids = stillIdle(inNewVerdicts.concat(foundOnEditedPages(idleByReferrer.keys())));
  if (ids.length === 0) {
    const idleNow = new Set(idleGroupsIn(pages, (id) => visits.get(id), context).flat());
    ids = idle.filter((id) => !idleNow.has(id));
  }
  if (ids.length === 0) return false;

  pages.clear();
  for (; ids.length > 0; ids = stillIdle(foundOnEditedPages(ids))) {
    for (const id of ids) requests.insistOn(id);
    visits.forget(ids);
    await eachAtOnce(ids, AT_ONCE, async (id) => {
      await visitOnce(context, { id, url: urls.urlOf(id) }, previous.visitOf(id));
    });
  }
  return true;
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

/** Forgets the pages that were carried over, so that the next walk, or a run that resumes this one, asks for them. */
export function giveUpSample({ requests, state, visits, answered, pages, call }: CrawlContext): void {
  call.notice('The sample of --revisit shows many pages lost, in doubt or changed, so this run asks for all.');
  visits.forget(requests.askForAll().filter((id) => !answered.get(id)));
  pages.clear();
  state.set('attempt', { ...(state.get('attempt') as Run), asksForAll: true });
}
