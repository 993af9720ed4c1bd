// The sitemap that a run is about to replace.
import { hash } from 'node:crypto';
import { constants, gunzipSync } from 'node:zlib';
import { SitemapsmithError } from '../core/errors.ts';
import type { Destination } from '../core/model.ts';
import type { Row } from '../lists/row.ts';
import { topFileNames } from '../sitemap/index-file.ts';
import { OUR_MARK } from '../sitemap/xml.ts';
import type { PublishedRun } from '../store/state.ts';
import { withOwnPartsOnly } from './own-parts.ts';
import { fileNameIn, type ListSource, readRows, streamSource } from './sources.ts';

export interface FileNaming {
  readonly name: string;
  readonly format: 'xml' | 'txt';
  readonly gzip: boolean;
}

/** Where a job writes its sitemap. */
export interface SitemapPlace {
  readonly destination: Destination;
  readonly naming: FileNaming;
}

function sourceIn(destination: Destination, file: string, known?: Uint8Array): ListSource {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    const content = known ?? (await destination.read(file)) ?? new Uint8Array();
    for (let at = 0; at < content.length; at += 1 << 16) yield content.subarray(at, at + (1 << 16));
  }
  return { ...streamSource(file, bytes()), part: (loc) => sourceIn(destination, fileNameIn(loc)) };
}

/** A damaged file counts as far as it can be read. A destination that fails to answer must not pass for an empty one. */
function ignoreDamage(error: unknown): void {
  if (!(error instanceof SitemapsmithError) || ['unwritable', 'interrupted'].includes(error.code)) throw error;
}

/** A hash by which a later run knows a file for this run's. */
export function stampOf(content: Uint8Array): string {
  return hash('sha1', content, 'base64');
}

/** The start of a file, or all of an index, as text. Empty where it is damaged. */
export function startOrIndexOf(file: string, content: Uint8Array): string {
  const unpacked = (bytes: Uint8Array): string =>
    new TextDecoder().decode(
      file.endsWith('.gz')
        ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 64 << 20 })
        : bytes,
    );
  try {
    const start = unpacked(content.subarray(0, 4096));
    return /<(?:\w+:)?sitemapindex/.test(start) ? unpacked(content) : start;
  } catch {
    return '';
  }
}

/** Whether a file has the comment that we put at its start. */
export function hasOurMark(file: string, content: Uint8Array): boolean {
  return startOrIndexOf(file, content).slice(0, 4096).includes(OUR_MARK);
}

/** Whether the files are still those that the state's last run wrote, which spares reading them. */
export async function isStillPublished(destination: Destination, { stamps }: PublishedRun): Promise<boolean> {
  for (const [file, stamp] of Object.entries(stamps)) {
    const content = await destination.read(file);
    if (!content || stampOf(content) !== stamp) return false;
  }
  return Object.keys(stamps).length > 0;
}

/** The sitemap or index that is there now. One in the job's own format comes before one in another. */
export async function sitemapIn({
  destination,
  naming: { name, format, gzip },
}: SitemapPlace): Promise<{ name: string; content: Uint8Array; source: ListSource } | undefined> {
  const suffix = gzip ? '.gz' : '';
  for (const file of new Set([`${name}.${format}${suffix}`, `${name}.xml${suffix}`, ...topFileNames(name)])) {
    const content = await destination.read(file);
    if (content) return { name: file, content, source: withOwnPartsOnly(sourceIn(destination, file, content)) };
  }
  return undefined;
}

/** Its rows, as far as they can be read. A sitemap that exists yields at least one batch, even if that is empty. */
export async function* replacedRows(destination: Destination, naming: FileNaming): AsyncGenerator<Row[]> {
  const found = await sitemapIn({ destination, naming });
  if (!found) return;
  yield [];
  try {
    for await (const { rows } of readRows(found.source, { onBadPart: ignoreDamage, dropsUnreadUrls: true })) yield rows;
  } catch (error) {
    ignoreDamage(error);
  }
}
