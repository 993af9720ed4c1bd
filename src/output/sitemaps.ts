// Makes the files for a crawl's listed pages.
import type { Call } from '../core/call.ts';
import type { Entry } from '../core/entry.ts';
import type { Crawled } from '../crawl/crawled.ts';
import type { CrawlSettings } from '../options/commands.ts';
import { Chunker } from '../sitemap/chunker.ts';
import { NewFiles } from './new-files.ts';
import { newsEntriesOf } from './news.ts';

/** `sitemaps` are the addresses to submit. */
export async function makeFiles(
  crawled: Crawled,
  entries: Iterable<Entry>,
  settings: CrawlSettings,
  { warn, signal }: Call,
): Promise<{ files: NewFiles; sitemaps: string[] }> {
  const { name, stylesheet, gzip, baseUrl = crawled.root } = settings;
  const files = new NewFiles();
  const sitemaps: string[] = [];

  async function addFiles(chunker: Chunker, items: Iterable<Entry>): Promise<void> {
    for (const entry of items) for (const part of chunker.add(entry)) await files.add(part);
    const last = chunker.finish();
    for (const file of last) await files.add(file);
    sitemaps.push(...last.slice(-1).map((file) => chunker.urlOf(file.name)));
    for (const { code, message } of chunker.warnings()) warn(code, message);
  }

  await addFiles(new Chunker({ ...settings, baseUrl, marksSingleFile: true }), entries);
  if (settings.news)
    await addFiles(
      new Chunker({ name: `${name}-news`, baseUrl, stylesheet, gzip, marksSingleFile: true }),
      newsEntriesOf(crawled, settings.keepUnicode, warn),
    );
  signal.throwIfAborted();
  return { files, sitemaps };
}
