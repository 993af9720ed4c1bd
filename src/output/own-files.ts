// Tells a job's own files from the others in its destination. Only its own are ever removed.

import { constants, gunzipSync } from 'node:zlib';
import type { Destination } from '../model.ts';
import { newsFileNames, topFileNames } from '../sitemap/file-names.ts';
import { filesNamedBy } from '../sitemap/index-file.ts';
import { OUR_MARK } from '../sitemap/xml.ts';
import type { Warn } from '../warnings.ts';
import type { NewFiles } from './new-files.ts';

interface PartPlan {
  /** The parts that earlier runs wrote. */
  readonly known: readonly string[];
  /** This run's parts that are not among them. */
  readonly added: readonly string[];
  /** To remove once the new index is in place, where they exist. */
  readonly unwanted: readonly string[];
}

function isPartOf(name: string, file: string): boolean {
  return file.startsWith(`${name}-`) && /^[\w.-]+\.(?:xml|txt)(?:\.gz)?$/.test(file.slice(name.length + 1));
}

/** Whether a file has the comment that we put at its start. */
export function hasOurMark(file: string, content: Uint8Array): boolean {
  const start = Buffer.from(content.subarray(0, 1024));
  try {
    return (file.endsWith('.gz') ? gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }) : start).includes(
      OUR_MARK,
    );
  } catch {
    return false;
  }
}

/** Empty for a file that is no index, or is damaged. */
function textOfIndex(file: string, content: Uint8Array): string {
  try {
    const bytes = file.endsWith('.gz') ? gunzipSync(content, { maxOutputLength: 64 << 20 }) : content;
    const decoder = new TextDecoder();
    return decoder.decode(bytes.subarray(0, 4096)).includes('<sitemapindex') ? decoder.decode(bytes) : '';
  } catch {
    return '';
  }
}

/** `pending` are the parts that a killed run may have left. */
export async function planParts(
  destination: Destination,
  name: string,
  files: NewFiles,
  pending: readonly string[],
  warn: Warn,
): Promise<PartPlan> {
  const written = files.list.map((file) => file.name);
  const earlier = [pending];
  const kept = [written];
  for (const top of topFileNames(name)) {
    const next = files.list.find((file) => file.name === top);
    if (next) kept.push(filesNamedBy(textOfIndex(top, await files.contentOf(next))).added);
    const content = await destination.read(top);
    if (!content) continue;
    const { parts, added } = filesNamedBy(textOfIndex(top, content));
    earlier.push(parts);
    kept.push(added);
    if (next) continue;
    // A sitemap left in another format may still be the one that engines read, so it stays, with its parts.
    kept.push(parts);
    warn(
      'stale-sitemap',
      `${top} in ${destination.name} is left from a run in another format and is no longer updated. Delete it, and check robots.txt.`,
    );
  }
  const known = new Set(earlier.flat().filter((file) => isPartOf(name, file)));
  const wanted = new Set(kept.flat());
  return {
    known: [...known],
    added: written.filter((file) => isPartOf(name, file) && !known.has(file)),
    unwanted: [...new Set([...known, ...newsFileNames(name)])].filter((file) => !wanted.has(file)),
  };
}
