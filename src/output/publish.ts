// Puts a run's files in place. The parts go first, then the index, and last the old parts are removed, so that no index
// ever names a missing part.

import { messageOf } from '../core/errors.ts';
import type { Destination } from '../core/model.ts';
import type { Warn } from '../core/warnings.ts';
import { stampOf } from '../sources/sitemap-in-out.ts';
import { type Publication, planParts } from './own-files.ts';

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  xml: 'application/xml',
  txt: 'text/plain; charset=utf-8',
  gz: 'application/gzip',
};

/** Returns a stamp for each file, by which a later run can tell that it is still this run's. */
export async function publish(
  destination: Destination,
  publication: Publication,
  warn: Warn,
): Promise<Record<string, string>> {
  const { name, files } = publication;
  const unlock = await destination.lock?.(name);
  try {
    const journal = `.${name}.sitemapsmith-pending`;
    const leftByKilledRun = await destination.read(journal);
    const pending = new TextDecoder().decode(leftByKilledRun).split('\n');
    const { known, added, unwanted } = await planParts(destination, publication, pending, warn);
    const needsJournal = added.length + unwanted.length > 0;
    if (needsJournal) {
      // If this run is killed, no index may name these, and only this list tells the next run that they are ours.
      await destination.write(journal, Buffer.from([...known, ...added].join('\n')), CONTENT_TYPES.txt as string);
    }

    const stamps: Record<string, string> = {};
    for (const file of files.list) {
      const content = await files.contentOf(file);
      const old = await destination.read(file.name);
      stamps[file.name] = stampOf(content);
      if (old && content.equals(old)) continue;
      await destination.write(file.name, content, CONTENT_TYPES[file.name.split('.').at(-1) as string] as string);
    }
    await destination.commit?.();

    await removeAll(destination, [...unwanted, ...(needsJournal || leftByKilledRun ? [journal] : [])], warn);
    return stamps;
  } finally {
    unlock?.();
  }
}

/** The new sitemap is in place by now, so a failure here does not fail the run. */
async function removeAll(destination: Destination, files: readonly string[], warn: Warn): Promise<void> {
  try {
    for (const file of files) if (await destination.read(file)) await destination.remove(file);
  } catch (error) {
    warn(
      'stale-sitemap',
      `Old parts are left in ${destination.name}, and the next run tries again to remove them: ${messageOf(error)}`,
    );
  }
}
