// Gets the visit for a URL: from an interrupted run, by a conditional request, or afresh.

import type { HeaderFacts, Outcome, Validators } from '../model.ts';
import { failureIn, hasFailed } from '../outcome.ts';
import type { QueuedUrl } from '../store/urls.ts';
import type { StoredVisit } from '../store/visits.ts';
import type { CrawlContext } from './setup.ts';

const MAX_REUSE_MS = 30 * 86_400_000;
/** A listed page is dropped in this run of failures. */
const GRACE_RUNS = 3;
const DECIDING_HEADERS = ['robots', 'canonicals', 'alternates', 'refresh'] as const;

export async function storedVisitOf(context: CrawlContext, queued: QueuedUrl): Promise<StoredVisit> {
  const { visits, urls, isResumed, revisit, previous } = context;
  let visit = isResumed ? visits.get(queued.id) : undefined;
  // Failures and redirects are tried again: an outage or an expired sign-in may be why the run stopped.
  if (!visit || visit.grace || hasFailed(visit.outcome) || visit.outcome.kind === 'redirect') {
    const carried = revisit?.carries(queued.id) ? previous.visitOf(queued.id) : undefined;
    visit = carried ?? (await request(context, queued));
    visits.put(queued.id, visit);
  } else context.outages?.noteStored(queued, visit.outcome);
  urls.keep(visit.links.follow);
  urls.keep(visit.links.nofollow);
  return visit;
}

async function request(context: CrawlContext, { id, url }: QueuedUrl): Promise<StoredVisit> {
  const { previous, canReuse, pacer, urls, call, indexing } = context;
  // Many deleted pages may all redirect to one, and that is no outage.
  const outages = context.askedOnce.has(id) ? undefined : context.outages;
  const ask = async (validators?: Validators): Promise<Outcome> => {
    const outcome = await pacer.visit(url, validators, call.signal);
    // After a failed write, SQLite may have rolled back URLs that this visit would point at.
    call.signal.throwIfAborted();
    return outcome;
  };
  const fresh = ({ links, ...outcome }: Outcome): StoredVisit => {
    const ids = (list: readonly string[] = []): number[] => list.map((link) => urls.idOf(link));
    return { outcome, readAt: indexing.nowMs, links: { follow: ids(links?.follow), nofollow: ids(links?.nofollow) } };
  };

  const saved = previous.visitOf(id);
  const wasListed = saved !== undefined && previous.wasListed(id);
  const place = outages?.enter() ?? 0;
  let outcome = await ask(canReuse ? validatorsOf(saved, indexing.nowMs) : undefined);
  const headers = outcome.kind === 'unchanged' && updated(saved?.outcome.headers, outcome.headers);
  if (outcome.kind === 'unchanged' && !headers) outcome = await ask();
  const visit =
    headers && saved
      ? {
          outcome: { ...saved.outcome, responseMs: outcome.responseMs, headers },
          readAt: saved.readAt,
          links: saved.links,
        }
      : fresh(outcome);
  const runs = (saved?.grace?.runs ?? 0) + 1;
  const answer = runs < GRACE_RUNS ? (halfRendered(visit, saved) ?? visit.outcome) : visit.outcome;
  await outages?.note(place, { id, url }, answer, wasListed ? saved.outcome : undefined);

  // A page that is not listed itself may be the only way to pages that are.
  const leadsOn = saved?.outcome.kind === 'page' || saved?.outcome.kind === 'redirect';
  if (!hasFailed(answer) || !saved || !(wasListed || leadsOn) || runs >= GRACE_RUNS) return visit;
  const reason = wasListed ? undefined : answer.kind === 'unreachable' ? 'unreachable' : 'http-error';
  return { ...saved, grace: { ...failureIn(answer), runs, reason } };
}

/** A rendered page whose data failed, and which has fewer links than last time, has failed as well. */
function halfRendered({ outcome, links }: StoredVisit, saved: StoredVisit | undefined): Outcome | undefined {
  const detail = outcome.content?.failedLoad;
  const hasLostLinks = saved !== undefined && links.follow.length < saved.links.follow.length;
  return detail && hasLostLinks
    ? { kind: 'unreachable', status: 0, responseMs: outcome.responseMs, cause: 'browser', detail }
    : undefined;
}

function validatorsOf(saved: StoredVisit | undefined, nowMs: number): Validators | undefined {
  const { etag, lastModified } = saved?.outcome.headers ?? {};
  const content = saved?.outcome.content;
  const isUsable = content && !content.rendered && nowMs - saved.readAt < MAX_REUSE_MS;
  return isUsable && (etag || lastModified) ? { etag, lastModified } : undefined;
}

/**
 * A 304's headers replace the saved ones. Nothing comes back when it lacks one that decided the verdict:
 * that header may be gone, or only left off, as Apache does, and only a full answer can tell.
 */
function updated(saved: HeaderFacts = {}, latest: HeaderFacts = {}): HeaderFacts | undefined {
  if (DECIDING_HEADERS.some((name) => saved[name] !== undefined && latest[name] === undefined)) return undefined;
  return {
    ...latest,
    // The page's own date is judged against the time at which it was made.
    date: saved.date,
    etag: latest.etag ?? saved.etag,
    lastModified: latest.lastModified ?? saved.lastModified,
    variesByAgent: latest.variesByAgent ?? saved.variesByAgent,
  };
}
