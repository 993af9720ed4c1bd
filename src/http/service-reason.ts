import { shorten } from '../core/text.ts';

const MAX_CHARACTERS = 500;

/** A service's own words, fit to print: on one line, without control characters, and without the `secrets`, which some repeat. */
export function printableReason(said: string, secrets: readonly (string | undefined)[]): string {
  const spellings = secrets.flatMap((secret) => (secret ? [secret, encodeURIComponent(secret)] : []));
  let reason = said;
  // The longest go first, since one secret may be a part of another.
  for (const secret of spellings.sort((a, b) => b.length - a.length)) reason = reason.replaceAll(secret, '***');
  return shorten(reason.replace(/[\s\p{C}]+/gu, ' ').trim(), MAX_CHARACTERS);
}
