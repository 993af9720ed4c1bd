import type { Page } from '../../core/model.ts';
import { continuesListing, numberedOf, titleWithoutPaging } from '../../url/paging.ts';
import type { Audited } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';

export const canonicalToFirstPage: Rule = {
  name: 'canonical-to-first-page',
  title: 'Later pages of a listing that give way to the first',
  severity: 'warning',
  means: 'A later page of a listing names the first page as its canonical, although it links to other items.',
  matters:
    'Google advises against it. Engines may pass over the later pages, and miss the items that only those link to.',
  fix: 'Have each page of the listing name itself as its canonical. The pages may share a title and a description.',
  needs: ['listed'],
  *find(audited): Generator<Fault> {
    const { pages } = audited;
    for (const { url, verdict } of pages.each({ reason: 'canonical' })) {
      const target = verdict.target as string;
      if (!continuesListing(url, target, true)) continue;
      const [page, first] = [pages.byUrl(url) as Page, pages.byUrl(target)];
      if (first?.listed && !mayBeAnId(page, first) && hasOtherItems(page, first, audited))
        yield { url, message: `Its canonical is the listing's first page, ${target}` };
    }
  },
};

/** A bare number, as in /blog/2, is a page's number only if the title is the listing's. */
function mayBeAnId(page: Page, first: Page): boolean {
  const titleOf = ({ outcome }: Page): string => titleWithoutPaging(outcome?.content?.title);
  return numberedOf(page.url)?.form === 'bare' && titleOf(page) !== titleOf(first);
}

/** A page that links to nothing new, such as `?page=1`, is a copy of the first and is right to say so. */
function hasOtherItems(page: Page, first: Page, { inlinks, pages }: Audited): boolean {
  const known = new Set([page.id, first.id, ...inlinks.targetsOf(first.id)]);
  return inlinks.targetsOf(page.id).some((id) => {
    const link = known.has(id) ? undefined : pages.byId(id);
    return link !== undefined && !link.url.startsWith(page.url) && !continuesListing(link.url, first.url);
  });
}
