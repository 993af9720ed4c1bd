// What a crawl is compared with. It can come from the state, `--dates`, `--previous` or the sitemap being replaced. This file
// chooses among them, and loads the others into the state, so that all later steps read a run in one way.

import type { Call } from '../core/call.ts';
import type { Destination } from '../core/model.ts';
import type { Fetch } from '../http/fetch.ts';
import type { CrawlSettings } from '../options/commands.ts';
import type { SitemapHistory } from '../sources/site-sitemap/site-sitemap.ts';
import { urlsOfRows } from '../sources/site-urls.ts';
import { type FileNaming, hasOurMark, isStillPublished, replacedRows, sitemapIn } from '../sources/sitemap-in-out.ts';
import { fileNameIn } from '../sources/sources.ts';
import { ImportedRun } from '../store/imported-run.ts';
import { moveOrigin } from '../store/move-origin.ts';
import { Pages } from '../store/pages.ts';
import { SiteEntries } from '../store/site-entries.ts';
import type { PublishedRun, State } from '../store/state.ts';
import { UrlList } from '../store/url-list.ts';
import { type StoredVisit, Visits } from '../store/visits.ts';
import { originOf } from '../url/normalise.ts';
import { areOneSite, type Site } from '../url/site.ts';
import { readDatesFile, stampOfDatesFile } from './dates-file.ts';
import { readPrevious } from './previous-sitemap.ts';
import { FIRST_COMPARABLE_DATES_FILE, wordsKeyOf } from './run-keys.ts';
import { dateKeeper } from './site-dates.ts';

export interface PreviousRun {
  /** How many URLs are in the sitemap that this run would replace. */
  readonly listed: number;
  /** The state's last published run, even where `--dates` tells of a later one. */
  readonly published: PublishedRun | undefined;
  /** The verdicts and dates of its pages. Undefined where there is no run to compare with. */
  readonly pages: Pages | undefined;
  /**
   * Whether `pages` has every URL that the previous run met. A run loaded from `--dates` or a sitemap has little more
   * than the listed ones.
   */
  readonly isComplete: boolean;
  /**
   * Whether the previous run made its fingerprints as this run does. If not, pages keep their dates and no text is
   * compared.
   */
  readonly canCompareText: boolean;
  /** What the made-up URL answered, as `Outcome.denial`, if that was a 403. */
  readonly madeUpDenial: number | undefined;
  /** The previous run's `keys.read`. If this run's is the same, it may reuse the stored visits. */
  readonly readKey: string | undefined;
  /** What the previous run knew of the site's own sitemaps, and of the files that we wrote. */
  readonly sitemaps: SitemapHistory | undefined;
  /** Nothing shows that the job has run before. */
  readonly isFirstRun: boolean;
  /** The previous run may have listed kinds of page that the current defaults leave out. See upgrade.ts. */
  readonly mayHaveOlderDefaults: boolean;
  /** A hash of the `--dates` file as this run found it. */
  readonly datesStamp: string | undefined;
  /** A URL's visit in the previous run. For a page that was in its grace, that is its last good visit. */
  visitOf(id: number): StoredVisit | undefined;
  wasListed(id: number): boolean;
  listedIds(): number[];
  /** The URLs that `listed` counts. They may come from the sitemap file, and so differ from those of `listedIds`. */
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

/** The previous run according to the state alone. If the state has published nothing, the result has no pages. */
export function previousRunIn(state: State, contentSelector: string | undefined): PreviousRun {
  const published = state.get('published');
  const pages = published && new Pages(state.db, published.slot);
  return {
    ...answersFrom(pages),
    listed: published?.listed ?? 0,
    published,
    isComplete: true,
    canCompareText: published?.keys.words === wordsKeyOf(contentSelector),
    readKey: published?.keys.read,
    madeUpDenial: published?.madeUpDenial,
    sitemaps: pages && {
      records: published.siteSitemaps,
      entries: SiteEntries.of(pages),
      ourStamps: recentStampsOf(published),
    },
    isFirstRun: !published,
    mayHaveOlderDefaults: !published || published.hasOlderDefaults === true,
    datesStamp: undefined,
  };
}

/**
 * Hashes of the sitemap or index that this run wrote, and of those that earlier runs wrote. The parts need none,
 * because they are recognised through their index.
 */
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
  const datesStamp = settings.dates && (await stampOfDatesFile(settings.dates));
  // If the state's last run neither read nor wrote this version of the dates file, assume that a later run on another
  // machine wrote it, and prefer it to the state.
  const later = datesStamp && !published?.datesStamps?.includes(datesStamp) ? settings.dates : undefined;
  const run = {
    ...inState,
    ...(later && (await importDates(later, root, inState, state, contentSelector))),
    datesStamp,
  };
  if (published && (await isStillPublished(destination, published))) return { ...run, listed: published.listed };

  let inDestination: number | undefined;
  const onDates = dateKeeper(state, 'replaced');
  // Without a state or a dates file, the sitemap in the destination serves as the previous run. For a build folder it
  // does so only if we wrote it, because the site's generator makes its own sitemap anew with each build.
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

  // Choose the size that the guard compares with. Usually it is that of the sitemap in the destination. A newly
  // imported dates file wins if it lists at least as many, or if the site is a build folder, whose generator may list
  // more pages than we do.
  if (inDestination === undefined || (later && (sources.isBuildFolder || run.listed >= inDestination))) return run;
  async function* listedUrls(): AsyncGenerator<string> {
    for await (const rows of replacedRows(destination, settings)) yield* urlsOfRows(rows, site, {});
  }
  return { ...run, listed: inDestination, listedUrls };
}

/** After a move to https, or to or from `www`, pairs the previous run's pages with those of `origin` by their paths. */
export function followMove(state: State, { pages }: PreviousRun, origin: string): void {
  const [url] = pages?.listedUrls() ?? [];
  if (pages && url && originOf(url) !== origin && areOneSite(url, `${origin}/`))
    moveOrigin(state, pages, originOf(url), origin);
}

async function holdsOurs(destination: Destination, naming: FileNaming): Promise<boolean> {
  const found = await sitemapIn({ destination, naming });
  return found !== undefined && hasOurMark(found.name, found.content);
}

function answersFrom(
  pages: Pages | undefined,
): Pick<PreviousRun, 'pages' | 'visitOf' | 'wasListed' | 'listedIds' | 'listedUrls'> {
  const visits = pages && new Visits(pages.db, pages.slot);
  return {
    pages,
    visitOf: (id) => visits?.get(id),
    wasListed: (id) => pages?.isListed(id) === true,
    listedIds: () => pages?.idsWith(null) ?? [],
    listedUrls: () => pages?.listedUrls() ?? [],
  };
}

async function importDates(
  path: string,
  root: string,
  inState: PreviousRun,
  state: State,
  contentSelector: string | undefined,
): Promise<Partial<PreviousRun>> {
  const imported = new ImportedRun(state);
  const header = await readDatesFile(path, root, (lines) => imported.add(lines));
  const { pages } = imported;
  return {
    ...answersFrom(pages),
    listed: pages.counts().listed,
    isComplete: false,
    canCompareText: header.version >= FIRST_COMPARABLE_DATES_FILE && header.contentSelector === contentSelector,
    readKey: undefined,
    madeUpDenial: header.madeUpDenial,
    sitemaps: {
      records: header.siteSitemaps,
      entries: SiteEntries.of(pages),
      ourStamps: [...header.ourStamps, ...(inState.sitemaps?.ourStamps ?? [])],
      dated: pages,
    },
    isFirstRun: false,
    mayHaveOlderDefaults: header.version < 3,
  };
}

/**
 * Takes `listed` and `listedUrls` from `list`, which is `--previous` or the sitemap in `--out`. If neither the state
 * nor `--dates` gave any pages, its URLs also become the previous run's pages.
 */
function withNamedSitemap(run: PreviousRun, list: UrlList, state: State): PreviousRun {
  const sitemap = { listed: list.size(), listedUrls: () => list.each() };
  if (run.pages) return { ...run, ...sitemap };
  const imported = new ImportedRun(state);
  imported.addUrls(list.each());
  return { ...run, ...answersFrom(imported.pages), ...sitemap, isComplete: false };
}
