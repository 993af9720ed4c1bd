// Reads a host's files of rules, and refuses more than fits a small heap.

import { statSync } from 'node:fs';
import { usageError } from '../../core/errors.ts';
import { grouped } from '../../core/text.ts';
import { readText } from '../../files/read.ts';

const MEGABYTE = 1 << 20;
const MAX_MEGABYTES = 32;
/** A config file is parsed as a whole, which takes more memory than reading a rule from each line. */
const MAX_CONFIG_MEGABYTES = 16;
const MAX_LINES = 500_000;

/** The limits hold for all the files that one reader reads. */
export class RuleReader {
  #bytes = 0;
  #lines = 0;

  /** `name` is for messages. */
  read(path: string, name: string): string {
    const together = (limit: string): string => `${limit} for all files of rules together`;
    this.#bytes += statSync(path).size;
    if (this.#bytes > MAX_MEGABYTES * MEGABYTE) throw tooLarge(name, together(`${MAX_MEGABYTES} MB`));
    const text = readText(path, name);
    const filledLine = /\S.*/g;
    while (filledLine.test(text))
      if (++this.#lines > MAX_LINES) throw tooLarge(name, together(`${grouped(MAX_LINES)} lines`));
    return text;
  }

  readConfig(path: string): string {
    if (statSync(path).size > MAX_CONFIG_MEGABYTES * MEGABYTE) throw tooLarge(path, `${MAX_CONFIG_MEGABYTES} MB`);
    return this.read(path, path);
  }
}

function tooLarge(name: string, limit: string): Error {
  return usageError(
    `${name} goes over the limit of ${limit}. Join similar rules with a wildcard, or crawl the deployed site.`,
  );
}
