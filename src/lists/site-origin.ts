// Which site a list is about.

import { quote } from '../core/text.ts';
import { type Loc, readLoc } from '../sitemap/loc.ts';
import { Message } from '../sitemap/message.ts';
import type { Row } from './row.ts';

/** How many of the first rows decide the origin. */
export const DECIDING_ROWS = 1000;

/** The origin that most of the first rows share. In a tie, the earlier one wins. */
export function commonOrigin(rows: readonly Row[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { loc, notIndexable } of rows.slice(0, DECIDING_ROWS)) {
    const read = readLoc(loc);
    if (!(read instanceof Message) && !notIndexable) counts.set(read.origin, (counts.get(read.origin) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** Why a URL on another origin than the site's cannot be listed, with the option that would admit it. */
export function whyNotOnSite({ loc, origin }: Loc, site: string | undefined, domain?: string): Message | undefined {
  const { hostname } = new URL(origin);
  const isUnder = (parent: string): boolean => `.${hostname}`.endsWith(`.${parent}`);
  if (domain) return isUnder(domain) ? undefined : new Message('otherDomain', { value: quote(loc), domain });
  const own = new URL(site ?? origin).hostname;
  const isSubdomain = hostname !== own && isUnder(own.replace(/^(?:www|m)\./, ''));
  return new Message(isSubdomain ? 'subdomain' : 'otherOrigin', { value: quote(loc), origin: site ?? origin });
}
