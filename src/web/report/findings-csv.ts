// The download of findings: a row for each page and fault.

import type { Cell } from '../../output/csv.ts';
import { hasPlace } from '../../reports/audit/html-places.ts';
import type { Address, Audit } from './audit.ts';
import { type FindingView, linksIn, placesToFix } from './faults.ts';

export const CSV_HEADER = 'page fault rule severity url addressInPage message fixHere traffic'.split(' ');

/** `places` are the pages to write rows for, where a search chose some. */
export function* csvRowsOf(audit: Audit, finding: FindingView, places?: readonly number[]): Iterable<Cell[]> {
  const { group, address, about, message, foundOn, traffic = null } = finding;
  const toFix = new Set(placesToFix(finding));
  const own = toFix.has(about.place) && !hasPlace(foundOn, about.place) ? [about.place] : [];
  for (const place of places ?? [...own, ...foundOn]) {
    const page = audit.addresses[place] as Address;
    const links = linksIn(finding, page)
      .map(({ url }) => url)
      .join(' ');
    yield [page.url, group.title, group.rule, group.severity, address.url, links, message, toFix.has(place), traffic];
  }
}
