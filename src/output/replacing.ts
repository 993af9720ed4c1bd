// Warns of what is lost when the site's own sitemap is replaced.

import type { Call } from '../call.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import { replacedRows } from '../history/replaced-sitemap.ts';
import { urlsOfRows } from '../list-sources/site-urls.ts';
import type { Row } from '../lists/row.ts';
import type { Destination, Reason } from '../model.ts';
import type { CrawlSettings } from '../options/commands.ts';
import { flagOf } from '../options/resolve.ts';
import type { Crawled } from '../result/crawled.ts';
import { datedPagesOf } from '../store/dated-pages.ts';
import { count, some } from '../text.ts';
import { pathOf } from '../url/normalise.ts';
import { isRecorded, isServedFromOut } from './whose-sitemap.ts';

/** 0.5 is what an engine takes where there is no priority. */
export const SITEMAP_EXTRAS: readonly {
  readonly what: string;
  readonly option: keyof CrawlSettings;
  has(row: Row): unknown;
}[] = [
  { what: 'alternates', option: 'hreflang', has: ({ extensions }) => extensions?.includes('link') },
  { what: 'images', option: 'images', has: ({ extensions }) => extensions?.includes('image') },
  { what: 'videos', option: 'videos', has: ({ extensions }) => extensions?.includes('video') },
  { what: 'priorities', option: 'priority', has: ({ priority }) => priority !== undefined && Number(priority) !== 0.5 },
];
/** A URL that is left out for any other reason cannot be indexed, or is left out by the user's own flags. */
const FOR_WANT_OF_LINKS: readonly (Reason | null | undefined)[] = [undefined, 'unlinked', 'nofollow'];

/** `address` is that of the new sitemap. Resolves to whether the destination holds a sitemap of the site's own. */
export async function warnOfReplacing(
  { destination, address }: { readonly destination: Destination; readonly address: string },
  crawled: Crawled,
  previous: PreviousRun,
  settings: CrawlSettings,
  { warn, signal }: Call,
): Promise<boolean> {
  if (previous.isStillInPlace) return previous.published?.replacedSitesOwn === true;
  const { site, root, pages, folder } = crawled;
  const lacking: string[] = [];
  const extras = new Set<(typeof SITEMAP_EXTRAS)[number]>();
  let isThere = false;
  for await (const rows of replacedRows(destination, settings)) {
    isThere = true;
    for (const url of urlsOfRows(rows, site, {}))
      if (url.startsWith(root) && FOR_WANT_OF_LINKS.includes(pages.byUrl(url)?.reason)) lacking.push(pathOf(url));
    for (const extra of SITEMAP_EXTRAS) if (!settings[extra.option] && rows.some(extra.has)) extras.add(extra);
  }
  if (lacking.length + extras.size === 0) return isThere;
  if (
    (await isRecorded(replacedRows(destination, settings), previous.pages ? datedPagesOf(previous.pages) : [])) ||
    (await isServedFromOut(address, crawled, destination, signal))
  )
    return false;

  const flag = folder && !settings.allFiles ? '--all-files' : '--seeds with a copy of it';
  const switches = [
    ...(lacking.length > 0 && flag === '--all-files' ? ['allFiles'] : []),
    ...Array.from(extras, ({ option }) => option),
  ];
  const options = Object.fromEntries(
    switches.filter((option) => option !== 'priority').map((option) => [option, true]),
  );
  const lost = [
    ...(lacking.length > 0 ? [`${count(lacking.length, 'URL')} (${some(lacking)}), which ${flag} keeps`] : []),
    ...Array.from(extras, ({ what, option }) => `${what}, which ${flagOf(option)} keeps`),
  ];
  warn(
    'sitemap-replaced',
    `The sitemap in ${destination.name} was not written by this job, and is replaced by one that lacks its ${lost.join('; its ')}.`,
    { options },
  );
  return true;
}
