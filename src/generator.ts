// `sitemapsmith/generator`: entries in, files out. It imports nothing from Node, so it also runs in a browser.
import { SitemapsmithError } from './errors.ts';
import type { Entry } from './model.ts';
import { LAYOUT } from './options/output.ts';
import { resolveOptions } from './options/resolve.ts';
import { Chunker, type Layout, type SitemapFile } from './sitemap/chunker.ts';
import { fitAlternate, fitImages, fitNews, fitVideo } from './sitemap/extensions.ts';
import { readFields } from './sitemap/fields.ts';
import { readLoc } from './sitemap/loc.ts';

export type { Alternate, Entry, NewsArticle, Video } from './model.ts';
export type { SitemapFile };
export { SitemapsmithError };

export interface GeneratorOptions extends Layout {
  /** Leave letters outside ASCII as they are instead of percent-encoding them. Default: false. */
  readonly keepUnicode?: boolean;
}

/**
 * Yields each file as soon as it is full, in the order of the entries. The last is the one to submit: the only file, or
 * the index. No entries give no file. An entry that cannot be written throws `invalid-entry`.
 */
export async function* generateSitemaps(
  entries: Iterable<Entry | string> | AsyncIterable<Entry | string>,
  options: GeneratorOptions = {},
): AsyncGenerator<SitemapFile> {
  const settings = resolveOptions(LAYOUT, options);
  const chunker = new Chunker(settings);
  for await (const entry of entries) {
    const file = chunker.add(
      checked(typeof entry === 'string' ? { loc: entry } : entry, settings.keepUnicode, chunker.listed + 1),
    );
    if (file) yield file;
  }
  yield* chunker.finish();
}

function checked(entry: Entry, keepUnicode: boolean, position: number): Entry {
  const must = <T extends object>(value: T | string): T => {
    if (typeof value === 'string') throw new SitemapsmithError('invalid-entry', `Entry ${position}: ${value}.`);
    return value;
  };
  const { loc } = must(readLoc(entry.loc ?? '', keepUnicode));
  return {
    loc,
    ...must(readFields({ ...entry, priority: entry.priority?.toString() })),
    alternates: entry.alternates?.map((alternate) => must(fitAlternate(alternate))),
    images: entry.images && fitImages(entry.images.map((image) => must(readLoc(image)).loc)),
    videos: entry.videos?.map((video) => must(fitVideo(video, loc))),
    news: entry.news && must(fitNews(entry.news)),
  };
}
