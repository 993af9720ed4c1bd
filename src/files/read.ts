// Reading the files that a user names.

import { createReadStream, readFileSync } from 'node:fs';
import { codeOf, messageOf, SitemapsmithError, usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { decodeWhole } from '../lists/decode.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a file is in the way of its path',
  EEXIST: 'a file is in the way of its path',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is spent',
  EFBIG: 'the file is larger than the system allows',
};

function fileCause(error: unknown): string {
  return CAUSES[codeOf(error)] ?? messageOf(error);
}

function unreadable(path: string, what: string, error: unknown): SitemapsmithError {
  return usageError(`Cannot read ${what} ${quote(path)}: ${fileCause(error)}.`);
}

export function unwritable(path: string, error: unknown): SitemapsmithError {
  return new SitemapsmithError(
    'unwritable',
    `Cannot write ${path}: ${fileCause(error)}. Fix that, or name another place.`,
    { cause: error },
  );
}

/** `what` is the flag or the kind of file, for the error. */
export function readInput(path: string, what: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw unreadable(path, what, error);
  }
}

export function readText(path: string, what: string, warn: Warn): Promise<string> {
  return decodeWhole(readInput(path, what), { name: path, warn });
}

export async function* streamInput(path: string, what: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw unreadable(path, what, error);
  }
}
