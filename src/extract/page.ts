import { hash } from 'node:crypto';
import type { Content, Links } from '../model.ts';
import { shorten } from '../text.ts';
import { MAX_URL_LENGTH } from '../url/normalise.ts';
import { Site, type SiteAddress } from '../url/site.ts';
import { decodeHtml, encodeQuery } from './charset.ts';
import { textOf } from './json-ld.ts';
import { readLinks, readRelations, unlessEmpty } from './links.ts';
import { readImages, readNews, readVideos } from './media.ts';
import { type Metadata, metaOf, readMetadata, refreshTarget } from './metadata.ts';
import { prune } from './prune.ts';
import { findInsecure, findLeak } from './references.ts';
import { selectedText } from './selected-text.ts';
import { Source } from './source.ts';
import { readWords } from './words.ts';

/** Raise this when the same bytes would be read differently, so that what older runs saved is not reused. */
export const EXTRACTOR_VERSION = 1;

/** All that decides what is read from a page. JSON-safe, since threads and workers get it too. */
export interface ReadOptions {
  readonly site: SiteAddress;
  readonly images: boolean;
  readonly videos: boolean;
  readonly news: boolean;
  /** Look for staging leaks and mixed content. */
  readonly references: boolean;
  readonly contentSelector?: string | undefined;
}

export interface PageBody {
  /** The crawled URL. */
  readonly url: string;
  readonly bytes: Uint8Array;
  readonly contentType: string | undefined;
  /** For a rendered DOM, whose bytes are UTF-8: the encoding that its queries are sent in. */
  readonly queryEncoding?: string;
}

export interface Reading {
  readonly content: Content;
  readonly links: Links;
}

const CRAWLER_NAMES = ['robots', 'sitemapsmith', 'googlebot', 'googlebot-news', 'bingbot', 'msnbot', 'baiduspider'];

export function pageReader(options: ReadOptions): (body: PageBody) => Reading {
  const site = new Site(options.site);
  const wantsResources = options.images || options.videos || options.references;
  return ({ url, bytes, contentType, queryEncoding }) => {
    const decoded = decodeHtml(bytes, contentType);
    const source = new Source(decoded.utf8);
    const encoding = queryEncoding ?? decoded.encoding;
    const tree = prune(source, { xhtml: /xhtml/i.test(contentType ?? ''), resources: wantsResources });
    const page = readMetadata(tree.metadata);
    const fromBase = site.resolver(
      page.base === undefined ? url : site.baseOf(page.base.slice(0, MAX_URL_LENGTH + 1), url),
    );
    const resolve = (href: string): string | undefined => fromBase(encodeQuery(href, encoding));
    const refresh = refreshTarget(page.refresh);
    const selected =
      options.contentSelector === undefined
        ? undefined
        : selectedText(decoded.utf8.toString(), options.contentSelector);
    const { links, elsewhere } = readLinks(tree.anchors, page.links, resolve, site);
    const content: Content = {
      title: page.title ? shorten(page.title, 500) : undefined,
      digest: hash('sha1', bytes, 'base64').slice(0, 22),
      ...readWords(page.title ?? '', selected ?? { source, ...tree.mainText }),
      robots: unlessEmpty(
        CRAWLER_NAMES.flatMap(
          (name) => page.metas.get(name)?.map((rules) => (name === 'robots' ? rules : `${name}: ${rules}`)) ?? [],
        ),
      ),
      ...readRelations(
        page.links.filter((link) => link['data-in'] === 'head'),
        resolve,
      ),
      refresh: refresh && resolve(refresh),
      modified: unlessEmpty(readModified(page)),
      ...readDevice(page),
      hasScripts: tree.hasScripts || undefined,
      elsewhere,
      images: options.images ? unlessEmpty(readImages(tree.resources, resolve)) : undefined,
      videos: options.videos ? unlessEmpty(readVideos(page, tree.resources, resolve)) : undefined,
      news: options.news ? readNews(page) : undefined,
      leak: options.references ? findLeak(page, [tree.metadata, tree.anchors, tree.resources], site) : undefined,
      insecure: options.references ? findInsecure(page, tree.resources, site) : undefined,
    };
    return { content, links };
  };
}

/** The dates of things that a page only mentions, such as its comments or related articles, are not its own. */
function readModified(page: Metadata): string[] {
  const described = page.jsonLd.filter(
    ({ depth, types }) => depth === 0 && !types.includes('WebSite') && !types.includes('Comment'),
  );
  const dates = [
    ...described.map(({ fields }) => textOf(fields.dateModified)),
    metaOf(page, 'article:modified_time'),
    metaOf(page, 'og:updated_time'),
  ];
  return dates.filter((date): date is string => date !== undefined && date.length < 80).slice(0, 5);
}

function readDevice(page: Metadata): Pick<Content, 'device' | 'responsive'> {
  const devices = metaOf(page, 'applicable-device')?.toLowerCase() ?? '';
  const [pc, mobile] = [devices.includes('pc'), devices.includes('mobile')];
  return {
    device: pc && mobile ? 'pc,mobile' : pc ? 'pc' : mobile ? 'mobile' : undefined,
    responsive: /\bwidth\s*=\s*device-width/i.test(metaOf(page, 'viewport') ?? '') || undefined,
  };
}
