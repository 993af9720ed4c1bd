// Refuses to replace a good sitemap with an empty or a much smaller one.

import { SitemapsmithError } from '../core/errors.ts';
import type { Page } from '../core/model.ts';
import { count, grouped } from '../core/text.ts';
import { comparePage } from '../history/compare.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import type { CrawlSettings } from '../options/commands.ts';
import type { PageCounts, Pages } from '../store/pages.ts';
import { whyNothingIsListed } from './explain.ts';
import type { Loss } from './stakes.ts';
import { describeLosses, isTooMuchAtStake, refusalOf, stakesOf } from './stakes.ts';

export async function guard(
  crawled: { readonly pages: Pages; startPage(): { readonly page: Page } },
  counts: PageCounts,
  previous: PreviousRun,
  { minPages, maxDrop, force }: CrawlSettings,
): Promise<void> {
  const { pages } = crawled;
  if (counts.listed === 0) throw new SitemapsmithError('nothing-listed', whyNothingIsListed(crawled.startPage().page));
  checkMinimum(counts, minPages);
  const stakes = stakesOf(pages, counts.listed, previous);
  if (force || !isTooMuchAtStake(stakes, maxDrop)) return;
  const next = 'See why with "sitemapsmith why <url>" or --pages, and pass --force if that is right.';
  throw refusalOf(stakes, await describeLosses(lossesIn(pages, previous)), maxDrop, next);
}

async function* lossesIn(pages: Pages, previous: PreviousRun): AsyncGenerator<Loss> {
  pages.indexUrls();
  for await (const url of previous.listedUrls()) {
    const verdict = pages.byUrl(url)?.verdict;
    const { listing, isNewlyInDoubt } = comparePage({ reason: null }, verdict);
    if (listing === 'removed' || isNewlyInDoubt) yield { url, verdict };
  }
}

export function checkMinimum(counts: PageCounts, minPages = 0): void {
  if (counts.listed >= minPages) return;
  throw new SitemapsmithError(
    'too-few-pages',
    `The crawl lists ${count(counts.listed, 'URL')}, and --min-pages asks for ${grouped(minPages)}.${describeLeftOut(counts)} See why with --pages.`,
  );
}

/** A sentence with its leading space, or an empty string. */
function describeLeftOut({ leftOut }: PageCounts): string {
  const counts = Object.entries(leftOut).map(([reason, n]) => `${grouped(n)} ${reason}`);
  return counts.length > 0 ? ` Left out: ${counts.join(', ')}.` : '';
}
