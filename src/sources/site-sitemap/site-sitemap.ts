// Finds the site's own sitemaps and reads each once: those that robots.txt names, or else the first that a link or a usual name
// leads to, and the file in `--out`. Only the crawled site is asked.

import { EXTENSION_NAMES, type ExtensionName } from '../../entry.ts';
import { SitemapsmithError } from '../../errors.ts';
import type { Fetch } from '../../http/fetch.ts';
import type { Row } from '../../lists/row.ts';
import { Column } from '../../store/column.ts';
import type { DatedPage } from '../../store/dated-pages.ts';
import { SiteEntries, type SitemapRecord } from '../../store/site-entries.ts';
import type { State } from '../../store/state.ts';
import type { Site } from '../../url/site.ts';
import { urlsOfRows } from '../site-urls.ts';
import { type SitemapPlace, sitemapIn, stampOf } from '../sitemap-in-out.ts';
import { type ListSource, readRows, StatusError, urlSource } from '../sources.ts';
import { guessedAddresses, sitemapsInRobots } from './find.ts';
import { addRemembered, type Found, type RememberedSitemaps } from './memory.ts';
import { DatesFileMatch, type Sighting, watched } from './whose.ts';

/** Hands over the rows of a sitemap and its parts, and resolves to whether all could be read. Rejects if the sitemap cannot. */
export type ReadEntries = (source: ListSource, onRow: (row: Row) => void, site: Site) => Promise<boolean>;

/** What the run before knows of sitemaps. */
export interface SitemapHistory extends RememberedSitemaps {
  /** Hashes of the files that this job wrote lately. */
  readonly ourStamps: readonly string[];
  /** The pages that a dates file lists, where that file is all that tells of the run. */
  readonly dated?: readonly DatedPage[] | undefined;
}

interface Surroundings {
  readonly state: State;
  readonly site: Site;
  readonly root: string;
  readonly history: SitemapHistory | undefined;
  readonly out: SitemapPlace | undefined;
  /** An audit reads with its own checks, and it checks our files too. */
  readonly check: ReadEntries | undefined;
  readonly signal: AbortSignal;
}

/** How the site is asked. */
export interface Search {
  /** The `Sitemap:` lines of robots.txt, and what the start page names by `<link rel=sitemap>`. */
  readonly inRobots: readonly string[];
  readonly linked: readonly string[];
  /** Whether an address that is only a guess may be requested. */
  mayGuess(url: string): boolean;
  /** `isExpected` is set where there is a reason to think that the file is there, so that a failure is worth a retry. */
  fetchFor(isExpected: boolean): Fetch;
}

/** An address that gave no sitemap, or not all of it. */
export interface Unread {
  readonly address: string;
  readonly isGuess: boolean;
  readonly error: SitemapsmithError;
}

export class SiteSitemap {
  /** Those that this run read come first, and then those that it only remembers. */
  readonly records: SitemapRecord[] = [];
  readonly entries: SiteEntries;
  readonly unread: Unread[] = [];
  /** Hashes of our unmarked files as they are once unpacked, for a later run to know them by. */
  readonly ourStamps: string[] = [];
  /** False where one that should be there could not be read to its end. */
  isWhole = true;
  /** How many of `records` this run has read. Undefined until it has looked. */
  recordsRead: number | undefined;
  readonly #around: Surroundings;
  readonly #found = new Map<string | undefined, Found>();
  readonly #stampsRead = new Set<string | undefined>();
  readonly #isNamed = new Column();

  constructor(around: Surroundings) {
    this.#around = around;
    this.entries = SiteEntries.gathering(around.state.db);
  }

  names(id: number): boolean {
    return this.#isNamed.get(id) === 1;
  }

  get extensions(): ExtensionName[] {
    return EXTENSION_NAMES.filter((name) => this.records.some(({ extensions }) => extensions.includes(name)));
  }

  async read(search: Search): Promise<void> {
    const { state, site, root, history, out, check } = this.#around;
    const inOut = out && (await sitemapIn(out));
    const isOutRecorded = inOut !== undefined && history?.ourStamps.includes(stampOf(inOut.content)) === true;
    if (isOutRecorded && inOut.name.endsWith('.gz')) await this.#learnUnpackedStamp(inOut.source);

    const named = sitemapsInRobots(search.inRobots, site);
    for (const address of named) await this.#readAddress(address, false, search);
    const isEnough = (found: Found): boolean => found === 'whole' || (found === 'ours' && check !== undefined);
    for (const address of guessedAddresses(root, search.linked)) {
      if (this.records.length > 0 || [...this.#found.values()].some(isEnough)) break;
      if (!named.includes(address) && site.has(address) && search.mayGuess(address))
        await this.#readAddress(address, true, search);
    }
    if (inOut && !isOutRecorded && !this.#stampsRead.has(stampOf(inOut.content)))
      this.#found.set(undefined, (await this.#readOne(inOut.source, undefined, false)).found);

    this.recordsRead = this.records.length;
    if (history) addRemembered(this.records, this.entries, history, this.#found);
    const ids = this.entries.ids('all');
    state.urls.keep(ids);
    for (const id of ids) this.#isNamed.set(id, 1);
  }

  /** A state knows a compressed file by its bytes, and a server may send it unpacked. */
  async #learnUnpackedStamp(source: ListSource): Promise<void> {
    const seen: Sighting = { isMarked: false, isPartMarked: false };
    for await (const _ of watched(source, seen, { isGuess: false, readsOurs: false }).bytes());
    if (seen.stamp) this.ourStamps.push(seen.stamp);
  }

  async #readAddress(address: string, isGuess: boolean, search: Search): Promise<void> {
    const { site, history, signal } = this.#around;
    if (!site.has(address)) {
      const message = `robots.txt names ${address}, which is on another host and is not requested.`;
      this.unread.push({ address, isGuess, error: new SitemapsmithError('source-elsewhere', message) });
      return;
    }
    const isExpected = !isGuess || history?.records.some((old) => old.address === address && !old.isTakenOver) === true;
    const locate = (url: string): string => site.toCrawled(url);
    // Once a guess has answered, its parts are expected.
    let requests = 0;
    const fetch: Fetch = (url, request) => search.fetchFor(isExpected || requests++ > 0)(url, request);
    const { found, error } = await this.#readOne(
      urlSource(locate(address), { fetch, signal, locate }),
      address,
      isGuess,
    );
    const hasFailed = found === 'failed' && (isExpected || this.records.at(-1)?.address === address);
    this.#found.set(address, found === 'failed' && !hasFailed ? 'none' : found);
    if (hasFailed) this.isWhole = false;
    if (error) this.unread.push({ address, isGuess: isGuess && !hasFailed, error });
  }

  async #readOne(
    source: ListSource,
    address: string | undefined,
    isGuess: boolean,
  ): Promise<{ found: Found; error: SitemapsmithError | undefined }> {
    const { state, site, root, history, check, signal } = this.#around;
    const sitemap = this.records.length;
    const seen: Sighting = { isMarked: false, isPartMarked: false };
    const extensions = new Set<ExtensionName>();
    const wasSitesOwn = history?.records.some((old) => old.address === address && !old.isTakenOver);
    let match: DatesFileMatch | undefined;
    let urls = 0;
    const onRow = (row: Row): void => {
      if (seen.isMarked || seen.isPartMarked) return;
      // Our XML has had the mark since the site's own was read here, so the same URLs and dates only show that we agree with it.
      if (history?.dated && !(wasSitesOwn && row.isSitemapEntry)) match ??= new DatesFileMatch(history.dated);
      match?.note(row);
      const [url] = urlsOfRows([row], site, {});
      if (url === undefined || !`${url}/`.startsWith(root)) return;
      urls++;
      for (const name of row.extensions ? EXTENSION_NAMES : []) if (row.extensions?.[name]) extensions.add(name);
      this.entries.add(
        state.urls.idOf(url),
        { sitemap, isStartingPoint: true, extensions: row.extensions },
        row.lastmod,
      );
    };

    let error: SitemapsmithError | undefined;
    const readLeniently: ReadEntries = async (from) => {
      for await (const { rows } of readRows(from, { onBadPart: (bad) => (error ??= bad) })) rows.forEach(onRow);
      return error === undefined;
    };
    let found: Found;
    try {
      const files = watched(source, seen, { isGuess, readsOurs: check !== undefined });
      found = (await (check ?? readLeniently)(files, onRow, site)) ? 'whole' : 'failed';
    } catch (thrown) {
      // A destination that fails to answer must not pass for one without a sitemap.
      if (!(thrown instanceof SitemapsmithError) || thrown.code === 'unwritable' || signal.aborted) throw thrown;
      error = thrown;
      // Object stores answer 403 for a file that is not there.
      const isAbsent = thrown.code === 'source-missing' || (thrown instanceof StatusError && thrown.status === 403);
      found = isAbsent ? 'none' : 'failed';
    }

    const isRecorded = [...(history?.ourStamps ?? []), ...this.ourStamps].includes(seen.stamp ?? '');
    if (seen.isMarked || isRecorded || match?.isExact) {
      this.entries.forget(sitemap);
      return { found: 'ours', error: undefined };
    }
    this.#stampsRead.add(seen.stamp);
    if (urls > 0) this.records.push({ address, extensions: [...extensions].sort() });
    // An empty sitemap, or that of another site, does not say that the pages of the last one are gone.
    return { found: urls === 0 && found === 'whole' ? 'none' : found, error };
  }
}
