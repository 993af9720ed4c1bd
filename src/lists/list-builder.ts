import type { Entry } from '../core/entry.ts';
import { SitemapsmithError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { Chunker, type Layout, type SitemapFile } from '../sitemap/chunker.ts';
import type { DateOrder } from '../sitemap/dates.ts';
import { checkedEntry } from '../sitemap/entry.ts';
import { type Fields, readFields } from '../sitemap/fields.ts';
import { readLoc } from '../sitemap/loc.ts';
import { type ListWarning, Message } from '../sitemap/message.ts';
import { normalise } from '../url/normalise.ts';
import { UrlIndex } from '../url/url-index.ts';
import { LineNotes } from './line-notes.ts';
import type { Row } from './row.ts';
import { commonOrigin, DECIDING_ROWS, mainOrigin, whyNotOnSite } from './site-origin.ts';
import { isTracked, TwinQueue } from './twins.ts';
import { hasDecomposedLetter } from './typed-url.ts';

export interface ListOptions extends Layout {
  readonly gzip?: boolean;
  readonly keepUnicode?: boolean;
  /** Ends in a slash. */
  readonly publicUrl?: string | undefined;
  readonly domain?: string | undefined;
  readonly dateOrder?: DateOrder | undefined;
}

interface Batch {
  readonly rows: readonly Row[];
  /** The file that the rows came from, when the list is a sitemap index. */
  readonly part?: string | undefined;
}

/** An entry, with what the notes say about its line once it is written. It is JSON-safe. */
interface Item {
  readonly entry: Entry;
  readonly line: number;
  readonly part: string | undefined;
  readonly badCells: readonly Pick<Message, 'code' | 'values'>[];
  readonly isDecomposed: boolean;
  readonly hasExtensions: boolean;
}

type Transform = (entry: Entry) => Promise<Entry | null>;

/** Turns the rows of a list into sitemap files. `build` and the browser page both run on this, so their bytes agree. */
export class ListBuilder {
  readonly chunker: Chunker;
  readonly notes: LineNotes;
  /** Undefined while nothing is listed. */
  firstUrl: string | undefined;
  readonly #defaults: Fields;
  readonly #options: ListOptions;
  readonly #ids = new UrlIndex();
  /** The line of each URL, by its id. Ids start at 1. */
  readonly #lines = [0];
  readonly #queue = new TwinQueue<Item>((item) => this.#write(item));
  /** The files that are complete and not yet yielded. */
  readonly #complete: SitemapFile[] = [];
  #origin: string | undefined;

  /** `defaults` are for rows that do not give their own. `mostNotes` is how many notes of each kind are kept. */
  constructor(options: ListOptions, defaults: Fields = {}, mostNotes = Number.POSITIVE_INFINITY) {
    this.notes = new LineNotes(mostNotes);
    this.#defaults = defaults;
    this.#options = options;
    this.#origin = options.publicUrl && new URL(options.publicUrl).origin;
    this.chunker = new Chunker({ ...options, baseUrl: options.baseUrl ?? options.publicUrl });
  }

  /** Yields each file once it is complete, and none if no row could be used. The last is the one to submit. */
  async *files(batches: AsyncIterable<Batch>, transform?: Transform): AsyncGenerator<SitemapFile> {
    const held: Batch[] = [];
    let rows = 0;
    for await (const batch of batches) {
      held.push(batch);
      rows += batch.rows.length;
      if (rows >= DECIDING_ROWS) yield* await this.#add(held.splice(0), transform);
    }
    yield* await this.#add(held, transform);
    for (const _ of this.#queue.finish()) if (this.#complete.length > 0) yield* this.#complete.splice(0);
    yield* this.chunker.finish();
  }

  warnings(): ListWarning[] {
    return [...this.notes.warnings(), ...this.chunker.warnings()];
  }

  /** Returns the files that these rows completed. */
  async #add(batches: readonly Batch[], transform: Transform | undefined): Promise<SitemapFile[]> {
    const { notes } = this;
    const { domain } = this.#options;
    if (this.#origin === undefined) {
      const rows = batches.flatMap((batch) => batch.rows);
      this.#origin = domain ? mainOrigin(rows, domain) : commonOrigin(rows);
      if (domain && this.#origin) this.chunker.defaultToOrigin(this.#origin);
    }
    for (const { rows, part } of batches) {
      for (const row of rows) {
        const { line, notIndexable } = row;
        if (notIndexable) {
          notes.leftOut[notIndexable]++;
          notes.leftOutLines.add(line, row.loc);
          continue;
        }
        const badCells: Message[] = [];
        const read = this.#entryOf(row, badCells);
        const entry = transform && !(read instanceof Message) ? await transform(read) : read;
        if (entry instanceof Message) notes.skipped.add({ line, part, problem: entry });
        else if (entry === null) notes.filtered++;
        else {
          const isDecomposed = hasDecomposedLetter(row.loc);
          const hasExtensions = row.extensions !== undefined;
          this.#addUnlessRepeat({ entry, line, part, badCells, isDecomposed, hasExtensions });
        }
      }
    }
    return this.#complete.splice(0);
  }

  /** A repeat is recorded in `notes`. */
  #addUnlessRepeat(item: Item): void {
    const identity = identityOf(item.entry.loc);
    const tracked = isTracked(item.entry.loc, identity);
    const id = this.#ids.intern(identity, this.#lines.length);
    if (id === this.#lines.length) {
      this.#lines.push(item.line);
      this.#queue.add(identity, item, tracked);
      return;
    }
    const twin = tracked ? undefined : this.#queue.replace(identity, item);
    if (twin) this.#lines[id] = item.line;
    const { line, part } = twin ?? item;
    const firstLine = this.#lines[id] as number;
    this.notes.repeatedLines.add(part ? { line, firstLine, part } : { line, firstLine });
  }

  #write({ entry, line, part, badCells, isDecomposed, hasExtensions }: Item): void {
    const { notes } = this;
    try {
      this.#complete.push(...this.chunker.add(entry));
    } catch (error) {
      if (!(error instanceof SitemapsmithError) || error.code !== 'entry-too-large') throw error;
      notes.skipped.add({ line, part, problem: new Message('untranslated', { english: error.message }) });
      return;
    }
    this.firstUrl ??= entry.loc;
    if (isDecomposed) notes.firstDecomposed ??= line;
    if (hasExtensions) notes.withExtensions++;
    for (const cell of badCells) notes.ignoredCells.add({ line, part, problem: Message.from(cell) });
  }

  /** The entry, or why there is none. What is wrong with an optional cell goes to `badCells`. */
  #entryOf(row: Row, badCells: Message[]): Entry | Message {
    if (row.problem) return row.problem;
    if (row.isPart) return new Message('indexPart', { value: quote(row.loc) });
    const { publicUrl, keepUnicode, dateOrder, domain } = this.#options;
    const defaults = this.#defaults;
    const read = readLoc(publicUrl && row.loc.startsWith('/') ? absolute(row.loc, publicUrl) : row.loc, keepUnicode);
    if (read instanceof Message) return read;
    if (!domain) this.#origin ??= read.origin;
    const problem = read.origin !== this.#origin && whyNotOnSite(read, this.#origin, domain);
    if (problem) return problem;
    const own: Fields | string = row.entry
      ? checkedEntry({ ...row.entry, loc: read.loc }, keepUnicode ?? false)
      : readFields(row, badCells, dateOrder);
    if (typeof own === 'string') return new Message('untranslated', { english: own });
    // A default fills only an empty cell. For one that was ignored, it would contradict what the row says.
    return {
      ...(row.entry && own),
      loc: read.loc,
      lastmod: row.lastmod ? own.lastmod : (own.lastmod ?? defaults.lastmod),
      changefreq: row.changefreq ? own.changefreq : (own.changefreq ?? defaults.changefreq),
      priority: row.priority ? own.priority : (own.priority ?? defaults.priority),
      mobile: (row.entry ?? row).mobile ? own.mobile : defaults.mobile,
    };
  }
}

/** A path is read as a link on the site would be: from the origin. */
function absolute(path: string, publicUrl: string): string {
  const { protocol, origin } = new URL(publicUrl);
  return (path.startsWith('//') ? protocol : origin) + path;
}

/** A URL is written as it was typed, but it repeats another that a crawl would take for the same page. */
function identityOf(loc: string): string {
  return /[?;\x80-\uffff]/.test(loc) ? normalise(new URL(loc)) : loc;
}
