// `--dates`: what the state knows of dates, as a text file to commit beside a site.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { EXTENSION_NAMES } from '../core/entry.ts';
import { SitemapsmithError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { readText } from '../files/read.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { readDate } from '../sitemap/dates.ts';
import { type DatedPage, datedPagesOf } from '../store/dated-pages.ts';
import type { Pages } from '../store/pages.ts';
import type { SiteEntry, SitemapRecord } from '../store/site-entries.ts';
import type { StoredVisit } from '../store/visits.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { isSameSite } from '../url/site.ts';
import type { Fingerprints } from './run-keys.ts';
import { fingerprintVersionFor } from './run-keys.ts';

/** Version 2 added lines for pages that are left out, and version 3 what is known of the site's own sitemaps. */
const LATEST_VERSION = 3;

export interface DatesFile {
  readonly version: number;
  readonly contentSelector: string | undefined;
  readonly siteSitemaps: readonly SitemapRecord[];
  /** Hashes of the unmarked files of ours that the site still served, which may have other URLs than this file by now. */
  readonly ourStamps: readonly string[];
  readonly pages: readonly DatedPage[];
  /** A hash of its lines. */
  readonly stamp: string;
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
  const [url, fingerprint] = [text(row.url), text(row.fingerprint)];
  const typedDates = [row.lastmod, row.ownDate, row.youngDate, row.leftOutAt];
  const dates = typedDates.map((typed) => (typed ? readDate(String(typed)) : undefined));
  const [lastmod, ownDate, youngDate, leftOutAt] = dates.map((date) =>
    typeof date === 'object' ? date.text : undefined,
  );
  const hasBadDate = dates.some((date) => typeof date === 'string');
  const named = isSiteEntry(row.named) ? row.named : undefined;
  if (!url || !parseHttpUrl(url) || hasBadDate || named !== row.named) return undefined;
  if ((fingerprint ?? leftOutAt ?? named) === undefined) return undefined;
  return {
    url,
    fingerprint,
    lastmod,
    ownDate,
    youngDate,
    held: row.held === true || undefined,
    failedRuns: Number(row.failedRuns) || undefined,
    accepted: row.accepted === true || undefined,
    loc: text(row.loc),
    leftOutAt,
    unlinked: row.unlinked === true || undefined,
    named,
  };
}

/** Resolves to undefined where the file is not there yet, or is empty. `root` is the site's. */
export async function readDatesFile(path: string, root: string, warn: Warn): Promise<DatesFile | undefined> {
  const refuse = (why: string): never => {
    throw new SitemapsmithError('usage', `--dates ${quote(path)} ${why}`);
  };
  const text = existsSync(path) ? await readText(path, '--dates', warn) : '';
  const hash = createHash('sha1');
  const pages: DatedPage[] = [];
  let header: Record<string, unknown> | undefined;
  for (const [i, typed] of text.split(/\r\n?|\n/).entries()) {
    const line = typed.trim();
    if (line === '') continue;
    const damaged = (): never =>
      refuse(
        `cannot be read at line ${i + 1}: ${quote(line)}. Restore it from version control, or delete it to start over.`,
      );
    let row: Record<string, unknown> = {};
    try {
      row = Object(JSON.parse(line));
    } catch {
      damaged();
    }
    hash.update(`${line}\n`);
    if (typeof row.version !== 'number') pages.push(datedPageOf(row) ?? damaged());
    else if (row.version >= 1 && row.version <= LATEST_VERSION)
      header = areSitemapRecords(row.siteSitemaps) ? row : damaged();
    else refuse(`has version ${row.version}, and this release reads up to ${LATEST_VERSION}. Upgrade sitemapsmith.`);
  }
  const [first] = pages;
  if (first && !header) refuse('has no line with its version. Restore it from version control.');
  if (first && !isSameSite(first.url, root) && !isSameSite(root, first.url))
    refuse(`holds the dates of ${new URL(first.url).origin}. Give each site a file of its own.`);
  const contentSelector = typeof header?.contentSelector === 'string' ? header.contentSelector : undefined;
  const siteSitemaps = (header?.siteSitemaps ?? []) as SitemapRecord[];
  const ourStamps = [header?.ourStamps ?? []].flat().map(String);
  const stamp = hash.digest('base64');
  return header && { version: header.version as number, contentSelector, siteSitemaps, ourStamps, pages, stamp };
}

export function fingerprintsInFile(file: DatesFile, contentSelector: string | undefined): Fingerprints {
  const isOutdated = file.version === 1 && fingerprintVersionFor(contentSelector) > 2;
  return file.contentSelector === contentSelector && !isOutdated ? 'same' : 'other';
}

/** Enough of a visit for a page that now fails to keep its place and its dates. */
export function visitFromDates({ url, fingerprint = '', ownDate, failedRuns, accepted }: DatedPage): StoredVisit {
  const content = { digest: url, fingerprint, gist: 0, modified: ownDate ? [ownDate] : undefined };
  return {
    outcome: { kind: 'page', status: 200, responseMs: 0, content },
    readAt: 0,
    grace: failedRuns ? { status: 0, runs: failedRuns, isAccepted: accepted } : undefined,
    links: { follow: [], nofollow: [] },
  };
}

/** Returns the new file's stamp. The sitemap is published by now, so a failure only warns. */
export function writeDatesFile(
  path: string,
  pages: Pages,
  { contentSelector, ...lists }: Pick<DatesFile, 'contentSelector' | 'siteSitemaps' | 'ourStamps'>,
  warn: Warn,
): string | undefined {
  const hash = createHash('sha1');
  const header = {
    version: LATEST_VERSION,
    contentSelector,
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
  };
  function* lines(): Generator<string> {
    for (const rows of [[header], datedPagesOf(pages)])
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
