// Tells a sitemap that we wrote from the site's own. Ours has our mark, or else a state or a dates file knows it.

import { createHash } from 'node:crypto';
import { SitemapsmithError } from '../../core/errors.ts';
import type { Row } from '../../lists/row.ts';
import { OUR_MARK } from '../../sitemap/xml.ts';
import type { Pages } from '../../store/pages.ts';
import { parseHttpUrl } from '../../url/normalise.ts';
import { UrlSet } from '../../url/url-index.ts';
import type { ListSource } from '../sources.ts';

/** Our mark, and the root element of any sitemap, come within this many bytes. */
const START_BYTES = 4096;
const SITEMAP_START = /<(?:\w+:)?(?:urlset|sitemapindex|rss|RDF|feed)[\s>]|^\W*https?:\/\//m;

/** What the bytes of one file have shown so far. */
export interface SeenFile {
  isMarked?: boolean;
  /** A hash of it, once it has been read to its end. */
  stamp?: string;
  /** Why it could not be had. */
  error?: unknown;
}

export interface Watcher {
  /** Called before each file is read: the sitemap itself, and then each part. It may throw, to keep a file from being requested. */
  begin(source: ListSource): SeenFile;
  /** Whether the reader checks this file itself, and so also gets it if it is no sitemap. */
  takesAnything(source: ListSource): boolean;
  /** A file with our mark gives no bytes. */
  readonly skipsOurs: boolean;
}

/** The same source, which tells a watcher of each file. */
export function watched(source: ListSource, watcher: Watcher): ListSource {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    const seen = watcher.begin(source);
    let chunks: AsyncIterator<Uint8Array> | undefined;
    try {
      chunks = source.bytes()[Symbol.asyncIterator]();
      let start = Buffer.alloc(0);
      let next = await chunks.next();
      for (; !next.done && start.length < START_BYTES; next = await chunks.next())
        start = Buffer.concat([start, next.value]);
      // Without its zero bytes, UTF-16 can be searched as if it were ASCII.
      const text = start.toString('latin1', 0, START_BYTES).replaceAll('\0', '');
      seen.isMarked = text.includes(OUR_MARK);
      if (!watcher.takesAnything(source) && !looksLikeSitemap(text))
        throw new NoSitemap(`${source.name} answers with something that is no sitemap.`);
      if (seen.isMarked && watcher.skipsOurs) return;

      const hash = createHash('sha1').update(start);
      yield start;
      for (; !next.done; next = await chunks.next()) {
        hash.update(next.value);
        yield next.value;
      }
      seen.stamp = hash.digest('base64');
    } catch (error) {
      seen.error = error;
      throw error;
    } finally {
      await chunks?.return?.();
    }
  }
  return { ...source, bytes, part: (loc) => watched(source.part(loc), watcher) };
}

function looksLikeSitemap(start: string): boolean {
  return SITEMAP_START.test(start) && !/<(?:!doctype )?html[\s>]/i.test(start);
}

/** The answer came with status 200, and is a page, an error message or empty. */
export class NoSitemap extends SitemapsmithError {
  constructor(message: string) {
    super('source-unreadable', message);
  }
}

/** What a dates file lists, to hold a sitemap's rows against. */
export class DatedUrls {
  size = 0;
  readonly #lines = new UrlSet();

  constructor(dated: Pages) {
    for (const { url, loc, lastmod } of dated.each({ reason: null })) {
      const address = loc === undefined ? url : new URL(loc, url).href;
      for (const line of [address, `${address} ${lastmod ?? ''}`]) this.#lines.add(line);
      this.size++;
    }
  }

  /** A text file has no dates to compare. */
  has({ loc, lastmod = '', isSitemapEntry }: Row): boolean {
    const url = `${parseHttpUrl(loc)?.href}`;
    return this.#lines.has(isSitemapEntry ? `${url} ${lastmod}` : url);
  }
}
