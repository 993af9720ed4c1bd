// Reads the site's own sitemap, and learns from it and from the start page how the site's pages must be read.

import type { Extensions, Video } from '../core/entry.ts';
import { alternatesOf, type Content, type Outcome } from '../core/outcome.ts';
import { factIn } from '../extract/fact.ts';
import { images } from '../extract/facts/images.ts';
import { videos } from '../extract/facts/videos.ts';
import { recentFormerPages } from '../history/former-pages.ts';
import { keepDatesOf } from '../history/site-dates.ts';
import type { Fetch } from '../http/fetch.ts';
import { isTransient, retryAfterMs, withRetries } from '../http/retry.ts';
import { fetchRobots } from '../http/robots-file.ts';
import type { Search } from '../sources/site-sitemap/site-sitemap.ts';
import type { SiteNeeds } from '../store/state.ts';
import { parseHttpUrl, pathOf } from '../url/normalise.ts';
import { patternMatcher } from '../url/patterns.ts';
import { barringRule, readRobots } from '../url/robots.ts';
import type { Site } from '../url/site.ts';
import type { BuildFolder } from '../visit/folder/folder.ts';
import { redatedIds } from './carry-over.ts';
import type { CrawlContext, CrawlJob } from './context.ts';
import type { OpenSite } from './crawled.ts';

/** A folder's sitemap says how the site spells its URLs, so it is read before any page is. */
export async function readFolderSitemap(folder: BuildFolder, opened: OpenSite, job: CrawlJob): Promise<void> {
  const { site, robots, siteSitemap } = opened;
  const { state, call } = job;
  // If the folder is served under a path such as /docs/, its robots.txt is not at the root and its rules do not apply.
  // Read it anyway, because it may name the sitemap.
  const own = await fetchRobots(folder.fetch, site.address.public.slice(0, -1), 0, call.signal, () => {});
  await readSitemap(opened, job, {
    inRobots: [...robots.sitemaps, ...readRobots(own).sitemaps],
    linked: folder.readHome()?.sitemaps ?? [],
    mayRequest: () => true,
    // An index may name its parts on another host, such as the site with `www`. Put the site's own origin in front, so
    // that they are read from the folder and not from the network.
    fetchFor: () => (url, request) => folder.fetch(site.origin + url.slice(new URL(url).origin.length), request),
  });
  folder.spellBy((url) => siteSitemap.names(state.urls.find(url)));
}

/** Called once the start page has been visited. Reads the site's own sitemap, unless that is done, and says what the site needs. */
export async function learnNeeds(context: CrawlContext): Promise<SiteNeeds> {
  const { settings, robots, pacer, fetch, siteSitemap, optionalExtensions = [], call } = context;
  const startPage = startContentOf(context);
  const barredBy = barringRule(robots.rules);
  const excludedBy = patternMatcher(settings.exclude);
  await readSitemap(context, context, {
    inRobots: robots.sitemaps,
    linked: startPage?.sitemaps ?? [],
    mayRequest(url, isGuess) {
      // If the start page could not be read, do not try the usual names of a sitemap, since those requests would fail
      // too.
      if (isGuess && startPage === undefined) return false;
      const isBarred = barredBy(robots.pathOf(url)) !== undefined || excludedBy(pathOf(url)) !== undefined;
      // An audit checks every sitemap that the site names.
      return !isBarred || (!isGuess && context.sitemapCheck !== undefined);
    },
    fetchFor: (isExpected) => retrying(pacer.spaced(fetch), isExpected ? settings.retries : 0, call.signal),
  });
  return {
    isRendered: settings.render === undefined && startPage?.isShell === true,
    extensions: siteSitemap.extensions.filter((name) => optionalExtensions.includes(name)),
  };
}

function startContentOf({ entrance, urls, visits }: CrawlContext): Content | undefined {
  return visits.get(urls.find(entrance.at(-1) as string))?.outcome.content;
}

async function readSitemap({ siteSitemap }: OpenSite, job: CrawlJob, search: Search): Promise<void> {
  const { settings, state, sitemapCheck, list, call } = job;
  if (!settings.siteSitemap || list !== undefined || siteSitemap.recordsRead !== undefined) return;
  await siteSitemap.read(search);
  keepDatesOf(state, siteSitemap.entries);
  // An audit reports an unreadable sitemap as a finding, so it needs no warning.
  for (const { hasFailed, error } of sitemapCheck ? [] : siteSitemap.unread)
    if (hasFailed) call.warn('sitemap-not-read', `The site's own sitemap was not read to its end. ${error.message}`);
}

function retrying(fetch: Fetch, retries: number, signal: AbortSignal): Fetch {
  return (url, request) =>
    withRetries(
      async (tries) => {
        const reply = await fetch(url, request);
        if (isTransient(reply.status) && tries < retries) await reply.discard();
        return reply;
      },
      (reply) => (isTransient(reply.status) ? { retryAfterMs: retryAfterMs(reply) } : undefined),
      retries,
      signal,
    );
}

/** After settling. Stores the URLs that the site's sitemaps name, for this run's verdicts and for the next run. */
export function keepSiteEntries(context: CrawlContext): void {
  const { siteSitemap, pages, previous, frontier, visits, requests, site, indexing } = context;
  const replaced = siteSitemap.records.flatMap((record, i) => (siteSitemap.isReplaced(record) ? i : []));
  // If URLs are remembered from a sitemap that this run did not read, keep those that were listed lately even if they
  // are gone now. Nothing else would lead to such a page if it came back.
  const isRemembered = siteSitemap.records.length > (siteSitemap.recordsRead ?? 0);
  const former = isRemembered ? recentFormerPages(previous, indexing.nowMs).map(({ id }) => id) : [];
  const listedLately = new Set(isRemembered ? former.concat(previous.listedIds()) : []);
  siteSitemap.entries.keepFor(pages, {
    keptUnmet: frontier.queued > 0 ? replaced : [],
    keepsGone: (id) => listedLately.has(id),
    earlier: previous.sitemaps?.entries,
    stillToRequest: requests.isSample ? redatedIds(context).filter((id) => requests.carries(id)) : [],
    extensionsToKeep: (id, extensions) => beyondThePage(extensions, visits.get(id)?.outcome, site),
  });
}

/**
 * Returns the alternates, images and videos that the site's sitemap gives for a page and that the page itself lacks.
 * Only these are stored, because the others are read from the page in each run.
 */
function beyondThePage(extensions: Extensions, outcome: Outcome | undefined, site: Site): Extensions | undefined {
  const spelt = (typed: string): string[] => {
    const url = typed === '' ? undefined : parseHttpUrl(typed, site.origin);
    return url ? [site.toPublic(url)] : [];
  };
  const speltVideo = (video: Video): Video => ({
    ...video,
    thumbnailLoc: spelt(video.thumbnailLoc)[0] ?? '',
    contentLoc: video.contentLoc && spelt(video.contentLoc)[0],
    playerLoc: video.playerLoc && spelt(video.playerLoc)[0],
  });
  const ownImages = factIn(outcome?.content, images) ?? [];
  const kept = Object.entries({
    hreflang:
      alternatesOf({ outcome }).length > 0
        ? []
        : extensions.hreflang?.flatMap((link) => spelt(link.href).map((href) => ({ ...link, href }))),
    images: extensions.images?.flatMap(spelt).filter((url) => !ownImages.includes(url)),
    videos: factIn(outcome?.content, videos) ? [] : extensions.videos?.map(speltVideo),
  }).filter(([, items]) => items?.length);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
