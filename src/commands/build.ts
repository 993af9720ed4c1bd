import { type CallOptions, runCall } from '../call.ts';
import { SitemapsmithError, usageError } from '../errors.ts';
import { untilAborted } from '../http/deadline.ts';
import type { DecodeOptions } from '../lists/decode.ts';
import type { RepeatedLine, SkippedLine } from '../lists/line-notes.ts';
import { ListBuilder } from '../lists/list-builder.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { openDestination } from '../output/destinations/index.ts';
import { NewFiles, type WrittenFile } from '../output/new-files.ts';
import { warnOfOtherSite } from '../output/other-site.ts';
import { publish } from '../output/publish.ts';
import { checkedTransform } from '../output/transform.ts';
import { inputRows, type ListInput } from '../sources/input.ts';
import { fileSource, isUrl, type RowBatch, readRows } from '../sources/sources.ts';
import type { Warning } from '../warnings.ts';

export interface BuildOptions extends Given<typeof COMMAND_OPTIONS.build>, CallOptions {
  /** The path of a list. Give this or `input`. */
  file?: string | undefined;
  /** The list itself: any iterable or async iterable of lines or entries, or a stream of a file's bytes. */
  input?: ListInput | undefined;
}

export interface BuildResult {
  readonly listed: number;
  /** The folder that holds the files, or the destination's name. */
  readonly out: string;
  readonly files: readonly WrittenFile[];
  /** The address for robots.txt. */
  readonly sitemaps: readonly string[];
  readonly repeats: number;
  readonly repeatedLines: readonly RepeatedLine[];
  /** How many URLs `transformEntry` dropped. */
  readonly filtered: number;
  readonly skipped: readonly SkippedLine[];
  /** Optional cells that could not be read. Their URLs are listed without them. */
  readonly ignoredCells: readonly SkippedLine[];
  readonly warnings: readonly Warning[];
  /** False when `strict` is set and a line was skipped or a cell ignored. The files are written either way. */
  readonly passed: boolean;
}

export function build(options: BuildOptions): Promise<BuildResult> {
  return runCall(COMMAND_OPTIONS.build, options, ['file', 'input'], async (settings, { signal, warn, warnings }) => {
    const { lastmod, changefreq, priority, mobile, encoding, transformEntry, keepUnicode } = settings;
    const batches = batchesOf(options, { encoding, warn }, signal);
    const destination = await openDestination(settings.out ?? '.', settings, signal);
    const builder = new ListBuilder(settings, {
      lastmod,
      changefreq,
      priority,
      mobile: mobile === 'auto' || mobile === 'none' ? undefined : mobile,
    });
    const transform = transformEntry && checkedTransform(transformEntry, keepUnicode, signal);
    const files = new NewFiles();

    const readAll = async (): Promise<void> => {
      for await (const file of builder.files(whileWanted(batches, signal), transform)) await files.add(file);
    };
    // An input that never yields would not let an abort through.
    await untilAborted(readAll(), signal);
    const { chunker, notes } = builder;
    if (builder.firstUrl === undefined)
      throw new SitemapsmithError(
        'nothing-listed',
        `The list has no URLs, so no sitemap was written. ${notes.whyNothingListed()}.`,
      );
    await warnOfOtherSite(destination, settings, builder.firstUrl, warn);
    await publish(destination, settings.name, files, warn);

    for (const { code, message } of builder.warnings()) warn(code, message);
    const { repeatedLines, filtered, skipped, ignoredCells } = notes;
    return {
      listed: chunker.listed,
      out: destination.name,
      files: files.list,
      sitemaps: files.list.slice(-1).map(({ name }) => chunker.urlOf(name)),
      repeats: repeatedLines.length,
      repeatedLines,
      filtered,
      skipped,
      ignoredCells,
      warnings,
      passed: !settings.strict || skipped.length + ignoredCells.length === 0,
    };
  });
}

async function* whileWanted(batches: AsyncIterable<RowBatch>, signal: AbortSignal): AsyncGenerator<RowBatch> {
  for await (const batch of batches) {
    signal.throwIfAborted();
    yield batch;
  }
}

function batchesOf(
  { file, input }: BuildOptions,
  decoding: DecodeOptions,
  signal: AbortSignal,
): AsyncIterable<RowBatch> {
  if (input !== undefined && file === undefined) return inputRows(input, decoding, signal);
  if (file === undefined || input !== undefined) throw usageError('Give the list as either "file" or "input".');
  if (isUrl(file))
    throw usageError('build reads a file and uses no network. Download the list first, or crawl the site.');
  return readRows(fileSource(file, 'the list'), decoding);
}
