import { fstatSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { CallOptions } from '../core/call.ts';
import { SitemapsmithError, usageError } from '../core/errors.ts';
import type { Warning } from '../core/warnings.ts';
import { untilAborted } from '../http/deadline.ts';
import { MAX_NOTES, type RepeatedLine, type SkippedLine, skippedLineOf } from '../lists/line-notes.ts';
import { ListBuilder } from '../lists/list-builder.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { openDestination } from '../output/destinations/index.ts';
import { NewFiles, type WrittenFile } from '../output/new-files.ts';
import { refuseOtherSite } from '../output/other-site.ts';
import { publish } from '../output/publish.ts';
import { checkedTransform } from '../output/transform.ts';
import type { Fields } from '../sitemap/fields.ts';
import { inputRows, type ListInput } from '../sources/input.ts';
import { fileSource, isUrl, type RowBatch, type RowOptions, readRows } from '../sources/sources.ts';
import { guardList } from '../trust/list-guard.ts';
import { runCall } from './run-call.ts';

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
  /** The first 100,000 of the repeats. */
  readonly repeatedLines: readonly RepeatedLine[];
  /** How many URLs `transformEntry` dropped. */
  readonly filtered: number;
  readonly skippedCount: number;
  /** The first 100,000 of the skipped lines. */
  readonly skipped: readonly SkippedLine[];
  /** How many optional cells could not be read. Their URLs are listed without them. */
  readonly ignoredCellCount: number;
  /** The first 100,000 of those cells. */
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
    const defaults: Fields = {
      lastmod,
      changefreq,
      priority,
      mobile: mobile === 'auto' || mobile === 'none' ? undefined : mobile,
    };
    const builder = new ListBuilder(settings, defaults, MAX_NOTES);
    const transform = transformEntry && checkedTransform(transformEntry, keepUnicode, signal);
    const files = new NewFiles();
    const partsRead = new Set<string>();

    const readAll = async (): Promise<void> => {
      for await (const file of builder.files(whileWanted(batches, partsRead, signal), transform)) await files.add(file);
    };
    // An input that never yields would not let an abort through.
    await untilAborted(readAll(), signal);
    const { chunker, notes } = builder;
    if (builder.firstUrl === undefined)
      throw new SitemapsmithError(
        'nothing-listed',
        `The list has no URLs, so no sitemap was written. ${notes.whyNothingListed()}.`,
      );
    const place = { destination, naming: settings };
    if (!settings.force) await refuseOtherSite(place, builder.firstUrl, settings.domain);
    if (!settings.force) await guardList(builder, place, settings.maxDrop);
    const sitemaps = files.list.slice(-1).map(({ name }) => chunker.urlOf(name));
    const isInput = inputTest(options, partsRead, destination.name);
    await publish(destination, { name: settings.name, files, address: sitemaps[0] as string, isInput }, warn);

    for (const { code, message } of builder.warnings()) warn(code, message);
    const { repeatedLines, filtered, skipped, ignoredCells } = notes;
    return {
      listed: chunker.listed,
      out: destination.name,
      files: files.list,
      sitemaps,
      repeats: repeatedLines.total,
      repeatedLines: repeatedLines.first,
      filtered,
      skippedCount: skipped.total,
      skipped: skipped.first.map(skippedLineOf),
      ignoredCellCount: ignoredCells.total,
      ignoredCells: ignoredCells.first.map(skippedLineOf),
      warnings,
      passed: !settings.strict || skipped.total + ignoredCells.total === 0,
    };
  });
}

/** Tells the files that were read under any name, also through a link or as standard input. */
function inputTest({ file, input }: BuildOptions, parts: Iterable<string>, folder: string): (name: string) => boolean {
  const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });
  const { fd, path = file } = Object(input) as { fd?: unknown; path?: string };
  const read = [
    typeof path === 'string' ? statOf(path) : typeof fd === 'number' ? fstatSync(fd) : undefined,
    ...Array.from(parts, statOf),
  ];
  return (name) => {
    const written = statOf(join(folder, name));
    return written !== undefined && read.some((stats) => stats?.ino === written.ino && stats.dev === written.dev);
  };
}

/** Notes in `parts` the files of an index that the rows come from. */
async function* whileWanted(
  batches: AsyncIterable<RowBatch>,
  parts: Set<string>,
  signal: AbortSignal,
): AsyncGenerator<RowBatch> {
  for await (const batch of batches) {
    if (batch.part) parts.add(batch.part);
    signal.throwIfAborted();
    yield batch;
  }
}

function batchesOf({ file, input }: BuildOptions, decoding: RowOptions, signal: AbortSignal): AsyncIterable<RowBatch> {
  if (input !== undefined && file === undefined) return inputRows(input, decoding, signal);
  if (file === undefined || input !== undefined) throw usageError('Give the list as either "file" or "input".');
  if (isUrl(file))
    throw usageError('build reads a file and uses no network. Download the list first, or crawl the site.');
  return readRows(fileSource(file, 'the list'), decoding);
}
