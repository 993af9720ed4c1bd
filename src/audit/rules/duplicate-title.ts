import type { Page } from '../../core/model.ts';
import { alternatesOf } from '../../core/outcome.ts';
import { quote, some } from '../../core/text.ts';
import { sharedTexts } from '../../store/facts.ts';
import type { Pages } from '../../store/pages.ts';
import type { Fault, Rule } from '../rule.ts';

/** A fault for each text that pages share in one field, at the first of them. */
export function* sharingOf(pages: Pages, field: Parameters<typeof sharedTexts>[1]): Generator<Fault> {
  for (const { text, ids } of sharedTexts(pages, field)) {
    const versions = new Set<string>();
    const urls: string[] = [];
    for (const id of ids) {
      const page = pages.byId(id) as Page;
      if (!versions.has(page.url)) urls.push(page.url);
      for (const { href } of alternatesOf(page)) versions.add(href);
    }
    const [url, ...foundOn] = urls;
    if (url && foundOn.length > 0)
      yield { url, message: `Its ${field} ${quote(text)} is also that of ${some(foundOn)}`, foundOn, twins: foundOn };
  }
}

export const duplicateTitle: Rule = {
  name: 'duplicate-title',
  title: 'Pages with the same title',
  severity: 'warning',
  means: 'Several listed pages have one title. Language versions of one page do not count.',
  matters: 'They cannot be told apart in search results.',
  fix: 'Give each page a title of its own.',
  fixedOn: 'both',
  needs: ['listed'],
  find: ({ pages }): Iterable<Fault> => sharingOf(pages, 'title'),
};
