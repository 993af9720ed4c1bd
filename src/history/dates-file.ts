// Reads and writes the `--dates` file. It holds each page's dates and fingerprint as a line of JSON, and is meant to be
// committed beside the site, for runs that have no state.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { EXTENSION_NAMES } from '../core/entry.ts';
import { SitemapsmithError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { streamInput } from '../files/read.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { decodeText, hasBadBytes } from '../lists/decode.ts';
import { readDate } from '../sitemap/dates.ts';
import { type DatedPage, datedPagesOf } from '../store/dated-pages.ts';
import type { Pages } from '../store/pages.ts';
import type { SiteEntry, SitemapRecord } from '../store/site-entries.ts';
import { GRACE_RUNS } from '../store/visits.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { areOneSite } from '../url/site.ts';

const LATEST_VERSION = 3;

/** The file's first line. */
export interface DatesHeader {
  readonly version: number;
  readonly contentSelector: string | undefined;
  readonly madeUpDenial: number | undefined;
  readonly siteSitemaps: readonly SitemapRecord[];
  /**
   * Hashes of the sitemaps that we wrote earlier, that the site still served, and that carry no mark of ours. They let
   * a later run recognise such a file even if its URLs no longer match this file's.
   */
  readonly ourStamps: readonly string[];
}

interface Line {
  readonly text: string;
  readonly number: number;
}

const isListOf = (value: unknown, isItem: (item: Record<string, unknown>) => boolean): boolean =>
  value === undefined || (Array.isArray(value) && value.every((item) => isItem(Object(item))));

function isSiteEntry(value: unknown): value is SiteEntry {
  const { sitemap, extensions } = Object(value);
  const { hreflang, images, videos } = Object(extensions);
  return (
    Number.isInteger(sitemap) &&
    isListOf(hreflang, (link) => typeof link.hreflang === 'string' && typeof link.href === 'string') &&
    isListOf(images, (image) => image instanceof String) &&
    isListOf(videos, (video) => Object.values(video).every((field) => typeof field !== 'object'))
  );
}

function areSitemapRecords(value: unknown): boolean {
  return isListOf(
    value,
    ({ extensions, address, index }) =>
      [address, index].every((url) => url === undefined || parseHttpUrl(String(url))?.href === url) &&
      Array.isArray(extensions) &&
      extensions.every((name) => EXTENSION_NAMES.includes(name)),
  );
}

function datedPageOf(row: Record<string, unknown>): DatedPage | undefined {
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  // In a file of version 1 or 2, a fingerprint may have the form `older~newer`. Only the newer one is used.
  const [url, fingerprint] = [text(row.url), text(row.fingerprint)?.replace(/[^:~]*~/, '')];
  const unreachableRuns = Number(row.unreachableRuns) || undefined;
  const typedDates = [row.lastmod, row.ownDate, row.youngDate, row.leftOutAt];
  const dates = typedDates.map((typed) => (typed ? readDate(String(typed)) : undefined));
  const [lastmod, ownDate, youngDate, leftOutAt] = dates.map((date) =>
    typeof date === 'object' ? date.text : undefined,
  );
  const hasBadDate = dates.some((date) => typeof date === 'string');
  const named = isSiteEntry(row.named) ? row.named : undefined;
  if (!url || hasBadBytes(url) || !parseHttpUrl(url) || hasBadDate || named !== row.named) return undefined;
  if ((fingerprint ?? leftOutAt ?? named ?? unreachableRuns) === undefined) return undefined;
  return {
    url,
    fingerprint,
    lastmod,
    ownDate,
    youngDate,
    held: row.held === true || undefined,
    failedRuns: Number(row.failedRuns) || undefined,
    accepted: row.accepted === true || undefined,
    replaced: row.replaced === true || undefined,
    unreachableRuns,
    staleRuns: Number(row.staleRuns) || undefined,
    passages: text(row.passages),
    titleHash: text(row.titleHash),
    loc: text(row.loc),
    leftOutAt,
    unlinked: row.unlinked === true || undefined,
    named,
  };
}

/** The lines that are not empty, a batch at a time, each with its number. */
async function* linesOf(path: string): AsyncGenerator<Line[]> {
  let [number, rest] = [0, ''];
  const numbered = (lines: string[]): Line[] =>
    lines.map((line) => ({ text: line.trim(), number: ++number })).filter(({ text }) => text !== '');
  for await (const piece of decodeText(streamInput(path, '--dates'))) {
    const lines = (rest + piece).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() as string;
    yield numbered(lines);
  }
  yield numbered([rest]);
}

function refusal(path: string, why: string): SitemapsmithError {
  return new SitemapsmithError('usage', `--dates ${quote(path)} ${why}`);
}

/** A hash of the file's lines. Undefined where the file is not there yet, or is empty. */
export async function stampOfDatesFile(path: string): Promise<string | undefined> {
  const hash = createHash('sha1');
  let isEmpty = true;
  for await (const lines of existsSync(path) ? linesOf(path) : []) {
    hash.update(lines.map(({ text }) => `${text}\n`).join(''));
    isEmpty &&= lines.length === 0;
  }
  return isEmpty ? undefined : hash.digest('base64');
}

/**
 * Hands the file's pages to `take`, a batch at a time, and resolves to its header. Rejects if the file is for another
 * site than `root`.
 */
export async function readDatesFile(
  path: string,
  root: string,
  take: (pages: DatedPage[]) => void,
): Promise<DatesHeader> {
  let header: DatesHeader | undefined;
  let firstUrl: string | undefined;
  for await (const lines of linesOf(path)) {
    const pages: DatedPage[] = [];
    for (const { text, number } of lines) {
      const row = objectIn(text);
      const { version } = row;
      if (typeof version === 'number' && !(version >= 1 && version <= LATEST_VERSION))
        throw refusal(
          path,
          `has version ${version}, and this release reads up to ${LATEST_VERSION}. Upgrade sitemapsmith.`,
        );
      const item = typeof version === 'number' ? headerOf(version, row) : datedPageOf(row);
      if (!item)
        throw refusal(
          path,
          `cannot be read at line ${number}: ${quote(text)}. Restore it from version control, or delete it to start over.`,
        );
      if ('url' in item) pages.push(item);
      else header = item;
    }
    firstUrl ??= pages[0]?.url;
    if (firstUrl && !areOneSite(firstUrl, root))
      throw refusal(path, `holds the dates of ${new URL(firstUrl).origin}. Give each site a file of its own.`);
    take(pages);
  }
  if (!header) throw refusal(path, 'has no line with its version. Restore it from version control.');
  return header;
}

/** Empty for a line that is no JSON. */
function objectIn(line: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}

function headerOf(version: number, row: Record<string, unknown>): DatesHeader | undefined {
  if (!areSitemapRecords(row.siteSitemaps)) return undefined;
  return {
    version,
    contentSelector: typeof row.contentSelector === 'string' ? row.contentSelector : undefined,
    madeUpDenial: Number(row.madeUpDenial) || undefined,
    siteSitemaps: (row.siteSitemaps ?? []) as SitemapRecord[],
    ourStamps: [row.ourStamps ?? []].flat().map(String),
  };
}

/** Returns the new file's stamp. The sitemap is published by now, so a failure only warns. */
export function writeDatesFile(
  path: string,
  pages: Pages,
  { contentSelector, madeUpDenial, ...lists }: Omit<DatesHeader, 'version'>,
  warn: Warn,
): string | undefined {
  const hash = createHash('sha1');
  const header = {
    version: LATEST_VERSION,
    contentSelector,
    madeUpDenial,
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
  };
  function* lines(): Generator<string> {
    for (const rows of [[header], datedPagesOf(pages, GRACE_RUNS)])
      for (const row of rows) {
        const line = `${JSON.stringify(row)}\n`;
        hash.update(line);
        yield line;
      }
  }
  try {
    writeAtomically(path, lines());
    return hash.digest('base64');
  } catch (error) {
    if (!(error instanceof SitemapsmithError)) throw error;
    warn('state-not-saved', `The sitemap is published, but --dates still has the run before. ${error.message}`);
    return undefined;
  }
}
