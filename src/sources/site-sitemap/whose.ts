// Tells a sitemap that we wrote from the site's own. Ours has our mark, or else a state or a dates file knows it.

import { createHash } from 'node:crypto';
import { SitemapsmithError } from '../../errors.ts';
import type { Row } from '../../lists/row.ts';
import { OUR_MARK } from '../../sitemap/xml.ts';
import type { DatedPage } from '../../store/dated-pages.ts';
import { parseHttpUrl } from '../../url/normalise.ts';
import { UrlSet } from '../../url/url-index.ts';
import type { ListSource } from '../sources.ts';

/** Our mark, and the root element of any sitemap, come within this many bytes. */
const START_BYTES = 4096;
const SITEMAP_START = /<(?:\w+:)?(?:urlset|sitemapindex|rss|feed)[\s>]|^\W*https?:\/\//;

/** What the bytes of a sitemap have shown so far. */
export interface Sighting {
  /** The sitemap itself has our mark, or the part of it that is being read has. */
  isMarked: boolean;
  isPartMarked: boolean;
  /** A hash of the sitemap without its parts, once it has been read to its end. */
  stamp?: string;
}

interface WatchRules {
  /** Nothing said that a sitemap is at this address, and a site may answer every URL with a page. */
  readonly isGuess: boolean;
  /** A file with our mark is read to its end, and not taken for an empty one. */
  readonly readsOurs: boolean;
}

/** The same source, which notes in `seen` whose files it gives. */
export function watched(source: ListSource, seen: Sighting, rules: WatchRules, isPart = false): ListSource {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    const chunks = source.bytes()[Symbol.asyncIterator]();
    try {
      let start = Buffer.alloc(0);
      let next = await chunks.next();
      for (; !next.done && start.length < START_BYTES; next = await chunks.next())
        start = Buffer.concat([start, next.value]);
      // Without its zero bytes, UTF-16 can be searched as if it were ASCII.
      const text = start.toString('latin1', 0, START_BYTES).replaceAll('\0', '');
      if (rules.isGuess && !isPart && !SITEMAP_START.test(text))
        throw new SitemapsmithError('source-missing', `${source.name} is no sitemap.`);
      seen.isPartMarked = text.includes(OUR_MARK);
      if (!isPart) seen.isMarked = seen.isPartMarked;
      if (seen.isPartMarked && !rules.readsOurs) return;

      const hash = createHash('sha1').update(start);
      yield start;
      for (; !next.done; next = await chunks.next()) {
        hash.update(next.value);
        yield next.value;
      }
      if (!isPart) seen.stamp = hash.digest('base64');
    } finally {
      await chunks.return?.();
    }
  }
  return { ...source, bytes, part: (loc) => watched(source.part(loc), seen, rules, true) };
}

/** Takes the rows of a sitemap, and then says whether they are exactly the URLs and dates that a dates file lists. */
export class DatesFileMatch {
  readonly #recorded = new UrlSet();
  #missing = 0;
  #hasOthers = false;

  constructor(dated: Iterable<DatedPage>) {
    for (const { url, loc = url, lastmod } of dated) if (this.#recorded.add(lineOf(loc, lastmod))) this.#missing++;
  }

  note({ loc, lastmod }: Row): void {
    this.#hasOthers ||= !this.#recorded.has(lineOf(loc, lastmod));
    this.#missing--;
  }

  get isExact(): boolean {
    return !this.#hasOthers && this.#missing === 0;
  }
}

function lineOf(loc: string, lastmod = ''): string {
  return `${parseHttpUrl(loc)?.href} ${lastmod}`;
}
