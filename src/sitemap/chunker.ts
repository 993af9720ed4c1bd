import type { Entry } from '../core/entry.ts';
import { SitemapsmithError, usageError } from '../core/errors.ts';
import type { SearchEngine } from '../core/model.ts';
import { count, quote } from '../core/text.ts';
import { originOf } from '../url/normalise.ts';
import { fileIn, type IndexedPart, indexXml } from './index-file.ts';
import { type ListWarning, listWarning, Message } from './message.ts';
import { Part, type PartLayout, utf8Length } from './part.ts';
import { BAIDU_MAX_LOC_BYTES, fileLimits, MAX_BYTES, MAX_URLS } from './protocol.ts';
import { Sections } from './sections.ts';

export interface Layout {
  /** The start of each file's name. Default: `sitemap`. */
  readonly name?: string | undefined;
  /** The folder that will serve the parts, for the index. Default: the root of the first entry's origin. */
  readonly baseUrl?: string | undefined;
  /** Default: `xml`. */
  readonly format?: 'xml' | 'txt' | undefined;
  /** Default, and at most: 50,000. */
  readonly maxUrls?: number | undefined;
  /** Default, and at most: 52,428,800, or 10,000,000 for Baidu. */
  readonly maxBytes?: number | undefined;
  /** Default: `google`. */
  readonly engine?: SearchEngine | undefined;
  /** The URL of an XSL or CSS stylesheet for people who open the files. Default: none. */
  readonly stylesheet?: string | undefined;
  /** `section` gives each first path segment its own parts, which come once the last entry is read. Default: `size`. */
  readonly split?: 'size' | 'section' | undefined;
  /** The URLs of other programs' sitemaps, for the index to name after the parts. Default: none. */
  readonly addSitemap?: string | readonly string[] | undefined;
}

interface ChunkerOptions extends Layout {
  /** Only names the files; compressing them is the caller's work. */
  readonly gzip?: boolean;
  /** The run also writes `<name>-news`, so no part may have that name. */
  readonly news?: boolean | undefined;
  /** A sitemap of one file gets our mark too, as an index and its parts always do. */
  readonly marksSingleFile?: boolean;
}

const NO_FILES: readonly SitemapFile[] = [];

export interface SitemapFile {
  readonly name: string;
  /** For an index, the number of parts. */
  readonly urls: number;
  readonly content: Uint8Array<ArrayBuffer>;
}

/** Deals checked entries into files, holding one file at a time unless it splits by section. The last file is the one to submit. */
export class Chunker {
  listed = 0;
  readonly #name: string;
  readonly #suffix: string;
  readonly #engine: SearchEngine | undefined;
  readonly #layout: PartLayout;
  readonly #parts: IndexedPart[] = [];
  readonly #added: readonly string[];
  readonly #sections: Sections | undefined;
  readonly #hasNews: boolean;
  readonly #marksSingleFile: boolean;
  /** An entry that fits into the first file only if that stays the only one, and so needs no mark. */
  #waiting: Entry | undefined;
  #lastNumber = 0;
  #baseUrl: string | undefined;
  #part: Part;
  #longLocs = { count: 0, first: '' };

  constructor(layout: ChunkerOptions) {
    this.#name = layout.name ?? 'sitemap';
    this.#suffix = layout.gzip ? '.gz' : '';
    this.#engine = layout.engine;
    this.#baseUrl = layout.baseUrl;
    this.#layout = {
      format: layout.format ?? 'xml',
      maxUrls: layout.maxUrls ?? MAX_URLS,
      maxBytes: Math.min(layout.maxBytes ?? MAX_BYTES, fileLimits(layout.engine).bytes),
      stylesheet: layout.stylesheet,
    };
    this.#part = new Part(this.#layout);
    this.#added = [...new Set([layout.addSitemap ?? []].flat())];
    this.#sections = layout.split === 'section' ? new Sections(this.#layout) : undefined;
    this.#hasNews = layout.news ?? false;
    this.#marksSingleFile = layout.marksSingleFile ?? false;
  }

  /** The files are served from this origin's root, unless their folder is already known. */
  defaultToOrigin(origin: string): void {
    this.#baseUrl ??= `${origin}/`;
  }

  /** Returns the parts that this entry closed. After `entry-too-large` the chunker is as it was. */
  add(entry: Entry): readonly SitemapFile[] {
    const fitted = this.#engine === 'baidu' ? this.#forBaidu(entry) : entry;
    if (this.#baseUrl === undefined) this.defaultToOrigin(originOf(entry.loc));
    let closed = NO_FILES;
    if (this.#sections) {
      this.#partWith(fitted);
      this.#sections.add(fitted);
    } else if (this.#waiting) {
      this.#partWith(fitted);
      closed = [this.#startPartWith(this.#waiting), ...(this.#part.add(fitted) ? [] : [this.#startPartWith(fitted)])];
      this.#waiting = undefined;
    } else if (!this.#part.add(fitted)) {
      if (this.#isSingleFile() && !this.#marksSingleFile && this.#part.fitsUnmarked(fitted)) this.#waiting = fitted;
      else closed = [this.#startPartWith(fitted)];
    }
    this.listed++;
    return closed;
  }

  /** The remaining files: none without entries, the only one, or the last parts and the index. */
  finish(): SitemapFile[] {
    if (this.listed === 0) return [];
    if (this.#isSingleFile()) {
      if (!this.#marksSingleFile) this.#part.dropMark();
      if (this.#waiting) this.#part.add(this.#waiting);
      return [this.#file(`${this.#name}.${this.#layout.format}${this.#suffix}`, this.#part)];
    }
    const last = this.#sections
      ? Array.from(
          this.#sections.parts((label) => this.#isTaken(label)),
          ({ label, part }) => this.#close(label, part),
        )
      : [this.#closeNumbered()];
    return [...last, this.#index()];
  }

  /** Where a file will be served. */
  urlOf(name: string): string {
    return this.#baseUrl + encodeURIComponent(name);
  }

  /** What to tell the user once `finish` has run. */
  warnings(): ListWarning[] {
    const warnings: ListWarning[] = [];
    if (this.#engine === 'baidu' && this.#parts.length > 0) {
      const urls = this.#parts.map(({ url }) => url).join('\n');
      warnings.push({ code: 'baidu-index', message: `Baidu does not read index files. Submit each part:\n${urls}` });
    }
    if (this.#longLocs.count > 0) {
      const values = { limit: BAIDU_MAX_LOC_BYTES, count: this.#longLocs.count, value: quote(this.#longLocs.first) };
      warnings.push(listWarning('baidu-long-url', new Message('baiduLongUrl', values)));
    }
    return warnings;
  }

  #forBaidu({ loc, lastmod, changefreq, priority, mobile }: Entry): Entry {
    if (utf8Length(loc) > BAIDU_MAX_LOC_BYTES && this.#longLocs.count++ === 0) this.#longLocs.first = loc;
    return { loc, lastmod, changefreq, priority, mobile };
  }

  #isSingleFile(): boolean {
    return !this.#sections && this.#parts.length + this.#added.length === 0;
  }

  /** Returns the part that this closes. */
  #startPartWith(entry: Entry): SitemapFile {
    const next = this.#partWith(entry);
    const closed = this.#closeNumbered();
    this.#part = next;
    return closed;
  }

  /** A new part that holds only this entry. */
  #partWith(entry: Entry): Part {
    const part = new Part(this.#layout);
    if (part.add(entry)) return part;
    throw new SitemapsmithError(
      'entry-too-large',
      `The entry for ${quote(entry.loc)} does not fit in a file of ${count(this.#layout.maxBytes, 'byte')}. Raise --max-bytes.`,
    );
  }

  #partName(label: string): string {
    return `${this.#name}-${label}.${this.#layout.format}${this.#suffix}`;
  }

  /** Whether an added sitemap is the file of this name, beside ours. */
  #isAdded(name: string): boolean {
    return this.#added.some((url) => fileIn(this.#baseUrl as string, url)?.toLowerCase() === name.toLowerCase());
  }

  #isTaken(label: string): boolean {
    return (this.#hasNews && label === 'news') || this.#isAdded(this.#partName(label));
  }

  #closeNumbered(): SitemapFile {
    do this.#lastNumber++;
    while (this.#isTaken(String(this.#lastNumber)));
    return this.#close(String(this.#lastNumber), this.#part);
  }

  #close(label: string, part: Part): SitemapFile {
    const { parts } = fileLimits(this.#engine);
    if (this.#parts.length + this.#added.length >= parts)
      throw tooManyParts(`An index holds at most ${count(parts, 'part')}.`);
    const file = this.#file(this.#partName(label), part);
    this.#parts.push({ url: this.urlOf(file.name), lastmod: part.lastmod });
    return file;
  }

  #file(name: string, part: Part): SitemapFile {
    return { name, urls: part.urls, content: part.content() };
  }

  #index(): SitemapFile {
    const name = `${this.#name}.xml${this.#suffix}`;
    if (this.#added.includes(this.urlOf(name)))
      throw usageError(`--add-sitemap names ${this.urlOf(name)}, which is the index itself. Pass another --name.`);
    const content = new TextEncoder().encode(indexXml(this.#parts, this.#added, this.#layout.stylesheet));
    if (content.length > fileLimits(this.#engine).bytes)
      throw tooManyParts('The index would be larger than a sitemap may be.');
    return { name, urls: this.#parts.length + this.#added.length, content };
  }
}

function tooManyParts(cause: string): SitemapsmithError {
  return new SitemapsmithError('too-many-parts', `${cause} Raise --max-urls or --max-bytes.`);
}
