import type { Destination } from '../../model.ts';
import { isBucketUrl } from '../../options/addresses.ts';
import type { SendingSettings } from '../../options/commands.ts';
import { folderDestination } from './folder.ts';

/** The destination that `--out` names. Nothing is read or written yet. */
export async function destinationOf(
  out: string | Destination,
  settings: SendingSettings,
  signal: AbortSignal,
): Promise<Destination> {
  if (typeof out !== 'string') return out;
  return isBucketUrl(out) ? (await import('./s3.ts')).s3Destination(out, settings, signal) : folderDestination(out);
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
