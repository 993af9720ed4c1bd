// Decides whether a walk of the site may be believed. A single answer cannot tell a passing fault from a change that
// the owner meant, so suspect URLs are requested again.

import { SitemapsmithError } from '../core/errors.ts';
import { redirectTargetOf } from '../core/outcome.ts';
import { describeAnswer, describeFailure } from '../core/verdict-text.ts';
import type { StoredVisit } from '../store/visits.ts';
import { verdictInGrace } from '../trust/grace.ts';
import type { Loss } from '../trust/stakes.ts';
import { describeLosses, isTooMuchAtStake, refusalOf, stakesOf } from '../trust/stakes.ts';
import { forgetAnswers, visitNow } from './answers.ts';
import type { CrawlContext } from './context.ts';

/**
 * After a walk. Rejects with `outage` if the site is away. Resolves to true if the site must be walked again, because answers
 * were forgotten or pages were put in their grace.
 */
export async function needsAnotherWalk(context: CrawlContext, isFirstLook: boolean): Promise<boolean> {
  const { outages, doubts, isForced } = context;
  if (!isForced) await outages.finish();
  const replaced = await findReplacedPages(context);
  if (isFirstLook) {
    const inDoubt = [...doubts.inGrace, ...replaced];
    const passed = (await outages.behindPassedWalls()).concat((await doubts.hasAnyRecovered(inDoubt)) ? inDoubt : []);
    forgetAnswers(context, passed);
    if (passed.length > 0) return true;
  }
  if (!isForced) await failIfNoPageAnswersWell(context);
  return replaced.length > 0;
}

async function findReplacedPages(context: CrawlContext): Promise<number[]> {
  const { doubts, unlinked, requests, settings } = context;
  if (doubts.changed.size > 1 && settings.maxPages === undefined) await visitRedirectTargets(context);
  return doubts.findReplaced((id) => !unlinked.has(id), requests.percent);
}

async function failIfNoPageAnswersWell({ doubts, outages, urls, visits }: CrawlContext): Promise<void> {
  const id = await doubts.badPageIfAllAre();
  if (id === undefined) return;
  const [url, { grace, outcome }] = [urls.urlOf(id), visits.get(id) as StoredVisit];
  const what = grace
    ? `failed (${describeFailure(grace)})`
    : `${outcome.content ? 'and others ' : ''}${describeAnswer(url, outcome)}`;
  throw outages.outage(`No page answers well: ${url} ${what}.`, grace ?? outcome);
}

/** After settling a run with `--force`. Whether an outage or the guard would have stopped it without. */
export async function wouldBeRefused(context: CrawlContext): Promise<boolean> {
  const { pages, previous, outages, maxDrop = 100 } = context;
  if (isTooMuchAtStake(stakesOf(pages, pages.counts().listed, previous), maxDrop)) return true;
  try {
    await outages.finish();
    await failIfNoPageAnswersWell(context);
    return false;
  } catch (error) {
    if (error instanceof SitemapsmithError && error.code === 'outage') return true;
    throw error;
  }
}

/** Whether the guard would refuse a run with these figures. */
export function wouldRefuse(
  { previous, maxDrop, isForced }: CrawlContext,
  shrink: number,
  newlyInDoubt: number,
): boolean {
  return (
    maxDrop !== undefined && !isForced && isTooMuchAtStake({ before: previous.listed, shrink, newlyInDoubt }, maxDrop)
  );
}

/**
 * Returns a function to call between visits, which stops a crawl early if the guard is sure to refuse it. The function
 * usually returns undefined. When many pages may be in doubt, it returns a promise that counts them and rejects if they
 * are too many.
 */
export function earlyRefusal(context: CrawlContext): () => Promise<void> | undefined {
  let countedAt = 0;
  return () => {
    const { certain, possible } = context.doubts.counts;
    // Counting reads every changed page, so count again only when their number has grown by a quarter.
    const isDue =
      wouldRefuse(context, 0, certain) ||
      (certain + possible > countedAt * 1.25 && wouldRefuse(context, 0, certain + possible));
    if (!isDue) return undefined;
    countedAt = certain + possible;
    return refuseIfTooManyInDoubt(context);
  };
}

async function refuseIfTooManyInDoubt(context: CrawlContext): Promise<void> {
  const { doubts, outages, previous, unlinked, urls, visits, maxDrop = 0 } = context;
  const replaced = await findReplacedPages(context);
  const ids = [...doubts.inGrace, ...replaced].filter((id) => !unlinked.has(id) && !previous.visitOf(id)?.grace);
  if (!wouldRefuse(context, 0, ids.length)) return;
  await outages.check();
  const losses = ids.map((id): Loss => {
    const doubt = doubts.doubtAbout(id) ?? visits.get(id)?.grace;
    return { url: urls.urlOf(id), verdict: verdictInGrace({ reason: null }, doubt && { ...doubt, runs: 1 }) };
  });
  const stakes = { before: previous.listed, shrink: 0, newlyInDoubt: ids.length };
  const next = 'The crawl stopped there. Run again when the site is repaired, or pass --force if that is right.';
  throw refusalOf(stakes, await describeLosses(losses), maxDrop, next);
}

/** Requests the targets of the new redirects, to see whether they are the same page. */
async function visitRedirectTargets(context: CrawlContext): Promise<void> {
  const { doubts, urls, visits, site, gate, answered } = context;
  const targets = new Set<string>();
  for (const id of doubts.changed) {
    const target = redirectTargetOf(urls.urlOf(id), (visits.get(id) as StoredVisit).outcome);
    if (target !== undefined && site.has(target) && !gate(target) && !answered.get(urls.find(target)))
      targets.add(target);
  }
  const queue = Array.from(targets, (url) => ({ url, id: urls.idOf(url) }));
  await visitNow(context, queue);
}
