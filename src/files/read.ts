// Reading the files that a user names.

import { isUtf8 } from 'node:buffer';
import { createReadStream, readFileSync } from 'node:fs';
import { codeOf, messageOf, SitemapsmithError, usageError } from '../core/errors.ts';
import { quote, utf16Of } from '../core/text.ts';
import { hasBadBytes } from '../lists/decode.ts';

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

/** A file of settings, in UTF-8 or with the byte order mark of UTF-16. Only a comment line may have bytes that are not valid. */
export function readText(path: string, what: string): string {
  const bytes = readInput(path, what);
  const encoding = utf16Of(bytes) ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  // Valid UTF-8 may hold the replacement character itself, as a report of a site's titles can.
  if (isUtf8(bytes) || !hasBadBytes(text)) return text;
  const index = text.split(/\r\n?|\n/).findIndex((line) => hasBadBytes(line) && !/^\s*(?:#|\/\/)/.test(line));
  if (index < 0) return text;
  throw usageError(
    `Line ${index + 1} of ${path} has bytes that are not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`,
  );
}

export async function* streamInput(path: string, what: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw unreadable(path, what, error);
  }
}
