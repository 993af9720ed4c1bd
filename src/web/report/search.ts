// Reads what was typed or pasted into a search box.

import { button, type Child, el } from '../shared/dom.ts';
import { matcher, readable } from '../shared/matching.ts';
import { changeFilter, viewValue } from '../shared/view.ts';
import type { Address, Audit, OpenAddress } from './audit.ts';
import { hiddenInWords } from './detail-faults.ts';
import { addressButton, verdictTag } from './parts.ts';

export interface Search {
  /** Whether each word of the query is in one of the texts, in any case. */
  matches(...texts: string[]): boolean;
  /** For a URL or a path: the address that it stands for, and a line that says whether the audit met it. */
  readonly address?: Address | undefined;
  readonly note?: Child;
}

const INDEX_FILES = ['index.html', 'index.htm', 'index.php'];

/** `key` is the search box's name in the view. */
export function searchFor(key: string, audit: Audit, open: OpenAddress): Search {
  const typed = viewValue(key).trim();
  const asTyped = matcher(typed);
  const url = urlOf(typed, audit);
  if (url === undefined) return { matches: asTyped };
  const asKnown = matcher(url);
  const address = audit.addressOf(url) ?? audit.addressOf(typed);
  const page = address && audit.pages[address.place];
  const offers = nearMatches(url, audit).flatMap((near, i) => [
    i === 0 ? (address ? ' There is also ' : ' Did you mean ') : ' or ',
    button('link', () => changeFilter({ [key]: near.url }), near.label),
  ]);
  const said = address
    ? [addressButton(address, open), ' ', page && verdictTag(page), address.hidden > 0 && ` ${hiddenInWords(address)}`]
    : [`The crawl never met ${readable(url)} as a page.`];
  return {
    matches: (...texts) => asKnown(...texts) || asTyped(...texts),
    address,
    note: el('p.pasted', ...said, ...offers, offers.length > 0 && !address && '?'),
  };
}

/** Returns undefined for a query that is no URL or path. */
function urlOf(typed: string, audit: Audit): string | undefined {
  if (/^https?:\/\/\S+$/i.test(typed)) return audit.siteUrlOf(typed);
  if (!/[/.]/.test(typed)) return undefined;
  const isPath = typed.startsWith('/');
  const spellings = isPath
    ? [audit.origin + typed, audit.site + typed.slice(1)]
    : [`${audit.origin}/${typed}`, audit.site + typed, `${audit.origin.split('/')[0]}//${typed}`];
  const urls = spellings.flatMap((spelling) => audit.siteUrlOf(spelling) ?? []);
  // Without a leading slash, or with a space, it may be plain words. Then it is a path only if the audit met one like it.
  return (
    urls.find((url) => audit.addressOf(url)) ??
    urls.find((url) => nearMatches(url, audit).length > 0) ??
    (isPath && !/\s/.test(typed) ? urls[0] : undefined)
  );
}

/** The addresses that differ from a URL only by a final slash or an index file. */
function nearMatches(url: string, audit: Audit): Address[] {
  const [path = ''] = url.split('?');
  const stem = path.replace(/\/(index\.(html?|php))?$/, '');
  return [stem, `${stem}/`, ...INDEX_FILES.map((file) => `${stem}/${file}`)]
    .filter((near) => near !== path)
    .flatMap((near) => audit.addressOf(near + url.slice(path.length)) ?? []);
}
