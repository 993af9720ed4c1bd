import { shorten } from '../../core/text.ts';
import type { Fact, Resolve } from '../fact.ts';
import { parseLinkHeader } from '../headers.ts';
import { directives, readRelations } from './directives.ts';
import { isPlainHttp } from './insecure.ts';

/** The first canonical and the first alternate that a page of an https site spells with `http://`. Resolving would hide that. */
export const plainHttp: Fact<{ readonly canonical?: string | undefined; readonly alternate?: string | undefined }> = {
  name: 'plain-http',
  queries: [],
  read(page) {
    const { site, served } = page;
    if (!site.origin.startsWith('https:')) return undefined;
    const resolve: Resolve = (href) => (isPlainHttp(href, site) ? shorten(href.trim(), 2048) : undefined);
    const inHead = directives.read({ ...page, resolve });
    const inHeader = readRelations(served?.linkHeaders.flatMap(parseLinkHeader) ?? [], resolve);
    const canonical = (inHead?.canonicals ?? inHeader.canonicals)?.[0];
    const alternate = (inHead?.alternates ?? inHeader.alternates)?.[0]?.href;
    return canonical || alternate ? { canonical, alternate } : undefined;
  },
};
