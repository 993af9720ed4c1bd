// What `crawl` and `build` say when they end.

import { join } from 'node:path';
import type { Alert } from '../core/model.ts';
import { REASONS } from '../core/model.ts';
import { changesText, count, grouped, printable } from '../core/text.ts';
import type { BuildResult, CrawlResult } from '../index.ts';
import { moreNotesText } from '../lists/line-notes.ts';
import type { Paint } from './terminal.ts';

const MAX_FILES = 6;
const MAX_ALERT_URLS = 5;
const MAX_SKIPPED = 20;

function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function formatDuration(ms: number): string {
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)}s` : `${Math.floor(ms / 60_000)}m ${Math.floor((ms / 1000) % 60)}s`;
}

/** Indented rows. `align` has an `l` or an `r` for each column. */
function table(rows: readonly (readonly string[])[], align: string): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const line = (row: readonly string[]): string =>
    row.map((cell, i) => (align[i] === 'r' ? cell.padStart(width(i)) : cell.padEnd(width(i)))).join('  ');
  return rows.map((row) => `  ${line(row).trimEnd()}`).join('\n');
}

function filesText({ files, out, sitemaps }: Pick<CrawlResult, 'files' | 'out' | 'sitemaps'>): string {
  const isIndex = (i: number): boolean =>
    i > 0 && !!sitemaps[0]?.endsWith(`/${encodeURIComponent(files[i]?.name ?? '')}`);
  const rows = files.map(({ name, urls, bytes }, i) => [
    printable(out.includes('://') ? `${out}/${name}` : join(out, name)),
    count(urls, isIndex(i) ? 'part' : 'URL'),
    formatBytes(bytes),
  ]);
  if (rows.length > MAX_FILES) rows.splice(2, rows.length - 4, [`… ${rows.length - 4} more`]);
  return table(rows, 'lrr');
}

function robotsText(sitemaps: readonly string[]): string {
  if (sitemaps.length === 0) return '';
  return `For robots.txt:\n${sitemaps.map((url) => `  Sitemap: ${url}`).join('\n')}`;
}

function siteSitemapText({ siteSitemap }: CrawlResult): string {
  if (!siteSitemap) return '';
  const { unlinkedPages, dates, extensions, isRemembered } = siteSitemap;
  const gains = [
    unlinkedPages > 0 && `${count(unlinkedPages, 'page')} that no link leads to`,
    dates > 0 && count(dates, 'date'),
    extensions.length > 0 && `the ${extensions.length > 1 ? 'extensions' : 'extension'} ${extensions.join(', ')}`,
  ].filter(Boolean);
  const source = isRemembered ? 'What is remembered of its own sitemap' : 'Its own sitemap';
  if (gains.length === 0) return isRemembered ? '' : `${source} gave no further page or date.`;
  return `${source} gave ${[gains.slice(0, -1).join(', '), gains.at(-1)].filter(Boolean).join(', and ')}.`;
}

function carriedText({ carriedOver }: CrawlResult): string | undefined {
  if (!carriedOver?.oldest) return carriedOver && 'Every URL was asked for in this run.';
  const { runs, askedAt } = carriedOver.oldest;
  return `Carried over ${count(carriedOver.urls, 'URL')} without asking. The oldest was last asked for ${count(runs, 'run')} ago, on ${askedAt.slice(0, 10)}.`;
}

export function alertsText(alerts: readonly Alert[], paint: Paint): string {
  const blocks = alerts.map(({ rule, severity, message, count: total, urls }) => {
    const heading = paint(
      severity === 'error' ? 'red' : 'yellow',
      `Alert: ${rule} (${severity}), ${count(total, 'URL')}.`,
    );
    const more = total > MAX_ALERT_URLS ? [`… and ${grouped(total - MAX_ALERT_URLS)} more`] : [];
    return [heading, printable(message), ...urls.slice(0, MAX_ALERT_URLS), ...more].join('\n  ');
  });
  return blocks.join('\n');
}

export function crawlText(result: CrawlResult, elapsedMs: number, paint: Paint): string {
  const reasons = Object.entries(result.leftOut) as [keyof typeof REASONS, number][];
  const total = reasons.reduce((sum, [, n]) => sum + n, 0);
  const leftOut = table(
    reasons.map(([reason, n]) => [grouped(n), reason, REASONS[reason]]),
    'rll',
  );
  const sections = [
    `${paint('green', `Listed ${count(result.listed, 'URL')}`)} in ${formatDuration(elapsedMs)}.\n${filesText(result)}`,
    siteSitemapText(result),
    total > 0 &&
      `Left out ${count(total, 'URL')}. ${paint('dim', '"sitemapsmith why <url>" explains one, and --pages lists them all.')}\n${leftOut}`,
    result.changes
      ? `Since the last run: ${changesText(result.changes)}.`
      : 'This is the first run, so there are no changes to show.',
    alertsText(result.alerts, paint),
    carriedText(result),
    robotsText(result.notInRobots),
  ];
  return sections.filter(Boolean).join('\n\n');
}

export function buildText(result: BuildResult, paint: Paint): string {
  const { listed, skippedCount, ignoredCellCount, repeats, filtered } = result;
  const notes = [
    skippedCount > 0 && `Skipped ${count(skippedCount, 'line')}.`,
    ignoredCellCount > 0 && `Ignored ${count(ignoredCellCount, 'cell')}.`,
    repeats > 0 && `Dropped ${count(repeats, 'repeat')}.`,
    filtered > 0 && `transformEntry dropped ${count(filtered, 'URL')}.`,
  ];
  const headline = [paint('green', `Listed ${count(listed, 'URL')}.`), ...notes].filter(Boolean).join(' ');
  return `${headline}\n${filesText(result)}\n\n${robotsText(result.sitemaps)}`;
}

/** What `build` says about single lines of its list. Ignored cells and repeats are among them only when `all` is set. */
export function lineNotes(result: BuildResult, all: boolean): string {
  const { skipped, ignoredCells, repeatedLines } = result;
  const repeats = (all ? repeatedLines : []).map(({ line, firstLine, part }) => ({
    line,
    message: part ? `${part}: repeats an earlier URL` : `repeats line ${firstLine}`,
  }));
  const notes = all ? [...skipped, ...ignoredCells, ...repeats] : skipped;
  const shown = notes
    .slice(0, all ? undefined : MAX_SKIPPED)
    .map(({ line, message }) => `line ${line}: ${printable(message).replaceAll('\n', ' ')}`);
  const total = result.skippedCount + (all ? result.ignoredCellCount + result.repeats : 0);
  return shown.join('\n') + moreNotesText(shown.length, total);
}
