// Which pages lead to a URL.

import type { Page } from '../core/model.ts';
import { alternatesOf } from '../core/outcome.ts';
import { factIn } from '../extract/fact.ts';
import { declaredOnly } from '../extract/facts/declared-only.ts';
import { pagesWith } from '../store/facts.ts';
import type { Inlinks } from '../store/inlinks.ts';
import type { Pages } from '../store/pages.ts';
import type { Redirects } from './redirects.ts';
import type { Fault } from './report.ts';

export interface Linking {
  /** The pages that link to a URL that is not listed, leaving out those that only name it as their canonical or alternate: other rules speak of these. */
  linksTo(page: Page): string[];
  /** The same, with the pages that link to a redirect that ends there. */
  linksInto(page: Page): string[];
  /** The same as the fields of a fault, with the address that each of those pages links to. */
  foundInto(page: Page): Pick<Fault, 'foundOn' | 'linkedAs'>;
  /** A fault of the links into a page, if there are any. It names the addresses that redirect there, since those are what the pages hold. */
  faultOfLinksInto(page: Page, message: string): Fault[];
}

const DETOURS_NAMED = 3;

export function linkingOf(pages: Pages, inlinks: Inlinks, redirects: Redirects): Linking {
  const declaring = declarersOfUnlisted(pages);
  // Many faults name the same pages, and each would otherwise keep its own copy of their URLs.
  const copies = new Map<number, string>();
  const shared = ({ id, url }: Pick<Page, 'id' | 'url'>): string => copies.get(id) ?? (copies.set(id, url) && url);
  const linksTo = ({ id, url }: Pick<Page, 'id' | 'url'>): string[] =>
    inlinks
      .sourcesOf(id)
      .filter((source) => !declaring.get(url)?.has(source.id))
      .map(shared);
  const linksInto = (page: Page): string[] =>
    [...new Set([page, ...redirects.leadingTo(page.url)].flatMap(linksTo))].sort();
  const linkedAs = ({ id, url }: Page): Pick<Fault, 'linkedAs'> => {
    if (!redirects.isTarget(url)) return {};
    // In a loop, a URL is among those that lead to it.
    const detours = redirects.leadingTo(url).filter((detour) => detour.id !== id);
    return { linkedAs: () => [{ id, url }, ...detours].map((link) => ({ url: link.url, foundOn: linksTo(link) })) };
  };
  const foundInto: Linking['foundInto'] = (page) => ({ foundOn: linksInto(page), ...linkedAs(page) });
  const faultOfLinksInto = (page: Page, message: string): Fault[] => {
    const foundOn = linksInto(page);
    const detours = redirects.leadingTo(page.url).flatMap((detour) => {
      const [source] = linksTo(detour);
      return source ? ` The link on ${source} is to ${detour.url}, which redirects here.` : [];
    });
    const more = detours.length - DETOURS_NAMED;
    const said =
      message + detours.slice(0, DETOURS_NAMED).join('') + (more > 0 ? ` So do ${more} more linked URLs.` : '');
    return foundOn.length > 0 ? [{ url: page.url, message: said, foundOn, ...linkedAs(page) }] : [];
  };
  return { linksTo, linksInto, foundInto, faultOfLinksInto };
}

/** For each URL that is not listed, the ids of the pages that name it as their canonical or alternate, and have no link to it. */
function declarersOfUnlisted(pages: Pages): Map<string, Set<number>> {
  const declaring = new Map<string, Set<number>>();
  const listed = new Set<string>();
  const declaredBy = (page: Page): string[] =>
    page.listed
      ? alternatesOf(page).map(({ href }) => href)
      : page.reason === 'canonical'
        ? [page.verdict.target as string]
        : [];
  for (const fact of ['canonicals', 'alternates'] as const) {
    for (const page of pagesWith(pages, fact)) {
      const unlinked = new Set(factIn(page.outcome?.content, declaredOnly));
      for (const url of declaredBy(page)) {
        if (!unlinked.has(url) || listed.has(url)) continue;
        if (!declaring.has(url) && pages.byUrl(url)?.listed) listed.add(url);
        else declaring.set(url, (declaring.get(url) ?? new Set<number>()).add(page.id));
      }
    }
  }
  return declaring;
}
