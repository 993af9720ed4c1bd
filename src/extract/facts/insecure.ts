import { shorten } from '../../core/text.ts';
import type { Site } from '../../url/site.ts';
import type { Fact } from '../fact.ts';
import { query } from '../query.ts';

const LOADS = query('img, source, video, audio, script, iframe, embed, link[rel~=stylesheet i]');

/** A URL on a plain-http staging host does not count. It is a leak, and is reported as one. */
export function isPlainHttp(url: string, { crawledOrigin }: Site): boolean {
  return /^\s*http:\/\//i.test(url) && !`${url}/`.includes(`${crawledOrigin}/`);
}

/** The first thing that an https page loads over http. */
export const insecure: Fact<string> = {
  name: 'insecure',
  queries: [LOADS],
  read({ site, select }) {
    if (!site.origin.startsWith('https:')) return undefined;
    const urls = select(LOADS).flatMap(({ attribs }) => [attribs.src, attribs.poster, attribs.srcset, attribs.href]);
    const found = urls.find((url) => url && isPlainHttp(url, site));
    return found && shorten(found.trim(), 200);
  },
};
