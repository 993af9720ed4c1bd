import type { Page } from '../../core/model.ts';
import { alternatesOf } from '../../core/outcome.ts';
import { quote, some } from '../../core/text.ts';
import { sharedTexts } from '../../store/facts.ts';
import type { Pages } from '../../store/pages.ts';
import { continuesListing, firstPagesOf, numberedOf } from '../../url/paging.ts';
import type { Fault, Rule } from '../rule.ts';

/** Whether a URL goes on from one of `others`, as the second half of an article does. */
function continuesOneOf(url: string, others: ReadonlySet<string>): boolean {
  const firstPages = [...firstPagesOf(url), numberedOf(url)?.withNumber(1) ?? url];
  return firstPages.some((first) => others.has(first) && continuesListing(url, first));
}

/** A fault for each text that pages share in one field, at the first of them. Google lets the pages of a sequence share both texts. */
export function* sharingOf(pages: Pages, field: Parameters<typeof sharedTexts>[1]): Generator<Fault> {
  for (const { text, ids } of sharedTexts(pages, field)) {
    const versions = new Set<string>();
    const sharers = new Set<string>();
    for (const id of ids) {
      const page = pages.byId(id) as Page;
      if (page.verdict.minor === 'paging') continue;
      if (!versions.has(page.url)) sharers.add(page.url);
      for (const { href } of alternatesOf(page)) versions.add(href);
    }
    const [url, ...foundOn] = [...sharers].filter((sharer) => !continuesOneOf(sharer, sharers));
    if (url && foundOn.length > 0)
      yield { url, message: `Its ${field} ${quote(text)} is also that of ${some(foundOn)}`, foundOn, twins: foundOn };
  }
}

export const duplicateTitle: Rule = {
  name: 'duplicate-title',
  title: 'Pages with the same title',
  severity: 'warning',
  means:
    'Several listed pages have one title. Language versions of one page and later pages of a listing do not count.',
  matters: 'They cannot be told apart in search results.',
  fix: 'Give each page a title of its own.',
  fixedOn: 'both',
  needs: ['listed'],
  find: ({ pages }): Iterable<Fault> => sharingOf(pages, 'title'),
};
