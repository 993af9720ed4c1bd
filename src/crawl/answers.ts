// Gets the answer for a URL: from earlier in this run, from an interrupted run, from the previous run, or by a request.

import { eachAtOnce } from '../core/each-at-once.ts';
import type { HeaderFacts, KnownPage, Outcome } from '../core/outcome.ts';
import { failureIn, hasFailed } from '../core/outcome.ts';
import { incomparable } from '../history/compare.ts';
import type { QueuedUrl } from '../store/urls.ts';
import type { StoredVisit } from '../store/visits.ts';
import { hasGraceLeft, inGrace } from '../trust/grace.ts';
import { mayBeReplaced } from '../trust/sameness.ts';
import type { CrawlContext } from './context.ts';

/** How many visits outside a walk may be open. The pacer still limits the requests. */
export const VISITS_AT_ONCE = 200;
const MAX_REUSE_MS = 30 * 86_400_000;
const DECIDING_HEADERS = ['robots', 'canonicals', 'alternates', 'refresh'] as const;

/**
 * Returns the visit by which this run judges a URL. For a page in doubt, that is its last good visit, and for one that
 * is carried over, its visit in the previous run.
 */
export async function storedVisitOf(context: CrawlContext, queued: QueuedUrl): Promise<StoredVisit> {
  const { visits, urls, requests, previous, doubts, unlinked, isForced } = context;
  const { id } = queued;
  const before = previous.visitOf(id);
  if (before?.outcome.kind === 'not-html' && context.siteSitemap.names(id) && !previous.sitemaps?.entries.get(id))
    requests.insistOn(id);
  if (context.isResumed && requests.carries(id) && interruptedAnswerTo(id, context)) requests.insistOn(id);
  let visit: StoredVisit;
  if (before && requests.carries(id)) {
    visit = { ...before, isCarried: true };
    visits.put(id, visit);
  } else {
    visit = await visitOnce(context, queued, before);
    const doubt = doubts.doubtAbout(id);
    if (doubt && before && !visit.grace && !unlinked.has(id)) {
      visit = inGrace(takenOver(before, context), doubt, isForced);
      visits.put(id, visit);
    }
    doubts.note(queued, visit, before && previous.wasListed(id) ? before.outcome : undefined, !unlinked.has(id));
  }
  urls.keep(visit.links.follow);
  urls.keep(visit.links.nofollow);
  return visit;
}

/** Requests a URL unless this run has its answer. `before` is its visit in the previous run. */
async function visitOnce(
  context: CrawlContext,
  queued: QueuedUrl,
  before: StoredVisit | undefined,
): Promise<StoredVisit> {
  const { visits, answered, isResumed, outages, previous, isForced } = context;
  const { id, url } = queued;
  const stored = answered.get(id) ? visits.get(id) : isResumed ? interruptedAnswerTo(id, context) : undefined;
  if (stored && answered.get(id)) return stored;
  const wasListed = before !== undefined && previous.wasListed(id);
  if (stored && mayResumeFrom(context, url, stored, wasListed)) {
    outages.note(queued, stored.outcome, before?.outcome, true);
    answered.set(id, 1);
    return stored;
  }

  let visit = withMissingMarked(await request(context, url, before), context);
  const answer = (hasGraceLeft(before) && halfRendered(visit, before)) || visit.outcome;
  // A failed page gets grace even if it was not listed, because its old links may be the only way to pages that are.
  const lastGood = before ?? (previous.isComplete || !previous.pages ? undefined : unrecordedVisit(visit));
  const leadsOn =
    lastGood?.hasUnknownLinks || lastGood?.outcome.kind === 'page' || lastGood?.outcome.kind === 'redirect';
  const mayBeSignIn = !previous.isFirstRun && url.includes('?');
  if (hasFailed(answer) && (wasListed || leadsOn) && hasGraceLeft(lastGood)) {
    const reason = wasListed ? undefined : answer.kind === 'unreachable' ? 'unreachable' : 'http-error';
    visit = inGrace(takenOver(lastGood, context), { ...failureIn(answer), reason }, isForced);
  } else if (answer.content?.shortText && !(wasListed ? mayBeReplaced(url, answer, before.outcome) : mayBeSignIn)) {
    visit = { ...visit, outcome: { ...answer, content: { ...answer.content, shortText: undefined } } };
  }
  visits.put(id, visit);
  answered.set(id, 1);
  if (outages.note(queued, answer, before?.outcome) && !isForced) await outages.check();
  return visit;
}

/** Requests URLs outside a walk, whatever the plan says. A walk uses these answers if it reaches them later. */
export function visitNow(context: CrawlContext, queue: readonly QueuedUrl[]): Promise<void> {
  return eachAtOnce(queue, VISITS_AT_ONCE, async (queued) => {
    context.requests.insistOn(queued.id);
    await visitOnce(context, queued, context.previous.visitOf(queued.id));
  });
}

function interruptedAnswerTo(id: number, { visits }: CrawlContext): StoredVisit | undefined {
  const visit = visits.get(id);
  return visit?.isCarried ? undefined : visit;
}

/** A bucket answers 403 for whatever it lacks. Where the made-up URL got the same 403 in this run and the last, that means gone. */
function withMissingMarked(visit: StoredVisit, { progress, previous }: CrawlContext): StoredVisit {
  const { denial } = visit.outcome;
  const isMissing = denial !== undefined && denial === progress.madeUpDenial && denial === previous.madeUpDenial;
  return isMissing ? { ...visit, outcome: { ...visit.outcome, cause: 'missing' } } : visit;
}

/**
 * A previous run from `--dates` or a sitemap knows little but its listed pages, so an unreachable URL may have had
 * links then. This makes up an earlier visit with unknown links, which keeps the pages that may lie behind it listed.
 */
function unrecordedVisit(now: StoredVisit): StoredVisit | undefined {
  return now.outcome.kind === 'unreachable' ? { ...now, hasUnknownLinks: true } : undefined;
}

/** An earlier visit as this run keeps it. If it was read by other options, later runs must neither use it again nor compare its text. */
function takenOver(visit: StoredVisit, { previous, run }: CrawlContext): StoredVisit {
  const { outcome } = visit;
  if (!outcome.content || previous.readKey === run.keys.read) return visit;
  const fingerprint = previous.canCompareText ? outcome.content.fingerprint : incomparable(outcome.content.fingerprint);
  return { ...visit, readAt: 0, outcome: { ...outcome, content: { ...outcome.content, fingerprint } } };
}

/**
 * Whether a resumed run may use the answer that the interrupted run stored. A fault of the site may be why that run
 * stopped, so failures, redirects and answers that would take a page out of the sitemap are requested again. So is the
 * start page, which shows whether the site is up.
 */
function mayResumeFrom(
  { judge, entrance }: CrawlContext,
  url: string,
  { grace, outcome }: StoredVisit,
  wasListed: boolean,
): boolean {
  if (grace || hasFailed(outcome) || outcome.kind === 'redirect' || entrance.includes(url)) return false;
  return !wasListed || judge.judge(url, outcome).verdict.reason === null;
}

/** Deletes this run's answers for these URLs, so that they are requested again when they are next met. */
export function forgetAnswers({ visits, answered, doubts }: CrawlContext, ids: readonly number[]): void {
  for (const id of ids) answered.set(id, 0);
  visits.forget(ids);
  doubts.forget(ids);
}

async function request(context: CrawlContext, url: string, before: StoredVisit | undefined): Promise<StoredVisit> {
  const { canReuse, pacer, urls, call, indexing } = context;
  const ask = async (known?: KnownPage): Promise<Outcome> => {
    const outcome = await pacer.visit(url, known, call.signal);
    // Stop if the run was aborted meanwhile. The cause may be a failed write, after which SQLite may have rolled back
    // URLs whose ids this visit would store.
    call.signal.throwIfAborted();
    return outcome;
  };
  const isOutdated = before?.outcome.kind === 'document' && !context.wantsDocument(url);
  let answer = await ask(canReuse && !isOutdated ? knownPageOf(before, indexing.nowMs) : undefined);
  if (answer.kind === 'unchanged') {
    const headers = answer.status === 200 ? answer.headers : updated(before?.outcome.headers, answer.headers);
    if (before && headers)
      return {
        outcome: { ...before.outcome, responseMs: answer.responseMs, headers },
        readAt: before.readAt,
        links: before.links,
      };
    answer = await ask();
  }
  const { links, ...outcome } = answer;
  const ids = (list: readonly string[] = []): number[] => list.map((link) => urls.idOf(link));
  return { outcome, readAt: indexing.nowMs, links: { follow: ids(links?.follow), nofollow: ids(links?.nofollow) } };
}

/**
 * Returns a failure for a page that the browser showed only in part: a request for its data failed, and it has fewer
 * links than in the previous run. Otherwise undefined.
 */
function halfRendered({ outcome, links }: StoredVisit, saved: StoredVisit | undefined): Outcome | undefined {
  const detail = outcome.content?.failedLoad;
  const hasLostLinks = saved !== undefined && links.follow.length < saved.links.follow.length;
  return detail && hasLostLinks
    ? { kind: 'unreachable', status: 0, responseMs: outcome.responseMs, cause: 'browser', detail }
    : undefined;
}

/**
 * The validators and digest by which a request can tell that a page is unchanged. Undefined if the page must be read
 * again anyway, because the saved visit has no content, came from a browser or is too old.
 */
function knownPageOf(saved: StoredVisit | undefined, nowMs: number): KnownPage | undefined {
  const { content, headers: { etag, lastModified, readAs } = {} } = saved?.outcome ?? {};
  const isUsable =
    saved &&
    content &&
    !content.rendered &&
    !saved.isRestless &&
    !saved.keepsOldFingerprint &&
    nowMs - saved.readAt < MAX_REUSE_MS;
  return isUsable ? { etag, lastModified, readAs, digest: content.digest } : undefined;
}

/**
 * Merges the headers of a 304 with the saved ones. Returns undefined if the 304 lacks a saved header that bears on the
 * verdict. The site may have removed that header, or the server may only omit it from a 304, as Apache does, so the
 * page must be requested in full.
 */
function updated(saved: HeaderFacts = {}, latest: HeaderFacts = {}): HeaderFacts | undefined {
  if (DECIDING_HEADERS.some((name) => saved[name] !== undefined && latest[name] === undefined)) return undefined;
  return {
    ...latest,
    // Keep the `Date` of the answer that had the body, because the page's own date is compared with the time at which
    // that body was served.
    date: saved.date,
    readAs: saved.readAs,
    etag: latest.etag ?? saved.etag,
    lastModified: latest.lastModified ?? saved.lastModified,
    variesByAgent: latest.variesByAgent ?? saved.variesByAgent,
  };
}
