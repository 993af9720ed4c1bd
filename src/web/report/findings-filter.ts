// Which findings a search finds: by their own words, or by a page that they were found on.
import type { Address, Audit } from './audit.ts';
import type { FindingView } from './faults.ts';
import type { Search } from './search.ts';

export interface FindingFilter {
  keeps(finding: FindingView): boolean;
  /** The pages through which a finding was found. Undefined where it matches as a whole. */
  pagesOf(finding: FindingView): readonly number[] | undefined;
}

export function findingFilter({ matches, address: sought }: Search, audit: Audit): FindingFilter {
  const matchesItself = ({ group, message, address, about, linkedAs = [] }: FindingView): boolean =>
    matches(group.rule, group.title, message, address.url, address.label, about.url) ||
    linkedAs.some((link) => matches(link.address.url, link.address.label));
  let matchingPages: boolean[] | undefined;
  // Many findings share one list, which is then searched once.
  const searched = new Map<readonly number[], number[]>();
  const pagesIn = (foundOn: readonly number[]): number[] => {
    if (foundOn.length === 0) return [];
    matchingPages ??= audit.addresses.map((page) => (sought ? isWithin(page, sought) : matches(page.url, page.label)));
    const pages = searched.get(foundOn) ?? foundOn.filter((place) => matchingPages?.[place]);
    searched.set(foundOn, pages);
    return pages;
  };
  return {
    keeps: (finding) => matchesItself(finding) || pagesIn(finding.foundOn).length > 0,
    pagesOf: (finding) => (matchesItself(finding) ? undefined : pagesIn(finding.foundOn)),
  };
}

/** An address stands for its section too: /blog/ and /blog for /blog/tea and /blog/?page=2, but not for /blogroll. */
function isWithin({ url }: Address, section: Address): boolean {
  return url.startsWith(section.url) && (section.url.endsWith('/') || '/?'.includes(url.charAt(section.url.length)));
}
