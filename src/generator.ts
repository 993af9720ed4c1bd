// `sitemapsmith/generator`: entries in, files out. It imports nothing from Node, so it also runs in a browser.

import type { EntryInput } from './core/entry.ts';
import { SitemapsmithError } from './core/errors.ts';
import { LAYOUT } from './options/output.ts';
import { forPrograms, resolveOptions, type Settings } from './options/resolve.ts';
import { Chunker, type Layout, type SitemapFile } from './sitemap/chunker.ts';
import { checkedEntry } from './sitemap/entry.ts';

export type { Alternate, Entry, EntryInput, NewsArticle, Video } from './core/entry.ts';
export type { SitemapFile };
export { SitemapsmithError };

export interface GeneratorOptions extends Layout {
  /** Leave letters outside ASCII as they are instead of percent-encoding them. Default: false. */
  readonly keepUnicode?: boolean;
}

/**
 * Yields each file as soon as it is full, in the order of the entries. The last is the one to submit: the only file, or
 * the index. With `split: 'section'` all come after the last entry. No entries give no file. An entry that cannot be written throws `invalid-entry`.
 */
export async function* generateSitemaps(
  entries: Iterable<EntryInput | string> | AsyncIterable<EntryInput | string>,
  options: GeneratorOptions = {},
): AsyncGenerator<SitemapFile> {
  try {
    yield* generate(entries, resolveOptions(LAYOUT, options));
  } catch (error) {
    throw forPrograms(error, Object.keys(LAYOUT));
  }
}

async function* generate(
  entries: Iterable<EntryInput | string> | AsyncIterable<EntryInput | string>,
  settings: Settings<typeof LAYOUT>,
): AsyncGenerator<SitemapFile> {
  const chunker = new Chunker(settings);
  for await (const entry of entries) {
    const checked = checkedEntry(typeof entry === 'string' ? { loc: entry } : entry, settings.keepUnicode);
    if (typeof checked === 'string')
      throw new SitemapsmithError('invalid-entry', `Entry ${chunker.listed + 1}: ${checked}.`);
    for (const file of chunker.add(checked)) yield file;
  }
  yield* chunker.finish();
}
