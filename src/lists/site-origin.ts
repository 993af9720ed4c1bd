// Which site a list is about.

import { quote } from '../core/text.ts';
import { type Loc, readLoc } from '../sitemap/loc.ts';
import { Message } from '../sitemap/message.ts';
import type { Row } from './row.ts';

/** How many of the first rows decide the origin. */
export const DECIDING_ROWS = 1000;

/** The origin that most of the first rows share. In a tie, the earlier one wins. */
export function commonOrigin(rows: readonly Row[]): string | undefined {
  return originsByUse(rows)[0];
}

/** Of the first rows' origins on a domain, that of the domain itself or its `www`, or else the most common. */
export function mainOrigin(rows: readonly Row[], domain: string): string | undefined {
  const admitted = originsByUse(rows).filter((origin) => isUnder(new URL(origin).hostname, domain));
  return admitted.find((origin) => [domain, `www.${domain}`].includes(new URL(origin).hostname)) ?? admitted[0];
}

function originsByUse(rows: readonly Row[]): string[] {
  const counts = new Map<string, number>();
  for (const { loc, notIndexable } of rows.slice(0, DECIDING_ROWS)) {
    const read = readLoc(loc);
    if (!(read instanceof Message) && !notIndexable) counts.set(read.origin, (counts.get(read.origin) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([origin]) => origin);
}

function isUnder(hostname: string, parent: string): boolean {
  return `.${hostname}`.endsWith(`.${parent}`);
}

/** Why a URL on another origin than the site's cannot be listed, with the option that would admit it. */
export function whyNotOnSite({ loc, origin }: Loc, site: string | undefined, domain?: string): Message | undefined {
  const { hostname } = new URL(origin);
  if (domain) return isUnder(hostname, domain) ? undefined : new Message('otherDomain', { value: quote(loc), domain });
  const own = new URL(site ?? origin).hostname;
  const isSubdomain = hostname !== own && isUnder(hostname, own.replace(/^(?:www|m)\./, ''));
  return new Message(isSubdomain ? 'subdomain' : 'otherOrigin', { value: quote(loc), origin: site ?? origin });
}
