// The sitemap that a run is about to replace.
import { hash } from 'node:crypto';
import { SitemapsmithError } from '../errors.ts';
import { withOwnPartsOnly } from '../list-sources/own-parts.ts';
import { fileNameIn, type ListSource, readRows, streamSource } from '../list-sources/sources.ts';
import type { Row } from '../lists/row.ts';
import type { Destination } from '../model.ts';
import { topFileNames } from '../sitemap/file-names.ts';
import type { PublishedRun } from '../store/state.ts';

export interface FileNaming {
  readonly name: string;
  readonly format: 'xml' | 'txt';
  readonly gzip: boolean;
}

export function sourceIn(destination: Destination, file: string, known?: Uint8Array): ListSource {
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

/** Whether the files are still those that the state's last run wrote, which spares reading them. */
export async function isStillPublished(destination: Destination, { stamps }: PublishedRun): Promise<boolean> {
  for (const [file, stamp] of Object.entries(stamps)) {
    const content = await destination.read(file);
    if (!content || stampOf(content) !== stamp) return false;
  }
  return Object.keys(stamps).length > 0;
}

/** Its rows, as far as they can be read. A sitemap that exists yields at least one batch, even if that is empty. */
export async function* replacedRows(
  destination: Destination,
  { name, format, gzip }: FileNaming,
): AsyncGenerator<Row[]> {
  const suffix = gzip ? '.gz' : '';
  for (const file of new Set([`${name}.${format}${suffix}`, `${name}.xml${suffix}`, ...topFileNames(name)])) {
    const content = await destination.read(file);
    if (!content) continue;
    yield [];
    const source = withOwnPartsOnly(sourceIn(destination, file, content));
    try {
      for await (const { rows } of readRows(source, { onBadPart: ignoreDamage })) yield rows;
    } catch (error) {
      ignoreDamage(error);
    }
    return;
  }
}
