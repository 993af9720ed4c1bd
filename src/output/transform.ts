// The user's `transformEntry`.

import type { Entry, TransformEntry } from '../core/entry.ts';
import { messageOf, SitemapsmithError } from '../core/errors.ts';
import type { Page } from '../core/model.ts';
import { untilAborted } from '../http/deadline.ts';
import { checkedEntry } from '../sitemap/entry.ts';
import { StoredEntries } from '../store/entries.ts';
import type { Pages } from '../store/pages.ts';
import { showUnicode } from '../url/escapes.ts';
import { normalise } from '../url/normalise.ts';
import { UrlSet } from '../url/url-index.ts';

/** Calls the user's function, and checks what it returns. */
export type Transform = (entry: Entry) => Promise<Entry | null>;

export function checkedTransform(transformEntry: TransformEntry, keepUnicode: boolean, signal: AbortSignal): Transform {
  return async (entry) => {
    const { loc } = entry;
    const call = async (): Promise<Awaited<ReturnType<TransformEntry>>> => transformEntry(entry);
    const given = await untilAborted(call(), signal).catch((cause) => {
      signal.throwIfAborted();
      throw new SitemapsmithError('transform-failed', `transformEntry failed for ${loc}: ${messageOf(cause)}`, {
        cause,
      });
    });
    if (given === null) return null;
    const checked =
      typeof given === 'object' ? checkedEntry(given, keepUnicode) : 'it must return an entry, or null to drop the URL';
    if (typeof checked !== 'string') return checked;
    throw new SitemapsmithError('invalid-entry', `transformEntry, for ${loc}: ${checked}.`);
  };
}

/**
 * Transforms the entry of each listed page, and notes in `pages` what was dropped or given another address, so that counts
 * and changes agree with the files. Returns the entries to write.
 */
export async function transformPages(
  pages: Pages,
  entryOf: (page: Page) => Entry,
  transform: Transform,
): Promise<Iterable<Entry>> {
  const entries = new StoredEntries(pages.db);
  const written = new UrlSet();
  const dropped: { id: number; target?: string }[] = [];
  for (const id of pages.listedIds()) {
    const page = pages.byId(id) as Page;
    const entry = await transform(entryOf(page));
    const address =
      entry && ([page.url, showUnicode(page.url)].includes(entry.loc) ? page.url : normalise(new URL(entry.loc), /^$/));
    if (!entry || !address) dropped.push({ id });
    else if (!written.add(address)) dropped.push({ id, target: address });
    else {
      entries.add(entry);
      if (address !== page.url) pages.setLoc(id, address);
    }
  }
  pages.db.transaction(() => {
    for (const { id, target } of dropped) pages.setVerdict(id, { reason: 'filtered', target });
  })();

  return (function* (): Generator<Entry> {
    // A language version may have been dropped or renamed after the page that names it had its turn.
    for (const entry of entries.each()) {
      const alternates = entry.alternates?.flatMap((link) => {
        const page = pages.byUrl(normalise(new URL(link.href)));
        return page?.reason === 'filtered' ? [] : { ...link, href: page?.loc ?? link.href };
      });
      yield { ...entry, alternates };
    }
  })();
}
