import { usageError } from '../../core/errors.ts';
import type { Destination } from '../../core/model.ts';
import { isBucketUrl } from '../../options/addresses.ts';
import type { SendingSettings } from '../../options/commands.ts';
import { folderDestination } from './folder.ts';

type Open = (out: string, settings: SendingSettings, signal: AbortSignal) => Destination;

/** The kinds of bucket, by the scheme of their URLs. Each is loaded only when it is used. */
const SCHEMES: ReadonlyMap<string, () => Promise<Open>> = new Map([
  ['s3', async () => (await import('./s3.ts')).s3Destination],
]);

/** The destination that `--out` names. Nothing is read or written yet. */
export async function destinationOf(
  out: string | Destination,
  settings: SendingSettings,
  signal: AbortSignal,
): Promise<Destination> {
  if (typeof out !== 'string') return out;
  if (!isBucketUrl(out)) return folderDestination(out);
  const load = SCHEMES.get(out.split(':', 1)[0] as string);
  if (load) return (await load())(out, settings, signal);
  const known = Array.from(SCHEMES.keys(), (scheme) => `${scheme}://bucket/prefix`).join(' or ');
  throw usageError(
    `--out must be a folder or ${known}. For any other place, write to a folder and upload it with --exec, an option of schedule.`,
  );
}

/** The same, once it is known to be writable. */
export async function openDestination(
  out: string | Destination,
  settings: SendingSettings,
  signal: AbortSignal,
): Promise<Destination> {
  const destination = await destinationOf(out, settings, signal);
  await destination.check?.();
  return destination;
}
