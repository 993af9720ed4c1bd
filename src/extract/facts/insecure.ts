import { shorten } from '../../core/text.ts';
import type { Fact } from '../fact.ts';
import { query } from '../query.ts';

const LOADS = query('img, source, video, audio, script, iframe, embed, link[rel~=stylesheet i]');

/** The first thing that an https page loads over http. */
export const insecure: Fact<string> = {
  name: 'insecure',
  queries: [LOADS],
  read({ site, select }) {
    if (!site.origin.startsWith('https:')) return undefined;
    const urls = select(LOADS).flatMap(({ attribs }) => [attribs.src, attribs.poster, attribs.srcset, attribs.href]);
    // A URL on a plain-http staging host is a leak, and is reported as one.
    const found = urls.find((url) => url && /^\s*http:\/\//i.test(url) && !url.includes(`${site.crawledOrigin}/`));
    return found && shorten(found.trim(), 200);
  },
};
