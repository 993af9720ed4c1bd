import type { Element } from 'domhandler';
import { MAX_URL_LENGTH } from '../../url/normalise.ts';
import { type Fact, unlessEmpty } from '../fact.ts';
import { query } from '../query.ts';
import { candidatesIn, LAZY_SOURCES } from './images.ts';

const IMAGE = query('img, picture > source, video[poster]');
const SCRIPT = query('script[src]:not([type*=template i], [type*=html i])');
const LINK = query('link[rel]');
/** The picture that is shown where a page is shared. Sites name it by either attribute. */
export const SHARE_IMAGE = query(
  `meta[content]:is(${['og:image', 'og:image:url', 'og:image:secure_url', 'twitter:image', 'twitter:image:src']
    .flatMap((key) => [`[property="${key}" i]`, `[name="${key}" i]`])
    .join()})`,
);
const SETS = ['srcset', 'data-srcset', 'data-lazy-srcset', 'imagesrcset'];
/** A fragment, or a gap that a script fills in: `{{ url }}`, `${url}`, `photo_{width}x.jpg`, `<%= url %>`. */
const NO_ADDRESS = /^\s*(?:#|$)|[{}<>]/;
const MAX_RESOURCES = 5000;

/** `data` is preloaded for a script or a frame, and may well be HTML. */
export type ResourceKind = 'image' | 'script' | 'stylesheet' | 'preload' | 'data';
export type PageResource = readonly [kind: ResourceKind, url: string];

/** What a page loads from the site, and its share image. */
export const resources: Fact<readonly PageResource[]> = {
  name: 'resources',
  queries: [IMAGE, SCRIPT, LINK, SHARE_IMAGE],
  read({ select, resolve, site }) {
    const found = new Map<string, ResourceKind>();
    const add = (kind: ResourceKind | undefined, hrefs: readonly (string | undefined)[]): void => {
      for (const href of hrefs) {
        if (!kind || href === undefined || NO_ADDRESS.test(href) || found.size >= MAX_RESOURCES) continue;
        // A server may need what a page's normal form drops, such as a token in the query.
        const search = href.includes('?') ? (URL.parse(href, site.origin)?.search ?? '') : '';
        const url = resolve(href)?.replace(/\?.*|$/, () => search);
        if (url && site.has(url) && url.length <= MAX_URL_LENGTH && (found.get(url) ?? 'preload') === 'preload')
          found.set(url, kind);
      }
    };
    for (const { attribs } of select(SCRIPT)) add('script', [attribs.src]);
    for (const link of select(LINK)) add(kindOf(link), [link.attribs.href, ...setsOf(link)]);
    for (const image of select(IMAGE)) {
      const { src, poster } = image.attribs;
      // Some libraries use the same names for switches, as in `data-lazy="true"`.
      const lazy = LAZY_SOURCES.map((name) => image.attribs[name]).filter((value) => /[./]/.test(value ?? ''));
      add('image', image.name === 'video' ? [poster] : [src, ...lazy, ...setsOf(image)]);
    }
    for (const { attribs } of select(SHARE_IMAGE)) add('image', [attribs.content]);
    return unlessEmpty([...found].map(([url, kind]): PageResource => [kind, url]));
  },
};

function setsOf({ attribs }: Element): string[] {
  return SETS.flatMap((name) => (/[{}]/.test(attribs[name] ?? '') ? [] : candidatesIn(attribs[name]))).map(
    ({ url }) => url,
  );
}

function kindOf({ attribs }: Element): ResourceKind | undefined {
  const relations = attribs.rel?.toLowerCase().split(/\s+/) ?? [];
  if (relations.includes('stylesheet')) return 'stylesheet';
  if (relations.includes('modulepreload')) return 'script';
  if (relations.includes('icon') || relations.includes('apple-touch-icon')) return 'image';
  if (!relations.includes('preload')) return undefined;
  return /fetch|document|frame/i.test(attribs.as ?? '') ? 'data' : 'preload';
}
