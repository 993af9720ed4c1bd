// The crawl that `crawl`, `crawlPages` and `audit` share, from the start URL to a verdict for every URL.

import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { SitemapsmithError } from '../core/errors.ts';
import { settleDates } from '../history/dates.ts';
import { dropSiteWideDates, passOverStaleCopies } from '../history/unbelieved-dates.ts';
import { markLeftByNewDefaults } from '../history/upgrade.ts';
import type { SiteNeeds } from '../store/state.ts';
import type { QueuedUrl } from '../store/urls.ts';
import { originOf } from '../url/normalise.ts';
import { isSameSiteMove } from '../url/site.ts';
import { acceptPagesBehind } from './accepted.ts';
import { forgetAnswers, storedVisitOf } from './answers.ts';
import { discountRestlessText } from './ask-twice.ts';
import { askForOutdatedUrls, giveUpSample, planRequests, sampleLooksWrong } from './carry-over.ts';
import type { CrawlContext, CrawlJob } from './context.ts';
import type { Crawled } from './crawled.ts';
import { dropDuplicates } from './judge/duplicates.ts';
import { dropTwins } from './judge/twins.ts';
import type { Judgement } from './judge/verdict.ts';
import { keepSiteEntries, learnNeeds } from './learn-site.ts';
import { openSite } from './open-site.ts';
import { addOrphans } from './orphans.ts';
import { warnIfPartlyRead } from './partly-read.ts';
import { probe } from './probe.ts';
import { resultOf } from './result.ts';
import { savingProgress } from './saving.ts';
import { earlyRefusal, needsAnotherWalk, wouldBeRefused } from './second-look.ts';
import { addSeeds, seedsOf } from './seeds.ts';
import { settle } from './settle.ts';
import { newWalk, resumableRunOf, setUp } from './setup.ts';

const MAX_MOVES = 3;
/** How many URLs may wait for a retry while others go on. */
const MAX_WAITING = 200;
const MAX_SEARCH_FIELDS = 200;

/**
 * Why a crawl starts over after its start page: the start URL redirects to another origin, or the site turns out to
 * need a browser or other facts than the crawl was set up to read.
 */
type Restart = { readonly movedTo: string } | { readonly needs: SiteNeeds };

/** Crawls the site, and follows it if it has moved to https or between its apex and `www`. */
export async function crawlSite(job: CrawlJob): Promise<Crawled> {
  const { target, call } = job;
  const unfinished = resumableRunOf(job);
  const movedBefore = unfinished?.start;
  // Guess the site's needs from the last run, so that most runs need not start over once they learn the real ones. The
  // guess includes a browser only when the run being resumed used one.
  let needs = unfinished?.needs ?? { isRendered: false, extensions: job.previous.published?.needs?.extensions ?? [] };
  let start = movedBefore !== undefined && isSameSiteMove(target.start, movedBefore) ? movedBefore : target.start;
  for (let moves = 0; ; moves++) {
    if (start !== target.start)
      call.warn('site-moved', `${target.start} redirects to ${originOf(start)}, so that is the site being crawled.`);
    const opened = await openSite(job, start);
    for (let mayRestart = true; ; mayRestart = false) {
      const context = await setUp(job, opened, start, needs);
      const result = await savingProgress(context, () => crawlOrigin(context, mayRestart)).finally(context.close);
      if ('pages' in result) return result;
      if ('movedTo' in result) {
        start = movedStart(start, result.movedTo, moves < MAX_MOVES && !target.folder);
        break;
      }
      ({ needs } = result);
      if (needs.isRendered) call.notice(`${context.start} is the shell of an app, so the site is read in a browser.`);
    }
  }
}

/**
 * Crawls one origin: walks it, takes a second look, and settles verdicts and dates. `mayRestart` allows it to return
 * early if the site's needs were guessed wrongly. Most crawls walk the site once. A further walk reuses the answers
 * that the run already has, and requests only the URLs that have none.
 */
async function crawlOrigin(first: CrawlContext, mayRestart: boolean): Promise<Crawled | Restart> {
  const { settings, pages, previous, requests, indexing, isForced, call } = first;
  let [isFirstLook, hasAskedTwice] = [true, false];
  for (let isFirstWalk = true; ; isFirstWalk = false) {
    const context = { ...first, ...newWalk(first) };
    const restart = await enterSite(context, mayRestart);
    if (restart) return restart;
    if (isFirstWalk) planRequests(context);
    const seeds = await walk(context);
    const isUnsure = await needsAnotherWalk(context, isFirstLook);
    isFirstLook = false;
    if (isUnsure) continue;

    const starts = await giveVerdicts(context, seeds);
    dropSiteWideDates(pages, previous);
    passOverStaleCopies(pages, context.visits, previous);
    if (!hasAskedTwice) await discountRestlessText(context);
    // Under --revisit, a further walk may bring new answers of listed pages. Idle URLs are not listed.
    hasAskedTwice = !requests.isSample;
    if (await askForOutdatedUrls(context)) continue;
    if (sampleLooksWrong(context)) {
      giveUpSample(context);
      isFirstLook = true;
      continue;
    }
    // A --force that is needed to get past a refusal does only that.
    const believesAll = isForced && !(await wouldBeRefused(context));
    settleDates(
      pages,
      previous,
      { runMs: indexing.nowMs, isForced: believesAll, isSample: requests.isSample },
      call.warn,
    );
    for (const { code, message, options } of context.traps?.warnings(settings.exclude) ?? [])
      call.warn(code, message, { options });
    return resultOf(context, starts);
  }
}

/** Gives every URL its verdict. Returns the starting points from which listed pages may be reached. */
async function giveVerdicts(context: CrawlContext, seeds: readonly number[][]): Promise<number[]> {
  const { settings, pages, previous, call } = context;
  await settle(context, seeds, call.signal);
  keepSiteEntries(context);
  context.traps?.dropEmptyPages(pages);
  if (!settings.keepDuplicates) dropDuplicates(context);
  if (!settings.keepDuplicates && settings.lean) dropTwins(context);
  if (settings.lean) pages.dropMinor();
  markLeftByNewDefaults(pages, previous, context.start, context.urls);
  const starts = seeds.slice(0, settings.keepUnlinked ? 3 : 2).flat();
  if (context.progress.hasAccepted) acceptPagesBehind(context, starts);
  return starts;
}

/** Begins a walk: visits the start page and reads the site's own sitemap. A walk of `--list` has neither. */
async function enterSite(context: CrawlContext, mayRestart: boolean): Promise<Restart | undefined> {
  context.doubts.startWalk();
  if (context.list !== undefined) return undefined;
  const beyond = await visitStart(context);
  if (beyond !== undefined && !context.site.has(beyond)) return { movedTo: beyond };
  const needs = await learnNeeds(context);
  return mayRestart && !isDeepStrictEqual(needs, context.needs) ? { needs } : undefined;
}

/**
 * Visits every other URL. Returns three lists of starting points, in the order in which `settle` walks them: the start URL
 * and `--seeds`; the late seeds, such as the URLs of the site's own sitemap; and the orphans.
 */
async function walk(context: CrawlContext): Promise<number[][]> {
  const { folder, settings, urls, frontier, siteSitemap } = context;
  if (context.list !== undefined) return walkList(context, context.list);
  const seeds = [urls.idOf(context.start), ...(await addSeeds(context, seedsOf(context, settings.seeds, '--seeds')))];
  let lateSeeds = await addSeeds(context, context.lateSeeds?.(context) ?? []);
  await probe(context);
  await run(context);

  // Visit the URLs that only the site's sitemap names. Skip this if a limit left URLs in the queue, because the pages
  // that were not read may link to them.
  if (frontier.queued === 0) {
    const named = siteSitemap.entries.ids('starting points');
    for (const id of named) if (!frontier.wasTaken(id)) frontier.seed(id);
    lateSeeds = lateSeeds.concat(named);
    await run(context);
  }

  if (folder && settings.allFiles) {
    // The folder's files are added only after all links were followed, so that a file that is linked as /a is not also
    // added as /a.html.
    const files = Array.from(
      folder.unlinkedPages((url) => frontier.hasMet(urls.find(url))),
      ({ url }) => url,
    );
    lateSeeds = lateSeeds.concat(await addSeeds(context, [files]));
    await run(context);
  }

  const orphans = addOrphans(context);
  await run(context);
  return [seeds, lateSeeds, orphans];
}

async function walkList(context: CrawlContext, name: string): Promise<number[][]> {
  const seeds = await addSeeds(context, seedsOf(context, [name], '--list'));
  if (seeds.length === 0)
    throw new SitemapsmithError(
      'nothing-listed',
      `--list has no URL on ${context.site.origin}. Name the site that its URLs are on, or give that address as --public-url.`,
    );
  await probe(context);
  await run(context);
  return [seeds];
}

/**
 * Visits the start URL and follows its redirects. If they leave the site or go round in a loop, returns the target at
 * which it stopped.
 */
async function visitStart(context: CrawlContext): Promise<string | undefined> {
  const { site, urls, frontier, entrance } = context;
  let next: string | undefined = context.start;
  frontier.seed(urls.idOf(next));
  for (let returns = 0; next !== undefined && site.has(next); ) {
    if (entrance.includes(next)) {
      // Some sites set a cookie and redirect back to the same URL, which then answers differently. So request a
      // repeated URL again, but only once.
      if (returns++ > 0) break;
      frontier.reopen(urls.idOf(next));
      forgetAnswers(context, [urls.idOf(next)]);
    }
    entrance.push(next);
    const queued = frontier.take();
    if (!queued) return undefined;
    next = (await visit(context, queued)).redirect;
  }
  return next;
}

/** Visits URLs until the frontier has none left. The first error stops every open visit, and is thrown once they have ended. */
async function run(context: CrawlContext): Promise<void> {
  const { frontier, pacer, settings, call } = context;
  const refuseEarly = earlyRefusal(context);
  let open = 0;
  let wake = (): void => {};
  const oneEnds = (): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
    });
  const begin = async (queued: QueuedUrl): Promise<void> => {
    open++;
    await visit(context, queued).catch(call.abort);
    open--;
    wake();
  };

  try {
    for (let turn = 1; !call.signal.aborted; turn++) {
      await (refuseEarly() ?? pacer.room());
      const queued = open < settings.concurrency + MAX_WAITING ? frontier.take() : undefined;
      if (queued) void begin(queued);
      else if (open > 0) await oneEnds();
      else break;
      // A resumed crawl takes its answers from the state without waiting for the network, so yield now and then to let
      // timers and signal handlers run.
      if (turn % 1024 === 0) await yieldToEvents();
    }
  } catch (error) {
    call.abort(error);
  }
  while (open > 0) await oneEnds();
  call.signal.throwIfAborted();
}

/** Gets and stores what is at one URL, judges it, and hands its links to the frontier. */
async function visit(context: CrawlContext, queued: QueuedUrl): Promise<Judgement> {
  const { judge, traps, frontier, progress, unlinked, growth, searchFields, call } = context;
  const isFirstVisit = context.answered.get(queued.id) === 0;
  const stored = await storedVisitOf(context, queued);
  const judgement = judge.judge(queued.url, stored.outcome);
  const { reason } = judgement.verdict;
  if (stored.outcome.content) warnIfPartlyRead(queued.url, stored.outcome.content, call);
  for (const field of stored.outcome.content?.searchFields ?? [])
    if (searchFields.size < MAX_SEARCH_FIELDS) searchFields.add(field);
  progress.hasAccepted ||= stored.grace?.isAccepted === true;
  progress.hasLoadMore ||= stored.outcome.content?.hasLoadMore === true;
  context.scope.noteTarget(queued.url, judgement.verdict.target);
  traps?.noteVisit(queued, stored);
  const exits = unlinked.has(queued.id) ? { follow: [], nofollow: [] } : judge.exitsOf(stored, judgement);
  frontier.finish(queued.id, exits, reason === 'redirect');
  growth?.noteVisit(queued.url, frontier.queued);

  progress.done++;
  if (reason === null || reason === 'canonical') progress.indexable++;
  if (stored.grace || reason === 'http-error' || reason === 'unreachable') progress.errors++;
  progress.hasUnknownLinks ||= stored.hasUnknownLinks === true;
  if (isFirstVisit)
    call.onProgress?.({
      done: progress.done,
      errors: progress.errors,
      queued: frontier.queued,
      url: queued.url,
      status: (stored.grace ?? stored.outcome).status,
    });
  return judgement;
}

function movedStart(from: string, target: string, mayMove: boolean): string {
  const to = from.startsWith('https:') ? target.replace(/^http:/, 'https:') : target;
  if (mayMove && isSameSiteMove(from, to)) return to;
  const next = 'If that is the site, crawl it by that name. If it is a sign-in page, pass --auth or --header.';
  throw new SitemapsmithError(
    'redirected-away',
    `${from} redirects to another site, ${target.split('?', 1)[0]}. ${next}`,
  );
}
