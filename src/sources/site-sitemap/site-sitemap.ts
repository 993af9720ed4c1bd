// Finds the site's own sitemaps and reads each once: those that robots.txt names, or else the first that a link or a usual name
// leads to, and the file in `--out`. Only the crawled site is asked.

import { EXTENSION_NAMES, type ExtensionName } from '../../core/entry.ts';
import { SitemapsmithError } from '../../core/errors.ts';
import type { Fetch } from '../../http/fetch.ts';
import { Column } from '../../store/column.ts';
import type { Pages } from '../../store/pages.ts';
import { SiteEntries, type SitemapRecord } from '../../store/site-entries.ts';
import type { State } from '../../store/state.ts';
import { pathOf } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';
import { urlsOfRows } from '../site-urls.ts';
import { type SitemapPlace, sitemapIn, stampOf } from '../sitemap-in-out.ts';
import { fileNameIn, type ListSource, StatusError, urlSource } from '../sources.ts';
import { type ReadEntries, readFiles, type SitemapFileRead } from './files.ts';
import { guessedAddresses, sitemapsInRobots } from './find.ts';
import { addRemembered, type Found, type RememberedSitemaps } from './memory.ts';
import { DatedUrls, NoSitemap } from './whose.ts';

/** What the run before knows of sitemaps. */
export interface SitemapHistory extends RememberedSitemaps {
  /** Hashes of the files that this job wrote lately. */
  readonly ourStamps: readonly string[];
  /** The pages that a dates file lists, where that file is all that tells of the run. */
  readonly dated?: Pages | undefined;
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
  /** `isGuess` is set for an address that nothing has named. */
  mayRequest(url: string, isGuess: boolean): boolean;
  /** `isExpected` is set where there is a reason to think that the file is there, so that a failure is worth a retry. */
  fetchFor(isExpected: boolean): Fetch;
}

/** A sitemap, or a part of one, that could not be read. */
export interface Unread {
  readonly address: string;
  readonly kind: 'named' | 'guessed' | 'part';
  /** It should be there. Otherwise the site just has no sitemap at this address. */
  readonly hasFailed: boolean;
  readonly error: SitemapsmithError;
}

export class SiteSitemap {
  /** One for each file with URLs. Those that this run read come first, and then those that it only remembers. */
  readonly records: SitemapRecord[] = [];
  readonly entries: SiteEntries;
  readonly unread: Unread[] = [];
  /** Hashes of the unmarked files of ours that this run met, for a later run to know them by. */
  readonly ourStamps: string[] = [];
  /** The names of the files in `--out` that turned out to be ours. */
  readonly oursInOut: string[] = [];
  /** How many of `records` this run has read. Undefined until it has looked. */
  recordsRead: number | undefined;
  readonly #around: Surroundings;
  readonly #found = new Map<string | undefined, Found>();
  readonly #stampsRead = new Set<string | undefined>();
  readonly #isNamed = new Column();
  #dated: DatedUrls | undefined;

  constructor(around: Surroundings) {
    this.#around = around;
    this.entries = SiteEntries.gathering(around.state.db);
  }

  names(id: number): boolean {
    return this.#isNamed.get(id) === 1;
  }

  /** False where a file that should be there could not be read to its end. */
  get isWhole(): boolean {
    return !this.unread.some(({ hasFailed }) => hasFailed);
  }

  get extensions(): ExtensionName[] {
    return EXTENSION_NAMES.filter((name) => this.records.some(({ extensions }) => extensions.includes(name)));
  }

  /** Whether this run's files take the place of a file, or earlier ones did. It cannot be read again then. */
  isReplaced({ address, isTakenOver }: Pick<SitemapRecord, 'address' | 'isTakenOver'>): boolean {
    const name = this.#around.out?.naming.name;
    return isTakenOver || address === undefined || fileNameIn(address).replace(/(?:-\d+)?\..*/, '') === name;
  }

  async read(search: Search): Promise<void> {
    const { state, site, root, history, out, check } = this.#around;
    this.#dated = history?.dated && new DatedUrls(history.dated);
    const inOut = out && (await sitemapIn(out));
    const isOutRecorded = inOut !== undefined && history?.ourStamps.includes(stampOf(inOut.content)) === true;
    // A state knows a compressed file by its bytes, and a server may send it unpacked.
    if (isOutRecorded && inOut.name.endsWith('.gz')) await this.#readSitemap(inOut.source, search, { isOurs: true });

    const named = sitemapsInRobots(search.inRobots, site);
    for (const address of named) await this.#readAddress(address, false, search);
    for (const address of guessedAddresses(root, search.linked)) {
      const found = [...this.#found.values()];
      if (this.records.length > 0 || (check && found.includes('ours'))) break;
      if (!named.includes(address) && site.has(address)) await this.#readAddress(address, true, search);
    }
    if (inOut && !isOutRecorded && !this.#stampsRead.has(stampOf(inOut.content)))
      for (const { name, isOurs } of await this.#readSitemap(inOut.source, search, {}))
        if (isOurs) this.oursInOut.push(name);

    this.recordsRead = this.records.length;
    const reading = { records: this.records, entries: this.entries, found: this.#found };
    if (history) addRemembered(reading, history, state.urls, site.origin);
    for (const id of this.entries.ids('all')) this.#isNamed.set(id, 1);
  }

  async #readAddress(address: string, isGuess: boolean, search: Search): Promise<void> {
    const { site, signal } = this.#around;
    if (!site.has(address)) {
      const message = `robots.txt names ${address}, which is on another host and is not requested.`;
      const error = new SitemapsmithError('source-elsewhere', message);
      this.unread.push({ address, kind: 'named', hasFailed: false, error });
      return;
    }
    const isExpected = !isGuess || this.#wasSitesOwn(address);
    const locate = (url: string): string => site.toCrawled(url);
    // Once a guess has answered, its parts are expected.
    let requests = 0;
    const fetch: Fetch = (url, request) => search.fetchFor(isExpected || requests++ > 0)(url, request);
    const files = await this.#readSitemap(urlSource(locate(address), { fetch, signal, locate }), search, { isGuess });

    for (const [i, file] of files.entries()) {
      const { error, stamp, isOurs, rows } = file;
      const hasFailed = !isOurs && !stamp && (i > 0 || rows > 0 || (isExpected && !isAbsence(error, isGuess)));
      // A sitemap without a URL of the site does not say that the pages of the last one are gone.
      const isEmpty = i === 0 && files.length === 1 && !this.records.some((record) => record.address === file.address);
      const found = hasFailed || (stamp && error) ? 'failed' : stamp && !isEmpty ? 'whole' : 'none';
      this.#found.set(file.address, isOurs ? 'ours' : found);
      if (error instanceof SitemapsmithError && !isOurs) {
        const kind = i > 0 ? 'part' : isGuess ? 'guessed' : 'named';
        this.unread.push({ address: file.address ?? address, kind, hasFailed: found === 'failed', error });
      }
    }
  }

  /** Stores the entries of the files that are not ours, and gives each such file a record. */
  async #readSitemap(
    source: ListSource,
    search: Search,
    { isGuess = false, isOurs = false }: { isGuess?: boolean; isOurs?: boolean },
  ): Promise<SitemapFileRead[]> {
    const { state, site, root, history, check, signal } = this.#around;
    // Whether a file is ours may show only at its end, so its entries wait until then.
    const waiting = SiteEntries.gathering(state.db, 'waiting');
    const places = new Map<SitemapFileRead, number>();
    const files = await readFiles(source, {
      site,
      check,
      isGuess,
      signal,
      dated: this.#dated,
      mayRequest: (url) => search.mayRequest(url, isGuess && url === site.toPublic(new URL(source.url ?? url))),
      isOurStamp: (stamp) => isOurs || this.ourStamps.includes(stamp) || history?.ourStamps.includes(stamp) === true,
      wasSitesOwn: (address) => this.#wasSitesOwn(address),
      onRow(row, file) {
        const [url] = isOurs ? [] : urlsOfRows([row], site, {});
        if (url === undefined || !`${url}/`.startsWith(root)) return;
        if (!places.has(file)) places.set(file, places.size);
        const entry = {
          sitemap: places.get(file) as number,
          isStartingPoint: true,
          extensions: row.extensions,
        } as const;
        waiting.add(state.urls.idOf(url), entry, row);
      },
    });

    const [top] = files;
    for (const { isOurs: isFileOurs, isMarked, stamp, address } of files)
      if (isFileOurs && !isMarked && stamp && (address !== undefined || isOurs)) this.ourStamps.push(stamp);
    for (const [file, place] of places) {
      if (file.isOurs) continue;
      const { address } = file;
      const record = {
        address,
        index: file === top ? undefined : top?.address,
        extensions: [...file.extensions].sort(),
      };
      const takesOver = this.isReplaced(record) || this.isReplaced({ address: top?.address });
      this.entries.takeFrom(waiting, place, this.records.push(record) - 1, takesOver);
    }
    if (top && !top.isOurs) this.#stampsRead.add(top.stamp);
    if (top && top.address === undefined && !top.isOurs && places.size > 0) this.#found.set(undefined, 'whole');
    return files;
  }

  #wasSitesOwn(address: string | undefined): boolean {
    const isSame = (old: string | undefined): boolean => (old && pathOf(old)) === (address && pathOf(address));
    return (this.#around.history?.records ?? []).some(
      (old) => !old.isTakenOver && (isSame(old.address) || (old.index !== undefined && isSame(old.index))),
    );
  }
}

/** A 404 says that there is no such file. At a usual name, so does a refusal, as object stores give, or a page. */
function isAbsence(error: unknown, isGuess: boolean): boolean {
  if (error instanceof SitemapsmithError && error.code === 'source-missing') return true;
  return isGuess && (error instanceof NoSitemap || (error instanceof StatusError && error.status === 403));
}
