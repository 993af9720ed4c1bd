// Turns a command's options into the one context that the engine works with.

import { resolve } from 'node:path';
import { SitemapsmithError } from '../core/errors.ts';
import type { Outcome, Visit } from '../core/outcome.ts';
import { RequestPlan } from '../history/request-plan.ts';
import { beginRun, unfinishedRunIn } from '../history/resume.ts';
import { runKeysOf } from '../history/run-keys.ts';
import { type Fetch, userAgentOf } from '../http/fetch.ts';
import { Pacer } from '../http/pacer.ts';
import { Column } from '../store/column.ts';
import { Pages } from '../store/pages.ts';
import type { Run, SiteNeeds } from '../store/state.ts';
import { Visits } from '../store/visits.ts';
import { Doubts } from '../trust/doubt.ts';
import { OutageWatch } from '../trust/outage.ts';
import { type AskAgain, Sameness } from '../trust/sameness.ts';
import { barringRule } from '../url/robots.ts';
import { localVisitor } from '../visit/local.ts';
import type { Visitor, VisitPlan } from '../visit/plan.ts';
import type { CrawlContext, CrawlJob, Walk } from './context.ts';
import type { OpenSite } from './crawled.ts';
import { Frontier } from './frontier.ts';
import { gateOf, Scope } from './gate.ts';
import { GrowthWatch } from './growth.ts';
import { Traps } from './judge/traps/traps.ts';
import { Judge } from './judge/verdict.ts';

/** `crawledStart` is the start URL that the user gave or, if the site has moved, the URL that it redirects to. */
export async function setUp(
  job: CrawlJob,
  opened: OpenSite,
  crawledStart: string,
  needs: SiteNeeds,
): Promise<CrawlContext> {
  const { settings, state, call } = job;
  const { include, exclude, followActions, followNofollow, concurrency, rate, retries, documents } = settings;
  const { site, root, fetch, robots, siteSitemap } = opened;
  const start = site.toPublic(new URL(crawledStart));
  const barredBy = barringRule(robots.rules);
  const scope = new Scope(root);
  const gate = gateOf({
    start,
    scope,
    exclude,
    followActions,
    isSignedIn: hasCredentials(job) || settings.cookies,
    barredBy: (url) => (robots.rules.length ? barredBy(robots.pathOf(url)) : undefined),
  });
  const plan = planOf(job, opened, needs);
  const indexing = { engine: settings.engine, ignoreNoindex: settings.ignoreNoindex, nowMs: Date.now() };

  // Start the visitor before the run is recorded. Otherwise a missing browser would leave an unfinished run in the
  // state that cannot be resumed without a browser.
  const visitor = await visitorFor(job, fetch, plan).catch((error) => {
    throw needs.isRendered ? withoutBrowser(error, start) : error;
  });
  const { urls } = state;
  const planned = { address: site.address, root, start: crawledStart, needs, keys: runKeysOf(plan, root, settings) };
  const begin = async (): Promise<ReturnType<typeof beginRun>> => beginRun(state, planned, resumableRunOf(job));
  const { run, isResumed } = await begin().catch((error) => visitor.close().then(() => Promise.reject(error)));
  if (isResumed) call.notice('Resuming the unfinished crawl. --fresh starts over.');

  const wantsDocument = (url: string): boolean => documents ?? siteSitemap.names(urls.find(url));
  const visit: Visit = (url, known, signal) =>
    visitor.visit(url, wantsDocument(url) ? { ...known, wantsDocument: true } : known, signal);
  const pacer = new Pacer(visit, {
    concurrency,
    intervalMs: Math.max((robots.crawlDelaySeconds ?? 0) * 1000, rate ? 1000 / rate : 0),
    retries,
    onPause: (ms) => call.notice(`The server asks for a pause of ${Math.ceil(ms / 1000)}s.`),
  });

  const visits = new Visits(state.db, run.slot);
  const answered = new Column();
  const askAgain: AskAgain = (url, isRetried) => pacer.visit(url, undefined, call.signal, isRetried ? retries : 0);
  const stored = (url: string): Outcome | undefined => visits.get(urls.find(url))?.outcome;
  const sameness = new Sameness({ stored, askAgain });
  return {
    ...job,
    ...opened,
    ...newWalk({ settings, urls, gate, siteSitemap }),
    start,
    scope,
    gate,
    plan,
    needs,
    wantsDocument,
    pacer,
    indexing,
    judge: new Judge({
      site,
      urls,
      indexing,
      include,
      followNofollow,
      followActions,
      followsNoLink: job.list !== undefined,
    }),
    growth: followNofollow ? new GrowthWatch(call.notice) : undefined,
    run,
    isResumed,
    canReuse: !job.isFresh && job.previous.readKey === run.keys.read,
    requests: new RequestPlan(),
    urls,
    visits,
    pages: new Pages(state.db, run.slot),
    answered,
    outages: new OutageWatch(sameness, job.outageAdvice),
    doubts: new Doubts(job.previous, urls, sameness),
    askAgain,
    close: visitor.close,
  };
}

/**
 * Rewords the error of a browser that cannot start. The crawl chose to use one, not the user, so the message says why
 * it is needed and is no usage error.
 */
function withoutBrowser(error: unknown, start: string): unknown {
  if (!(error instanceof SitemapsmithError) || !['usage', 'browser-failed'].includes(error.code)) return error;
  return new SitemapsmithError(
    'browser-failed',
    `${start} is an app whose links need a browser. ${error.message} To read it without one, pass --render never.`,
  );
}

export function newWalk(parts: Pick<CrawlContext, 'settings' | 'urls' | 'gate' | 'siteSitemap'>): Walk {
  const { settings, urls, gate, siteSitemap } = parts;
  const { followTraps, maxDepth, maxPages } = settings;
  const traps = followTraps ? undefined : new Traps(urls, gate, (id) => siteSitemap.names(id));
  return {
    entrance: [],
    traps,
    frontier: new Frontier(urls, { gate, traps, maxDepth, maxPages }),
    unlinked: new Set(),
    searchFields: new Set(),
    progress: { done: 0, errors: 0, indexable: 0, hasUnknownLinks: false, hasLoadMore: false, hasAccepted: false },
  };
}

export function resumableRunOf({ state, isFresh, target }: CrawlJob): Run | undefined {
  return isFresh || target.folder ? undefined : unfinishedRunIn(state);
}

function hasCredentials({ target, settings }: CrawlJob): boolean {
  return target.auth !== undefined || target.secrets !== undefined || settings.header.length > 0;
}

function planOf({ settings, facts }: CrawlJob, { site, robots: { rules } }: OpenSite, needs: SiteNeeds): VisitPlan {
  const { documents = false, maxPageBytes, timeout, waitFor, contentSelector } = settings;
  const render = settings.render ?? (needs.isRendered || waitFor !== undefined ? 'always' : 'never');
  // hreflang needs no further fact, because every crawl reads each page's alternates.
  const forExtensions = needs.extensions.filter((name) => name !== 'hreflang');
  const read = { site: site.address, facts: [...new Set([...facts, ...forExtensions])], contentSelector };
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
  if (redis === undefined)
    return localVisitor(fetch, plan, { browser, userAgent: userAgentOf(userAgent), concurrency, warn });
  const { remoteVisitor } = await import('../visit/remote/coordinator.ts');
  const name = state.path ? resolve(state.path) : crypto.randomUUID();
  return remoteVisitor(
    redis,
    { plan, userAgent, cookies },
    { job: name, hasCredentials: hasCredentials(job), concurrency, warn },
  );
}
