import type { Call } from '../core/call.ts';
import { SitemapsmithError } from '../core/errors.ts';
import type { Fetch } from '../http/fetch.ts';
import { withOwnPartsOnly } from '../sources/own-parts.ts';
import { urlsIn } from '../sources/site-urls.ts';
import { openSource } from '../sources/sources.ts';
import type { State } from '../store/state.ts';
import { UrlList } from '../store/url-list.ts';
import type { Site } from '../url/site.ts';
import { dateKeeper } from './site-dates.ts';

/**
 * Reads the sitemap that `--previous` names. If there is none at that address, as before a first deployment, it warns
 * and resolves to undefined.
 */
export async function readPrevious(
  name: string,
  state: State,
  site: Site,
  fetch: Fetch,
  { signal, warn }: Call,
  encoding: string | undefined,
): Promise<UrlList | undefined> {
  const list = new UrlList(state.db, 'previous');
  try {
    const source = openSource(name, '--previous', { fetch, signal, locate: (url) => site.toCrawled(url) });
    for await (const urls of urlsIn(withOwnPartsOnly(source), site, {
      warn,
      encoding,
      onDates: dateKeeper(state, 'previous'),
    }))
      list.add(urls);
    return list;
  } catch (error) {
    if (!(error instanceof SitemapsmithError) || error.code !== 'source-missing') throw error;
    warn('previous-missing', `${error.message} There is nothing to compare with.`);
    return undefined;
  }
}
