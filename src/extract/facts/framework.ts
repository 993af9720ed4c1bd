// What a framework says of a page that it serves with status 200. Marks count only in real elements and scripts, never in text.

import type { Content } from '../../core/outcome.ts';
import { pathOf } from '../../url/normalise.ts';
import type { Fact, ParsedPage } from '../fact.ts';
import { query } from '../query.ts';

type Meaning = (match: RegExpExecArray, page: ParsedPage) => Content['standsFor'];

/** The digests of errors that a framework throws on purpose. Any other is a failure. */
const DIGESTS: readonly { readonly digest: RegExp; readonly means: Meaning }[] = [
  {
    digest: /^NEXT_REDIRECT;\w+;(.*);(30\d);$/,
    means: ([, target = '', status], page) => ({
      kind: 'redirect',
      status: Number(status),
      location: page.resolve(withBasePath(target, page)),
    }),
  },
  {
    digest: /^NEXT_HTTP_ERROR_FALLBACK;(4\d\d)$/,
    means: ([, status]) => ({ kind: 'http-error', status: Number(status) }),
  },
  { digest: /^NEXT_NOT_FOUND$/, means: () => ({ kind: 'http-error', status: 404 }) },
  {
    digest: /^BAILOUT_TO_CLIENT_SIDE_RENDERING|^NEXT_DYNAMIC_NO_SSR_CODE|^DYNAMIC_SERVER_USAGE/,
    means: () => undefined,
  },
];

/** Next exports a page that threw as an empty document, with the error among its data. */
const NEXT_ERROR_PAGE = query('html[id=__next_error__]');
const ERROR_IN_NEXT_DATA = /:E(\{\\"digest\\":\\".{1,2100}?\\"\})\\n/g;
/** React ends a streamed part that threw with this call. */
const THROWN_PART = /[>;}]\$RX\("[\w:-]*?B:([\da-f]+)",("(?:[^"\\]|\\.){0,2100}")/g;
/** Its group is the path in front of Next's own files. */
const NEXT_FILE = /<(?:script|link)\s[^<>]*?\b(?:src|href)="(?:(?:https?:)?\/\/[^/"]*)?([^"<>]*?)\/_next\/static\//;

export const framework: Fact<Content['standsFor']> = {
  name: 'framework',
  queries: [NEXT_ERROR_PAGE],
  read(page) {
    for (const { digest, isContent } of errorsIn(page)) {
      const known = DIGESTS.find((row) => row.digest.test(digest));
      const meaning = known?.means(known.digest.exec(digest) as RegExpExecArray, page);
      if (meaning) return meaning;
      if (!known && isContent)
        return { kind: 'unreachable', status: 200, detail: 'its main content threw an error on the server' };
    }
    return undefined;
  },
};

/** Next leaves its `basePath` out of a digest, and adds it when it acts on one. */
function withBasePath(target: string, page: ParsedPage): string {
  return /^\/(?!\/)/.test(target) ? basePathOf(page) + target : target;
}

/** Next's own files are under the base path, unless `assetPrefix` has moved them. The site's own base path then stands in. */
function basePathOf({ html, url, site }: ParsedPage): string {
  const ofSite = pathOf(site.address.public).slice(0, -1);
  const [tag = '', ofFiles] = NEXT_FILE.exec(html) ?? [];
  if (ofFiles === undefined || (ofFiles === '' && tag.includes('//'))) return ofSite;
  return [url, site.toCrawled(url)].some((own) => isUnder(ofFiles, pathOf(own))) ? ofFiles : ofSite;
}

const isUnder = (base: string, path: string): boolean => `${path.replace(/[?#].*/, '')}/`.startsWith(`${base}/`);

function* errorsIn({ html, select, tree: { main } }: ParsedPage): Generator<{ digest: string; isContent: boolean }> {
  if (select(NEXT_ERROR_PAGE).length > 0)
    for (const [, escaped] of html.matchAll(ERROR_IN_NEXT_DATA))
      yield { digest: String(Object(parsed(String(parsed(`"${escaped}"`)))).digest), isContent: false };
  const missing = main.missingParts();
  if (missing.length === 0) return;
  const thrown = new Map(Array.from(html.matchAll(THROWN_PART), ([, slot, json = '']) => [slot, String(parsed(json))]));
  for (const { slot, digest = thrown.get(slot), isContent } of missing)
    if (digest !== undefined) yield { digest, isContent };
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
