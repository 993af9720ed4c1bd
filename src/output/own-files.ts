// Decides which files in a destination a run may overwrite, and which it removes. Our mark or the job's record must show a file
// to be ours; how it looks shows nothing.

import { SitemapsmithError } from '../core/errors.ts';
import type { Destination } from '../core/model.ts';
import type { Warn } from '../core/warnings.ts';
import { fileIn, locsOfIndex, newsFileNames, topFileNames } from '../sitemap/index-file.ts';
import { hasOurMark, stampOf, startOrIndexOf } from '../sources/sitemap-in-out.ts';
import { fileNameIn } from '../sources/sources.ts';
import type { NewFiles } from './new-files.ts';

/** What a run knows of the files that it is about to publish. */
export interface Publication {
  /** The start of each file's name. */
  readonly name: string;
  readonly files: NewFiles;
  /** The URL of the sitemap or index. */
  readonly address: string;
  /** By file name, a hash of each file that the job's last run wrote. */
  readonly recorded?: Readonly<Record<string, string>> | undefined;
  /** The unmarked files that have exactly the URLs and dates of the job's dates file. */
  readonly matchingDates?: readonly string[];
  /** The last run left no mark on its files, and nothing says which files it wrote. */
  readonly followsUnmarkedRun?: boolean;
  /** Whether a file in the destination is one that this run has read its URLs from. */
  readonly isInput?: (file: string) => boolean;
}

interface PartPlan {
  /** The parts of ours that are there. */
  readonly known: readonly string[];
  /** This run's parts that are not among them. */
  readonly added: readonly string[];
  /** To remove once the new index is in place. */
  readonly unwanted: readonly string[];
}

function isPartOf(name: string, file: string): boolean {
  return file.startsWith(`${name}-`) && /^[\w.-]+\.(?:xml|txt)(?:\.gz)?$/.test(file.slice(name.length + 1));
}

/** `pending` are the parts that a killed run may have left. Rejects if a file that is not the job's would be overwritten. */
export async function planParts(
  destination: Destination,
  { name, files, address, recorded = {}, matchingDates = [], followsUnmarkedRun, isInput }: Publication,
  pending: readonly string[],
  warn: Warn,
): Promise<PartPlan> {
  const isOurs = (file: string, content: Uint8Array): boolean =>
    hasOurMark(file, content) || recorded[file] === stampOf(content) || matchingDates.includes(file);
  const written = files.list.map((file) => file.name);
  const beside = (locs: readonly string[]): string[] => locs.flatMap((loc) => fileIn(address, loc) ?? []);
  const ofOurIndexes = new Set(pending);
  const replaceable = new Set([...written.filter((file) => topFileNames(name).includes(file)), ...pending]);
  const wanted = new Set(written);

  for (const top of topFileNames(name)) {
    const next = files.list.find((file) => file.name === top);
    const content = await destination.read(top);
    const old = locsOfIndex(content ? startOrIndexOf(top, content) : '');
    const added = next ? locsOfIndex(startOrIndexOf(top, await files.contentOf(next))).added : [];
    for (const file of beside([...old.added, ...added])) wanted.add(file);
    const isOurIndex = content !== undefined && isOurs(top, content);
    for (const file of isOurIndex ? old.parts.map(fileNameIn) : beside(old.parts)) {
      if (isOurIndex) ofOurIndexes.add(file);
      if (next || isOurIndex) replaceable.add(file);
      // A sitemap left in another format may still be the one that engines read, so it stays, with its parts.
      if (!next) wanted.add(file);
    }
    if (content && !next && !isInput?.(top))
      warn(
        'stale-sitemap',
        `${top} in ${destination.name} is left from a run in another format and is no longer updated. Delete it, and check robots.txt.`,
      );
  }
  for (const file of followsUnmarkedRun ? newsFileNames(name) : []) replaceable.add(file);

  for (const file of files.list) {
    if (isInput?.(file.name))
      throw new SitemapsmithError(
        'other-file',
        `${file.name} in ${destination.name} is the list that was read, so it is not overwritten. Pass another --out or --name.`,
      );
    const old = replaceable.has(file.name) ? undefined : await destination.read(file.name);
    if (old && !isOurs(file.name, old) && !(await files.contentOf(file)).equals(old))
      throw new SitemapsmithError(
        'other-file',
        `${file.name} in ${destination.name} is not a file of this job, so nothing was written. Pass another --name, or delete that file if it is not needed.`,
      );
  }

  const known: string[] = [];
  for (const file of new Set([...ofOurIndexes, ...Object.keys(recorded), ...newsFileNames(name)])) {
    if (!isPartOf(name, file)) continue;
    const content = wanted.has(file) ? undefined : await destination.read(file);
    // A text file can have no mark, so the word of our index counts for it.
    const isOurText = ofOurIndexes.has(file) && /\.txt(?:\.gz)?$/.test(file);
    if (content ? (isOurText || isOurs(file, content)) && !isInput?.(file) : wanted.has(file)) known.push(file);
  }
  return {
    known,
    added: written.filter((file) => isPartOf(name, file) && !known.includes(file)),
    unwanted: known.filter((file) => !wanted.has(file)),
  };
}
