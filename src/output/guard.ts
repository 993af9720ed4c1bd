// Refuses to replace a good sitemap with an empty or a much smaller one.

import { SitemapsmithError } from '../errors.ts';
import type { CrawlSettings } from '../options/commands.ts';
import type { Crawled } from '../result/crawled.ts';
import { whyNothingIsListed } from '../result/explain.ts';
import type { PageCounts } from '../store/pages.ts';
import { count, grouped } from '../text.ts';

const MIN_DROP_URLS = 10;

/** `before` is how many URLs the sitemap has now. */
export function guard(
  crawled: Crawled,
  counts: PageCounts,
  before: number,
  { minPages, maxDrop, force }: CrawlSettings,
): void {
  if (counts.listed === 0) throw new SitemapsmithError('nothing-listed', whyNothingIsListed(crawled.startPage().page));
  checkMinimum(counts, minPages);
  if (!force) checkDrop(counts, before, maxDrop);
}

export function dropsTooFar(listed: number, before: number, maxDropPercent: number): boolean {
  const drop = before - listed;
  return drop >= MIN_DROP_URLS && drop * 100 > before * maxDropPercent;
}

function checkDrop(counts: PageCounts, before: number, maxDropPercent: number): void {
  if (!dropsTooFar(counts.listed, before, maxDropPercent)) return;
  const facts = `The sitemap would shrink from ${grouped(before)} to ${count(counts.listed, 'URL')}, which is more than --max-drop (${maxDropPercent}%), so it was left as it was.`;
  throw new SitemapsmithError(
    'too-few-pages',
    `${facts}${describeLeftOut(counts)} See why with "sitemapsmith why <url>" or --pages, and pass --force if the drop is right.`,
  );
}

export function checkMinimum(counts: PageCounts, minPages = 0): void {
  if (counts.listed >= minPages) return;
  throw new SitemapsmithError(
    'too-few-pages',
    `The crawl lists ${count(counts.listed, 'URL')}, and --min-pages asks for ${grouped(minPages)}.${describeLeftOut(counts)} See why with --pages.`,
  );
}

/** A sentence with its leading space, or nothing. */
function describeLeftOut({ leftOut }: PageCounts): string {
  const counts = Object.entries(leftOut).map(([reason, n]) => `${grouped(n)} ${reason}`);
  return counts.length > 0 ? ` Left out: ${counts.join(', ')}.` : '';
}
