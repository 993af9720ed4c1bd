// What the pieces of advice about failing pages share.

import type { Page } from '../model.ts';
import type { Failure } from '../outcome.ts';
import type { Crawled } from '../result/crawled.ts';
import { count } from '../text.ts';
import { describeFailure } from '../verdict-text.ts';

/** How many of the pages that failed in this run pass a test, and the first of them. Undefined when none does. */
export function failedPages(
  { pages }: Crawled,
  isWanted: (page: Page, failure: Failure) => boolean,
): { total: number; first: Page } | undefined {
  let first: Page | undefined;
  let total = 0;
  for (const page of pages.failed()) {
    if (!isWanted(page, page.verdict.failure ?? { status: 0 })) continue;
    first ??= page;
    total++;
  }
  return first && { total, first };
}

export function couldNotBeRead({ total, first }: { total: number; first: Page }): string {
  return `${count(total, 'URL')} could not be read, such as ${first.url} (${describeFailure(first.verdict.failure ?? { status: 0 })}).`;
}
