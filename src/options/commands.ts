// Which options each command takes, in the groups that help shows.

import { AUDIT, PASSING } from './audit.ts';
import { ACCESS, ALERTING, APP, NETWORK, PACE, RENDER, RERUN, redisUrl, SCOPE, SITE, TIMEOUT } from './crawling.ts';
import { flag, text } from './kinds.ts';
import { EXTENSIONS, GUARD, HISTORY, LAYOUT, LIST, OUTPUT, REPORTS } from './output.ts';
import type { OptionTable, Settings } from './resolve.ts';
import { MONITORING, NOTIFY, SCHEDULE } from './scheduling.ts';

/** What every crawl takes, whatever it makes of the result. */
const VISITING = { ...SITE, ...SCOPE, ...PACE, ...ACCESS, ...APP, ...RENDER };

/** What `crawl` and `audit` share. */
export const CRAWLING = { ...VISITING, ...REPORTS, encoding: LIST.encoding };
export type CrawlingSettings = Settings<typeof CRAWLING> & Partial<Settings<typeof RERUN>>;

export const CRAWL_PAGES = { ...VISITING, encoding: LIST.encoding, fresh: GUARD.fresh, force: GUARD.force };

/** For requests to a bucket, a search engine, a webhook or a monitor. */
const SENDING = { timeout: TIMEOUT, retries: PACE.retries, ...NETWORK };
export type SendingSettings = Settings<typeof SENDING>;

/** Enough to tell which state is meant. */
const JOB = { ...SITE, out: OUTPUT.out, name: OUTPUT.name };

const CRAWL = { ...CRAWLING, ...OUTPUT, ...EXTENSIONS, ...GUARD, ...RERUN, ...ALERTING };

export const COMMAND_OPTIONS = {
  init: CRAWL,
  crawl: CRAWL,
  build: { ...OUTPUT, publicUrl: SITE.publicUrl, ...LIST, maxDrop: GUARD.maxDrop, force: GUARD.force, ...SENDING },
  validate: {
    engine: LAYOUT.engine,
    domain: LIST.domain,
    encoding: LIST.encoding,
    ...PASSING,
    timeout: TIMEOUT,
    ...ACCESS,
  },
  audit: { ...CRAWLING, ...AUDIT },
  why: JOB,
  diff: { ...JOB, ...HISTORY, previous: GUARD.previous, encoding: LIST.encoding, timeout: TIMEOUT, ...NETWORK },
  notify: { ...JOB, ...NOTIFY, ...SENDING },
  schedule: { ...CRAWL, alertOn: { ...ALERTING.alertOn, default: 'error' }, ...NOTIFY, ...SCHEDULE, ...MONITORING },
  web: {},
  worker: {
    redis: { kind: redisUrl, help: 'The Redis that crawls share their visits on' },
    site: SITE.site,
    concurrency: PACE.concurrency,
    browser: RENDER.browser,
    ...ACCESS,
  },
} satisfies Record<string, OptionTable>;
export type CrawlSettings = Settings<typeof COMMAND_OPTIONS.crawl>;
export type CommandName = keyof typeof COMMAND_OPTIONS;

export const CONFIG_FILES = ['sitemapsmith.config.json', 'sitemapsmith.config.js', 'sitemapsmith.config.mjs'] as const;

/** Options of the command line alone: the library neither prints nor reads a config file. */
export const GENERAL = {
  config: {
    kind: text('file'),
    help: 'The config file. Default: sitemapsmith.config.json, .js or .mjs, if there is one',
  },
  json: { kind: flag, default: false, help: 'Print the result as one JSON object' },
  quiet: { kind: flag, default: false, help: 'Print no progress and no summary' },
  verbose: { kind: flag, default: false, help: 'Print each request, and a stack trace with an error' },
};

export const GROUPS: Readonly<Record<string, OptionTable>> = {
  Site: { ...SITE, ...APP },
  Output: OUTPUT,
  Lists: LIST,
  Extensions: EXTENSIONS,
  'What to crawl': SCOPE,
  Safety: GUARD,
  'From run to run': { ...RERUN, ...ALERTING, since: HISTORY.since },
  Findings: AUDIT,
  Reports: REPORTS,
  Schedule: SCHEDULE,
  Monitoring: MONITORING,
  'Search engines': NOTIFY,
  Pace: PACE,
  Access: ACCESS,
  'Rendering and workers': RENDER,
  General: GENERAL,
};

/** Every key that a config file may hold. */
export const ALL_OPTIONS: OptionTable = Object.assign({}, ...Object.values(GROUPS));

/** The first group that has the option. */
export function groupOf(name: string): string {
  return Object.keys(GROUPS).find((group) => name in (GROUPS[group] as OptionTable)) as string;
}
