// The destination that is a folder on this machine.
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, SitemapsmithError } from '../../core/errors.ts';
import type { Destination } from '../../core/model.ts';
import { unwritable } from '../../files/read.ts';
import { prepareFolder, Staging } from '../../files/write-atomically.ts';
import { lockFile } from '../../store/lock.ts';

/** Another run holds the lock only while it writes its files. */
const WAIT_FOR_LOCK_MS = 30_000;

export function folderDestination(folder: string): Destination {
  const staging = new Staging();
  return {
    name: folder,
    async read(file) {
      try {
        return readFileSync(join(folder, file));
      } catch (error) {
        if (/^E(?:NOENT|ISDIR)$/.test(codeOf(error))) return undefined;
        throw unwritable(join(folder, file), error);
      }
    },
    async write(file, content) {
      const path = join(folder, file);
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
        throw new SitemapsmithError(
          'other-file',
          `${path} is a folder, so nothing was written. Pass another --name, or keep your framework from making it.`,
        );
      staging.stage(path, [content]);
    },
    remove: async (file) => rmSync(join(folder, file), { force: true }),
    check: async () => prepareFolder(folder),
    commit: async () => staging.commit(),
    async lock(name) {
      const busy = `Another run is writing ${name} to ${folder}. Wait for it to end, or pass another --out or --name.`;
      const unlock = await lockFile(join(folder, `.${name}.sitemapsmith-lock`), busy, WAIT_FOR_LOCK_MS);
      return () => {
        staging.abandon();
        unlock();
      };
    },
  };
}
