// Finds what a run has lost since the last published one, and what has become of the alerts that were open.

import { lostPage } from '../audit/rules/lost-page.ts';
import { serverError } from '../audit/rules/server-error.ts';
import type { Watched } from '../audit/watch.ts';
import type { CrawlJob } from '../crawl/context.ts';
import type { Crawled } from '../crawl/crawled.ts';
import { pageChanges } from '../history/changes.ts';
import { type AlertNews, type ClosedHarm, type Harm, type OpenHarm, openHarms } from '../store/alerts.ts';
import { pathOf } from '../url/normalise.ts';
import { ALERT_RULES } from './alerts.ts';
import { cutOffBy, isDeadEnd } from './cut-off.ts';
import { robotsChanged } from './robots-changed.ts';
import { watchedOf } from './watched.ts';

/** Call it before the run is promoted, which forgets the run before. */
export function findHarm(job: CrawlJob, crawled: Crawled): AlertNews {
  const open = openHarms(job.state.db);
  const run = watchedOf(job, crawled, open);
  const reviewed = review(open, run);
  const raised = newHarms(job, run, reviewed.stillOpen);
  const { harms, closed, stillOpen } = withCutOffPages({ harms: raised, ...reviewed }, job, crawled, run);

  // A page that failed and is now lost in another way has one alert, not two.
  const lost = new Set([...harms, ...stillOpen].flatMap(({ rule, url }) => (rule === lostPage.name ? url : [])));
  const isSuperseded = ({ rule, url }: Harm): boolean => rule === serverError.name && lost.has(url);
  return {
    harms: harms.toSorted((a, b) => Number(a.url > b.url) - Number(a.url < b.url)),
    closed: [
      ...closed,
      ...stillOpen.filter(isSuperseded).map((harm): ClosedHarm => ({ ...harm, closedAs: 'superseded' })),
    ],
    stillOpen: stillOpen.filter((harm) => !isSuperseded(harm)),
  };
}

function review(open: readonly OpenHarm[], run: Watched): Omit<AlertNews, 'harms'> {
  const reviews = new Map(ALERT_RULES.map(({ name, watch }) => [name, watch.reviewIn(run)]));
  const closed: ClosedHarm[] = [];
  const stillOpen: OpenHarm[] = [];
  for (const harm of open) {
    const isUnchecked = harm.rule !== robotsChanged.name && run.isUnchecked(harm.url);
    const standing = isUnchecked ? harm : (reviews.get(harm.rule)?.(harm) ?? harm);
    if (typeof standing === 'string') closed.push({ ...harm, closedAs: standing });
    else if (standing === harm) stillOpen.push(harm);
    else stillOpen.push({ ...harm, cause: standing.cause, status: standing.status, behind: undefined });
  }
  return { closed, stillOpen };
}

function newHarms({ state, previous }: CrawlJob, run: Watched, stillOpen: readonly Harm[]): Harm[] {
  // A page in its grace shows its loss twice: when it is first seen, and when it is believed.
  const known = new Set(stillOpen.filter(({ before }) => !before).map(({ rule, url }) => `${rule} ${url}`));
  const harms: Harm[] = [];
  for (const { page, ...change } of pageChanges(state, run.pages, previous)) {
    if (!page || change.before?.reason !== null) continue;
    // The run that put a page in its grace raised this alert, even if no state remembers that.
    const { failedRuns, isReplaced } = change.before;
    if (failedRuns) known.add(`${(isReplaced ? lostPage : serverError).name} ${page.url}`);
    for (const { name: rule, watch } of ALERT_RULES) {
      const found = watch.ofPage?.({ ...change, page }, run);
      if (found && !known.has(`${rule} ${page.url}`)) harms.push({ rule, url: page.url, ...found });
    }
  }
  for (const { name: rule, watch } of ALERT_RULES)
    for (const found of watch.ofSite?.(run) ?? []) harms.push({ rule, ...found });
  return harms;
}

/** Adds the pages that were lost behind a lost page. Nobody took their links away on purpose, so their alerts stay open with its. */
function withCutOffPages(news: AlertNews, { state, previous }: CrawlJob, crawled: Crawled, run: Watched): AlertNews {
  const isLoss = ({ rule }: Harm): boolean => rule === lostPage.name || rule === serverError.name;
  const deadEnds = [...news.stillOpen, ...news.harms]
    .filter(isLoss)
    .flatMap(({ url }) => run.pageAt(url) ?? [])
    .filter((page) => isDeadEnd(page, crawled));
  // A barred page need not have been listed itself, as with a redirect or the second page of a listing.
  const barriers = new Set(news.closed.map(({ behind }) => behind));
  for (const id of run.pages.idsWith('robots')) {
    const isBarrier = previous.visitOf(id) !== undefined || barriers.has(pathOf(state.urls.urlOf(id)));
    const page = isBarrier && !previous.wasListed(id) ? run.pages.byId(id) : undefined;
    if (page && run.mayBeLinked(page)) deadEnds.push(page);
  }
  if (deadEnds.length === 0) return news;
  const cutOff = cutOffBy(deadEnds, previous, run);
  // A dead end may itself be cut off by now. Then what was behind it is behind the same page as it is.
  const nearestOf = new Map(deadEnds.map(({ url }) => [pathOf(url), pathOf(url)]));
  for (const [id, { url }] of cutOff) nearestOf.set(pathOf(state.urls.urlOf(id)), pathOf(url));
  const causeOf = (behind: string): string => `reached only through ${behind}, which is lost`;

  const closed: ClosedHarm[] = [];
  const stillOpen = [...news.stillOpen];
  for (const harm of news.closed) {
    const behind =
      harm.closedAs === 'unlinked' ? (nearestOf.get(pathOf(harm.url)) ?? nearestOf.get(harm.behind ?? '')) : undefined;
    if (behind === undefined) closed.push(harm);
    else stillOpen.push({ ...harm, behind, ...(isLoss(harm) && { cause: causeOf(behind), status: undefined }) });
  }
  const known = new Set([...stillOpen, ...news.harms].filter(isLoss).map(({ url }) => url));
  const harms = [...news.harms];
  for (const [id, deadEnd] of cutOff) {
    const [url, behind] = [state.urls.urlOf(id), pathOf(deadEnd.url)];
    if (previous.wasListed(id) && !known.has(url))
      harms.push({ rule: lostPage.name, url, cause: causeOf(behind), behind });
  }
  return { harms, closed, stillOpen };
}
