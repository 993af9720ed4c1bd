// Starts a run in the state, or takes up an unfinished one.

import { hash } from 'node:crypto';
import { codeOf } from '../errors.ts';
import { EXTRACTOR_VERSION } from '../extract/page.ts';
import { lastRunIn } from '../history/dates-file.ts';
import { Revisit } from '../history/revisit.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import { SCOPE } from '../options/crawling.ts';
import { Pages } from '../store/pages.ts';
import { historyOf } from '../store/revisits.ts';
import type { PublishedRun, Run } from '../store/state.ts';
import type { Urls } from '../store/urls.ts';
import { Visits } from '../store/visits.ts';
import { isSameSiteMove } from '../url/site.ts';
import type { VisitPlan } from '../visit/plan.ts';
import type { CrawlContext, CrawlJob } from './setup.ts';

/** The last published run. */
export interface LastRun {
  readonly visits: Pick<Visits, 'get'>;
  readonly pages: Pages;
  /** It read its pages by the same options, so a 304 can reuse them. */
  readonly isReusable: boolean;
  /** How it made its fingerprints: as this run does, as format 1 of the state did, or from another part of each page. */
  readonly fingerprints: 'same' | 'format-1' | 'other';
}

const RESUME_WITHIN_MS = 36 * 3_600_000;

function unfinishedRun({ state, isFresh, target }: CrawlJob): Run | undefined {
  const run = isFresh || target.folder ? undefined : state.get('attempt');
  return run?.status === 'crawling' && Date.now() - run.progressAt < RESUME_WITHIN_MS ? run : undefined;
}

/** The start URL, or where an unfinished run found that it had moved to. */
export function startOf(job: CrawlJob): string {
  const movedTo = unfinishedRun(job)?.start;
  return movedTo !== undefined && isSameSiteMove(job.target.start, movedTo) ? movedTo : job.target.start;
}

const key = (...values: unknown[]): string => hash('sha1', JSON.stringify(values), 'base64');

function keysOf(plan: VisitPlan, root: string, settings: CrawlingSettings): Run['keys'] {
  const reading = [
    EXTRACTOR_VERSION,
    plan.read,
    plan.documents,
    plan.maxPageBytes,
    plan.render,
    plan.waitFor,
    settings.userAgent,
  ];
  const scope = Object.keys(SCOPE).map((name) => name !== 'minPages' && settings[name as keyof typeof SCOPE]);
  // The 2 is the way in which fingerprints are made, which outlasts a new extractor.
  return {
    read: key(reading),
    resume: key(reading, root, scope, settings.revisit),
    words: key(2, settings.contentSelector),
  };
}

export function beginRun(
  job: CrawlJob,
  plan: VisitPlan,
  root: string,
  start: string,
  urls: Urls,
): Pick<CrawlContext, 'run' | 'isResumed' | 'lastRun' | 'revisit'> {
  const { state, settings, datesFile, call } = job;
  const published = state.get('published');
  const unfinished = unfinishedRun(job);
  const keys = keysOf(plan, root, settings);
  const slot = published?.slot === 0 ? 1 : 0;
  const run: Run = { slot, status: 'crawling', address: plan.read.site, root, start, progressAt: Date.now(), keys };
  const isResumed = unfinished?.keys.resume === keys.resume;
  state.atomically(() => {
    if (isResumed) new Pages(state.db, slot).clear();
    else state.emptySlot(slot);
    state.set('attempt', isResumed ? unfinished : run);
  });
  if (isResumed) call.notice('Resuming the unfinished crawl. --fresh starts over.');
  const lastRun = datesFile
    ? lastRunIn(datesFile, state.db, urls, settings.contentSelector)
    : published && lastRunInState(job, published, keys);
  const revisit =
    settings.revisit !== undefined && settings.revisit < 100 && published && lastRun?.isReusable
      ? new Revisit(historyOf(lastRun.pages), settings.revisit, published.progressAt)
      : undefined;
  return { run, isResumed, lastRun, revisit };
}

function lastRunInState(
  { state, settings, isFresh }: CrawlJob,
  { slot, keys }: PublishedRun,
  now: Run['keys'],
): LastRun {
  return {
    visits: new Visits(state.db, slot),
    pages: new Pages(state.db, slot),
    isReusable: !isFresh && keys.read === now.read,
    fingerprints:
      keys.words === now.words ? 'same' : keys.words === key(1, settings.contentSelector) ? 'format-1' : 'other',
  };
}

/** Commits what `work` stores a few times a second, with the time of the last progress, so that the run can be resumed. */
export async function savingProgress<T>(
  { state, run, visits, outages, call }: CrawlContext,
  work: () => Promise<T>,
): Promise<T> {
  const atStart = state.get('attempt');
  let savedAt = 0;
  const beforeCommit = (): void => {
    const { progressAt } = visits;
    if (progressAt > savedAt) state.set('attempt', { ...run, progressAt });
    savedAt = progressAt;
  };
  try {
    return await state.batched(work, { beforeCommit, onError: call.abort });
  } catch (error) {
    const doubtful = codeOf(error) === 'outage' ? outages?.doubtful() : undefined;
    if (doubtful) state.atomically(() => visits.forget(doubtful.ids));
    // Runs that only repeat an outage must not keep an old crawl resumable.
    if (doubtful?.isAll) state.set('attempt', atStart);
    throw error;
  }
}
