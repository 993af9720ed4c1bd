// Turns a command's options into the one context that the engine works with.

import { resolve } from 'node:path';
import { readInput } from '../files.ts';
import { Doubts } from '../history/doubt.ts';
import { beginRun, unfinishedRunIn } from '../history/resume.ts';
import { Revisit } from '../history/revisit.ts';
import { runKeysOf } from '../history/run-keys.ts';
import type { AskAgain } from '../history/sameness.ts';
import { usingHttp } from '../http/client.ts';
import { withCredentials } from '../http/credentials.ts';
import { type Fetch, userAgentOf } from '../http/fetch.ts';
import { Pacer } from '../http/pacer.ts';
import { fetchRobots } from '../http/robots-file.ts';
import { MAX_REDIRECT_HOPS } from '../model.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import type { Outcome } from '../outcome.ts';
import type { SiteRobots } from '../result/crawled.ts';
import { Column } from '../store/column.ts';
import { Pages } from '../store/pages.ts';
import { historyOf } from '../store/revisits.ts';
import type { Run } from '../store/state.ts';
import { Visits } from '../store/visits.ts';
import { pathOf } from '../url/normalise.ts';
import { barringRule, type Robots, readRobots, robotsText } from '../url/robots.ts';
import type { Site } from '../url/site.ts';
import { appFetch } from '../visit/app.ts';
import type { BuildFolder } from '../visit/folder/folder.ts';
import { openFolder } from '../visit/folder/folder.ts';
import { localVisitor } from '../visit/local.ts';
import type { Visitor, VisitPlan } from '../visit/plan.ts';
import type { CrawlContext, CrawlJob, Walk } from './context.ts';
import { readFolderSitemap } from './folder-sitemap.ts';
import { Frontier } from './frontier.ts';
import { gateOf, Scope } from './gate.ts';
import { GrowthWatch } from './growth.ts';
import { Traps } from './judge/traps/traps.ts';
import { Judge } from './judge/verdict.ts';
import { OutageWatch } from './outage.ts';
import { resolveSite, type Target } from './target.ts';

const MAX_CRAWL_DELAY_SECONDS = 300;

/** Runs `work` with the `http` of a job. */
export function usingSiteHttp<T>(
  target: Target,
  settings: CrawlingSettings,
  work: (http: Fetch) => Promise<T>,
): Promise<T> {
  const app = settings.fetch;
  return usingHttp(settings, (network) => work(app ? appFetch(app, target.start, settings, network) : network));
}

/** The source of a live site's pages. */
export function fetchFor(
  { target, http, settings }: Pick<CrawlJob, 'target' | 'http' | 'settings'>,
  site: Site,
): Fetch {
  return withCredentials(http, site.crawledOrigin, {
    auth: target.auth,
    header: settings.header,
    cookies: settings.cookies,
  });
}

/** `crawledStart` is the target's own start, or where that has moved to. */
export async function setUp(job: CrawlJob, crawledStart: string): Promise<CrawlContext> {
  const { settings, target, state, call } = job;
  const { include, exclude, followActions, followNofollow, concurrency, rate, retries } = settings;
  const { site, root } = resolveSite(target, new URL(crawledStart).origin, settings);
  const start = site.toPublic(new URL(crawledStart));
  const folder = target.folder === undefined ? undefined : await buildFolderAt(target.folder, site, job);
  const fetch = folder?.fetch ?? fetchFor(job, site);
  const robots = await robotsOf(job, site, fetch);
  const barredBy = barringRule(robots.rules);
  const scope = new Scope(root);
  const gate = gateOf({
    start,
    scope,
    exclude,
    followActions,
    hasCredentials: hasCredentials(job) || settings.cookies,
    barredBy: (url) => (robots.rules.length ? barredBy(robots.pathOf(url)) : undefined),
  });
  const plan = planOf(job, site, robots);
  const indexing = { engine: settings.engine, ignoreNoindex: settings.ignoreNoindex, nowMs: Date.now() };

  const { urls } = state;
  const keys = runKeysOf(plan, root, settings);
  const planned = {
    address: site.address,
    root,
    start: crawledStart,
    keys: job.isTrial ? { ...keys, resume: keys.read } : keys,
  };
  const { run, isResumed } = beginRun(state, planned, resumableRunOf(job));
  if (isResumed && !job.isTrial) call.notice('Resuming the unfinished crawl. --fresh starts over.');
  const { pages: before, published, knowsLinks } = job.previous;
  const canReuse = !job.isFresh && knowsLinks && published?.keys.read === run.keys.read;
  const revisit =
    settings.revisit !== undefined && settings.revisit < 100 && before && published && canReuse && !run.asksForAll
      ? new Revisit(historyOf(before), settings.revisit, published.progressAt)
      : undefined;

  const delaySeconds = target.folder ? 0 : Math.min(robots.crawlDelaySeconds ?? 0, MAX_CRAWL_DELAY_SECONDS);
  if (delaySeconds > 0) call.notice(`robots.txt asks for ${delaySeconds}s between requests.`);
  const { visit, close } = await visitorFor(job, fetch, plan);
  const pacer = new Pacer(visit, {
    concurrency,
    intervalMs: Math.max(delaySeconds * 1000, rate ? 1000 / rate : 0),
    retries,
    onPause: (ms) => call.notice(`The server asks for a pause of ${Math.ceil(ms / 1000)}s.`),
  });

  const visits = new Visits(state.db, run.slot);
  const answered = new Column();
  const askAgain: AskAgain = (url, isRetried) => pacer.visit(url, undefined, call.signal, isRetried ? retries : 0);
  const stored = (url: string): Outcome | undefined => visits.get(urls.find(url))?.outcome;
  return {
    ...job,
    ...newWalk({ settings, urls, gate }),
    site,
    root,
    start,
    fetch,
    folder,
    linkedSitemaps: () => linkedSitemaps(start, stored),
    scope,
    robots,
    gate,
    plan,
    pacer,
    indexing,
    judge: new Judge({ site, urls, indexing, include, followNofollow, followsNoLink: job.list !== undefined }),
    growth: followNofollow ? new GrowthWatch(call.notice) : undefined,
    run,
    isResumed,
    canReuse,
    revisit,
    urls,
    visits,
    pages: new Pages(state.db, run.slot),
    answered,
    outages: new OutageWatch(askAgain, job.outageAdvice),
    doubts: new Doubts(job.previous, urls, { stored, askAgain }),
    askAgain,
    close,
  };
}

async function buildFolderAt(path: string, site: Site, job: CrawlJob): Promise<BuildFolder> {
  const folder = await openFolder(path, site, job.settings, job.http, job.call.warn);
  await readFolderSitemap(folder, site, job);
  return folder;
}

export function newWalk({ settings, urls, gate }: Pick<CrawlContext, 'settings' | 'urls' | 'gate'>): Walk {
  const { followTraps, maxDepth, maxPages } = settings;
  const traps = followTraps ? undefined : new Traps(urls, gate);
  return {
    entrance: [],
    traps,
    frontier: new Frontier(urls, { gate, traps, maxDepth, maxPages }),
    unlinked: new Set(),
    neededRedirects: [],
    progress: { done: 0, errors: 0, unread: 0, indexable: 0 },
  };
}

function linkedSitemaps(start: string, stored: (url: string) => Outcome | undefined): readonly string[] {
  let outcome = stored(start);
  for (let hops = 0; outcome?.location && hops < MAX_REDIRECT_HOPS; hops++) outcome = stored(outcome.location);
  return outcome?.content?.sitemaps ?? [];
}

export function resumableRunOf({ state, isFresh, target }: CrawlJob): Run | undefined {
  return isFresh || target.folder ? undefined : unfinishedRunIn(state);
}

function hasCredentials({ target, settings }: CrawlJob): boolean {
  return target.auth !== undefined || settings.header.length > 0;
}

async function robotsOf({ settings, call }: CrawlJob, site: Site, fetch: Fetch): Promise<SiteRobots> {
  const { robotsFile, ignoreRobots, retries } = settings;
  let text = '';
  if (robotsFile !== undefined && !ignoreRobots) text = robotsText(readInput(robotsFile, '--robots-file'));
  else if (!ignoreRobots) text = await fetchRobots(fetch, site.crawledOrigin, retries, call.signal, call.warn);
  // A host's own rules speak of its own paths; a file that stands in for them is written for the public site.
  return { ...readRobots(text), text, pathOf: (url) => pathOf(robotsFile === undefined ? site.toCrawled(url) : url) };
}

function planOf({ settings, facts }: CrawlJob, site: Site, { rules }: Robots): VisitPlan {
  const { documents, maxPageBytes, timeout, render, waitFor, contentSelector } = settings;
  const read = { site: site.address, facts, contentSelector };
  return {
    read,
    documents,
    maxPageBytes,
    timeoutMs: timeout,
    render,
    waitFor,
    robots: render === 'never' ? [] : rules,
  };
}

async function visitorFor(job: CrawlJob, fetch: Fetch, plan: VisitPlan): Promise<Visitor> {
  const {
    settings,
    state,
    call: { warn },
  } = job;
  const { redis, browser, userAgent, cookies, concurrency } = settings;
  if (redis === undefined) return localVisitor(fetch, plan, { browser, userAgent: userAgentOf(userAgent), warn });
  const { remoteVisitor } = await import('../visit/remote/coordinator.ts');
  const name = state.path ? resolve(state.path) : crypto.randomUUID();
  return remoteVisitor(
    redis,
    { plan, userAgent, cookies },
    { job: name, hasCredentials: hasCredentials(job), concurrency, warn },
  );
}
