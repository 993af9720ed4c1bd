// Prepares a site before its first page is read: works out its address and how to request from it, and reads its
// robots.txt.

import { readInput } from '../files/read.ts';
import { followMove } from '../history/previous-run.ts';
import { usingHttp } from '../http/client.ts';
import { withCredentials } from '../http/credentials.ts';
import type { Fetch } from '../http/fetch.ts';
import { fetchRobots } from '../http/robots-file.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import { SiteSitemap } from '../sources/site-sitemap/site-sitemap.ts';
import { pathOf } from '../url/normalise.ts';
import { readRobots, robotsText } from '../url/robots.ts';
import type { Site } from '../url/site.ts';
import { appFetch } from '../visit/app.ts';
import { findHost } from '../visit/folder/find-host.ts';
import { type BuildFolder, openFolder } from '../visit/folder/folder.ts';
import type { CrawlJob } from './context.ts';
import type { OpenSite, SiteRobots } from './crawled.ts';
import { readFolderSitemap } from './learn-site.ts';
import { resolveSite, type Target } from './target.ts';

const MAX_CRAWL_DELAY_SECONDS = 300;

/**
 * Runs `work` with the job's HTTP client. If the `fetch` option is set, that function answers for the site in place of
 * the network.
 */
export function usingSiteHttp<T>(
  target: Target,
  settings: CrawlingSettings,
  work: (http: Fetch) => Promise<T>,
): Promise<T> {
  const app = settings.fetch;
  return usingHttp(settings, (network) => work(app ? appFetch(app, target.start, settings, network) : network));
}

/** Returns the `Fetch` for a live site, which adds the user's credentials to the requests for that site. */
export function fetchFor(
  { target, http, settings }: Pick<CrawlJob, 'target' | 'http' | 'settings'>,
  site: Site,
): Fetch {
  return withCredentials(http, site.crawledOrigin, {
    auth: target.auth,
    secrets: target.secrets,
    header: settings.header,
    cookies: settings.cookies,
  });
}

/** `crawledStart` is the start URL that the user gave or, if the site has moved, the URL that it redirects to. */
export async function openSite(job: CrawlJob, crawledStart: string): Promise<OpenSite> {
  const { settings, target, state, previous, out, sitemapCheck: check, call } = job;
  const { site, root } = resolveSite(target, new URL(crawledStart).origin, settings);
  followMove(state, previous, site.origin);
  const history = previous.sitemaps;
  const siteSitemap = new SiteSitemap({ state, site, root, history, out, check, signal: call.signal });
  const folder = target.folder === undefined ? undefined : await buildFolderAt(target.folder, site, job);
  const fetch = folder?.fetch ?? fetchFor(job, site);
  const robots = await robotsOf(job, site, fetch);
  const delaySeconds = folder ? 0 : Math.min(robots.crawlDelaySeconds ?? 0, MAX_CRAWL_DELAY_SECONDS);
  if (delaySeconds > 0) call.notice(`robots.txt asks for ${delaySeconds}s between requests.`);
  const opened = { site, root, fetch, folder, siteSitemap, robots: { ...robots, crawlDelaySeconds: delaySeconds } };
  if (folder) await readFolderSitemap(folder, opened, job);
  return opened;
}

function buildFolderAt(path: string, site: Site, { settings, http, call }: CrawlJob): Promise<BuildFolder> {
  const found = settings.hosting ? undefined : findHost(path);
  if (found) call.notice(`Reading the folder as with --hosting ${found.hosting}, since the project has ${found.file}.`);
  return openFolder(path, site, { ...settings, hosting: settings.hosting ?? found?.hosting }, http, call.warn);
}

async function robotsOf({ settings, call }: CrawlJob, site: Site, fetch: Fetch): Promise<SiteRobots> {
  const { robotsFile, ignoreRobots, retries } = settings;
  let text = '';
  if (robotsFile !== undefined && !ignoreRobots) text = robotsText(readInput(robotsFile, '--robots-file'));
  else if (!ignoreRobots) text = await fetchRobots(fetch, site.crawledOrigin, retries, call.signal, call.warn);
  // A fetched robots.txt is matched against the crawled paths. A `--robots-file` is written for the public site, so it
  // is matched against the public paths.
  return { ...readRobots(text), text, pathOf: (url) => pathOf(robotsFile === undefined ? site.toCrawled(url) : url) };
}
