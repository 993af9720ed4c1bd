// Checks the options and the files that they name, so that a mistake stops the command before its first request.
import { dirname } from 'node:path';
import { usageError } from '../core/errors.ts';
import { readInput, streamInput } from '../files/read.ts';
import { prepareFolder } from '../files/write-atomically.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import { isUrl } from '../sources/sources.ts';
import type { Target } from './target.ts';

export async function preflight(target: Target, settings: CrawlingSettings): Promise<void> {
  const { contentSelector, waitFor, render, robotsFile, pages, report } = settings;
  if (target.folder && settings.redis)
    throw usageError('Workers cannot read a build folder. Drop --redis, or serve the folder.');
  if (settings.fetch && (target.folder || settings.redis))
    throw usageError(
      '"fetch" answers for a site at a URL, in this process. It does not go with a build folder or with --redis.',
    );
  if (settings.allFiles && !target.folder)
    throw usageError('--all-files is for a build folder. For a live site, use --seeds.');
  if (settings.hosting && !target.folder)
    throw usageError('--hosting is for a build folder. A live site answers for itself.');
  if (waitFor !== undefined && render === 'never')
    throw usageError('--wait-for waits in a browser, so it does not go with --render never.');
  if (contentSelector !== undefined)
    (await import('../extract/selected-content.ts')).checkSelector(contentSelector, '--content-selector');
  if (waitFor !== undefined) (await import('../extract/selected-content.ts')).checkSelector(waitFor, '--wait-for');
  if (robotsFile !== undefined) readInput(robotsFile, '--robots-file');
  for (const name of settings.seeds) {
    if (isUrl(name)) continue;
    const bytes = streamInput(name, '--seeds');
    await bytes.next();
    await bytes.return(undefined);
  }
  for (const path of [pages ?? [], report, settings.dates ?? []].flat()) prepareFolder(dirname(path));
}
