// Reads what was typed or pasted into a search box.

import { type Child, el } from '../shared/dom.ts';
import { matcher, readable } from '../shared/matching.ts';
import type { Address, Audit, OpenAddress } from './audit.ts';
import { addressButton, verdictTag } from './parts.ts';

export interface Search {
  /** Whether each word of the query is in one of the texts, in any case. */
  matches(...texts: string[]): boolean;
  /** For a pasted URL: the address that it stands for, and a line that says whether the audit met it. */
  readonly address?: Address | undefined;
  readonly note?: Child;
}

export function searchFor(query: string, audit: Audit, open: OpenAddress): Search {
  const typed = query.trim();
  const url = /^https?:\/\/\S+$/i.test(typed) ? audit.siteUrlOf(typed) : undefined;
  const asTyped = matcher(typed);
  if (url === undefined) return { matches: asTyped };
  const asKnown = matcher(url);
  const address = audit.addressOf(url) ?? audit.addressOf(typed);
  const page = address && audit.pages[address.place];
  return {
    matches: (...texts) => asKnown(...texts) || asTyped(...texts),
    address,
    note: address
      ? el('p.pasted', addressButton(address, open), ' ', page && verdictTag(page))
      : el('p.pasted', `The crawl never met ${readable(url)} as a page.`),
  };
}
