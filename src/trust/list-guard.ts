// Refuses to publish a list that is mostly unusable, or much shorter than the sitemap that it would replace.

import { SitemapsmithError } from '../core/errors.ts';
import { count, grouped } from '../core/text.ts';
import { skippedLineOf } from '../lists/line-notes.ts';
import type { ListBuilder } from '../lists/list-builder.ts';
import { replacedRows, type SitemapPlace } from '../sources/sitemap-in-out.ts';
import { isTooMuchAtStake, refusalOf } from './stakes.ts';

/** In a shorter list, a title and a note or two may be half of the lines. */
const MIN_LINES = 10;

export async function guardList(
  { chunker: { listed }, notes: { skipped, filtered } }: ListBuilder,
  { destination, naming }: SitemapPlace,
  maxDrop: number,
): Promise<void> {
  const lines = listed + filtered + skipped.total;
  const first = skipped.first[0] && skippedLineOf(skipped.first[0]);
  if (first && lines >= MIN_LINES && skipped.total * 2 > lines)
    throw new SitemapsmithError(
      'unreadable-list',
      `${grouped(skipped.total)} of the list's ${count(lines, 'line')} cannot be used, so no sitemap was written. Line ${first.line}: ${first.message.replace(/\.$/, '')}. Mend the list, or pass --force to write the rest.`,
    );

  let before = 0;
  for await (const rows of replacedRows(destination, naming)) before += rows.length;
  const stakes = { before, shrink: before - listed, newlyInDoubt: 0 };
  if (isTooMuchAtStake(stakes, maxDrop))
    throw refusalOf(stakes, '', maxDrop, 'The list may be cut short. Pass --force if it is right.');
}
