// What a crawl is compared with. It can come from the state, `--dates`, `--previous` or the sitemap being replaced, and
// this file alone decides between them.

import type { Call } from '../core/call.ts';
import type { Destination } from '../core/model.ts';
import type { Fetch } from '../http/fetch.ts';
import type { CrawlSettings } from '../options/commands.ts';
import type { SitemapHistory } from '../sources/site-sitemap/site-sitemap.ts';
import { urlsOfRows } from '../sources/site-urls.ts';
import type { FileNaming } from '../sources/sitemap-in-out.ts';
import { hasOurMark, isStillPublished, replacedRows, sitemapIn } from '../sources/sitemap-in-out.ts';
import { fileNameIn } from '../sources/sources.ts';
import { isListedLine, runOfDatedPages } from '../store/dated-pages.ts';
import { Pages } from '../store/pages.ts';
import { SiteEntries } from '../store/site-entries.ts';
import type { PublishedRun, State } from '../store/state.ts';
import { UrlList } from '../store/url-list.ts';
import type { StoredVisit } from '../store/visits.ts';
import { Visits } from '../store/visits.ts';
import type { Site } from '../url/site.ts';
import type { DatesFile } from './dates-file.ts';
import { fingerprintsInFile, readDatesFile, visitFromDates } from './dates-file.ts';
import { readPrevious } from './previous-sitemap.ts';
import type { Fingerprints } from './run-keys.ts';
import { fingerprintsOf } from './run-keys.ts';
import { dateKeeper } from './site-dates.ts';

export interface PreviousRun {
  /** How many URLs the sitemap has now. */
  readonly listed: number;
  /** The state's last published run, even where `--dates` tells of a later one. */
  readonly published: PublishedRun | undefined;
  /** The verdicts and dates of its pages. Undefined where only a sitemap tells of the run, or nothing does. */
  readonly pages: Pages | undefined;
  /** What added and removed URLs are counted against. */
  readonly baseline: Pages | UrlList | undefined;
  readonly fingerprints: Fingerprints;
  /** Only the state keeps the links of each page. */
  readonly knowsLinks: boolean;
  /** What it knew of the site's own sitemaps and of ours. Undefined where `pages` is. */
  readonly sitemaps: SitemapHistory | undefined;
  /** Nothing shows that the job has run before. */
  readonly isFirstRun: boolean;
  /** It is not known to have listed by today's defaults. */
  readonly mayHaveOlderDefaults: boolean;
  /** A hash of the `--dates` file as this run found it. */
  readonly datesStamp: string | undefined;
  /** What a URL gave. For a page in its grace, that is its last good answer. */
  visitOf(id: number): StoredVisit | undefined;
  wasListed(id: number): boolean;
  listedIds(): number[];
  /** The URLs that the sitemap has now, from whichever source `listed` counts. */
  listedUrls(): AsyncIterable<string> | Iterable<string>;
}

/** Where a job that writes a sitemap can learn of its previous run, beside the state. */
export interface OtherSources {
  readonly settings: Pick<CrawlSettings, 'dates' | 'previous' | 'encoding'> & FileNaming;
  readonly site: Site;
  readonly root: string;
  readonly isBuildFolder: boolean;
  readonly destination: Destination;
  /** For a `--previous` that is a URL. */
  readonly fetch: Fetch;
  readonly call: Call;
}

/** The state's last published run, which may be none. */
export function previousRunIn(state: State, contentSelector: string | undefined): PreviousRun {
  const published = state.get('published');
  const pages = published && new Pages(state.db, published.slot);
  const visits = published && new Visits(state.db, published.slot);
  return {
    ...answersFrom(pages),
    listed: published?.listed ?? 0,
    published,
    fingerprints: fingerprintsOf(published?.keys.words, contentSelector),
    knowsLinks: published !== undefined,
    sitemaps: pages && {
      records: published.siteSitemaps,
      entries: SiteEntries.of(pages),
      ourStamps: recentStampsOf(published),
    },
    isFirstRun: !published,
    mayHaveOlderDefaults: !published || published.hasOlderDefaults === true,
    datesStamp: undefined,
    visitOf: (id) => visits?.get(id),
  };
}

/** Those of the sitemap or index that the run wrote, and that the runs before it did. Parts are known by their index. */
function recentStampsOf({ sitemaps: [address], stamps, earlierStamps = [] }: PublishedRun): string[] {
  const latest = address && stamps[fileNameIn(address)];
  return latest ? [latest, ...earlierStamps] : [...earlierStamps];
}

export async function openPreviousRun(
  state: State,
  contentSelector: string | undefined,
  sources: OtherSources,
): Promise<PreviousRun> {
  const { settings, site, root, destination, call } = sources;
  const inState = previousRunIn(state, contentSelector);
  const { published } = inState;
  const file = settings.dates === undefined ? undefined : await readDatesFile(settings.dates, root, call.warn);
  // A file that the state has not seen comes from a later run on another machine.
  const later = published?.datesStamps?.includes(file?.stamp) ? undefined : file;
  const run = { ...(later ? withDatesFile(inState, later, state, contentSelector) : inState), datesStamp: file?.stamp };
  if (published && (await isStillPublished(destination, published))) return { ...run, listed: published.listed };

  let inDestination: number | undefined;
  const onDates = dateKeeper(state, 'replaced');
  // A build's own sitemap is made anew each time, and tells of no run.
  const isKnownAsOurs = !run.pages && (await holdsOurs(destination, settings));
  const isOfARun = isKnownAsOurs || (!run.pages && !sources.isBuildFolder);
  const replaced = isOfARun ? new UrlList(state.db, 'replaced') : undefined;
  for await (const rows of replacedRows(destination, settings)) {
    inDestination = (inDestination ?? 0) + rows.length;
    const urls = urlsOfRows(rows, site, { onDates });
    replaced?.add(urls.filter((url) => site.has(url)));
  }
  const named =
    settings.previous !== undefined && (!published || inDestination === undefined)
      ? await readPrevious(settings.previous, state, site, sources.fetch, call, settings.encoding)
      : undefined;
  if (named) return { ...withNamedSitemap(run, named, state), isFirstRun: false };
  if (replaced?.size()) return { ...withNamedSitemap(run, replaced, state), isFirstRun: !isKnownAsOurs };

  // The sitemap in a build folder is its generator's, which may list more than we did. Elsewhere the dates file may be stale.
  if (inDestination === undefined || (later && (sources.isBuildFolder || run.listed >= inDestination))) return run;
  async function* listedUrls(): AsyncGenerator<string> {
    for await (const rows of replacedRows(destination, settings)) yield* urlsOfRows(rows, site, {});
  }
  return { ...run, listed: inDestination, listedUrls };
}

async function holdsOurs(destination: Destination, naming: FileNaming): Promise<boolean> {
  const found = await sitemapIn({ destination, naming });
  return found !== undefined && hasOurMark(found.name, found.content);
}

function answersFrom(
  pages: Pages | undefined,
): Pick<PreviousRun, 'pages' | 'baseline' | 'wasListed' | 'listedIds' | 'listedUrls'> {
  return {
    pages,
    baseline: pages,
    wasListed: (id) => pages?.isListed(id) === true,
    listedIds: () => pages?.idsWith(null) ?? [],
    listedUrls: () => pages?.listedUrls() ?? [],
  };
}

function withDatesFile(
  run: PreviousRun,
  file: DatesFile,
  { db, urls }: State,
  contentSelector: string | undefined,
): PreviousRun {
  const pages = runOfDatedPages(db, urls, file.pages);
  const listed = file.pages.filter(isListedLine);
  const byId = new Map(listed.map((page) => [urls.idOf(page.url), page]));
  return {
    ...run,
    ...answersFrom(pages),
    listed: listed.length,
    fingerprints: fingerprintsInFile(file, contentSelector),
    knowsLinks: false,
    sitemaps: {
      records: file.siteSitemaps,
      entries: SiteEntries.of(pages),
      ourStamps: [...file.ourStamps, ...(run.sitemaps?.ourStamps ?? [])],
      dated: listed,
    },
    isFirstRun: false,
    mayHaveOlderDefaults: file.version < 3,
    visitOf(id) {
      const page = byId.get(id);
      return page && visitFromDates(page);
    },
  };
}

/** `--previous`, or the file in `--out`, says what the sitemap has now. It stands in for the run's pages only where those are unknown. */
function withNamedSitemap(run: PreviousRun, list: UrlList, { urls }: State): PreviousRun {
  const sitemap = { listed: list.size(), listedUrls: () => list.each() };
  if (run.pages) return { ...run, ...sitemap };
  return {
    ...run,
    ...sitemap,
    baseline: list,
    wasListed: (id) => list.has(urls.urlOf(id)),
    listedIds: () => Array.from(list.each(), (url) => urls.idOf(url)),
  };
}
