import type { Extensions, Video } from '../core/entry.ts';
import { Message, UnreadableList } from '../sitemap/message.ts';
import { NAMESPACES } from '../sitemap/protocol.ts';
import { childText, readXml, type XmlElement } from '../sitemap/xml-reader.ts';
import type { Row } from './row.ts';

/** For each root that an engine reads as a sitemap, the name of its entries. */
export const ITEM_NAMES: ReadonlyMap<string, string> = new Map([
  ['urlset', 'url'],
  ['sitemapindex', 'sitemap'],
  ['rss', 'item'],
  ['RDF', 'item'],
  ['feed', 'entry'],
]);

/** Reads leniently: any namespace or order will do. A file that breaks off is an error, never a shorter list. */
export async function* xmlRows(chunks: AsyncIterable<string>): AsyncGenerator<Row[]> {
  let itemName: string | undefined;
  for await (const events of readXml(chunks)) {
    const rows: Row[] = [];
    for (const event of events) {
      if (event.type === 'fault') {
        if (event.fatal)
          throw new UnreadableList(
            new Message('brokenXml', { line: String(event.line), english: `${event.fault}. ${event.fix}.` }),
          );
      } else if (event.type === 'root') {
        itemName = ITEM_NAMES.get(event.element.local);
        if (!itemName) throw new UnreadableList(new Message('otherXml', { root: `<${event.element.name}>` }));
      } else if (event.element.local === itemName) rows.push(rowOfItem(event.element));
    }
    yield rows;
  }
}

export function rowOfItem(item: XmlElement): Row {
  const { line, local, children } = item;
  if (local === 'item')
    return { line, loc: childText(item, 'link') ?? permalink(item) ?? '', lastmod: childText(item, 'pubDate') };
  if (local === 'entry') {
    const link = children.find(
      (child) => child.local === 'link' && (child.attributes.rel?.value ?? 'alternate') === 'alternate',
    );
    return {
      line,
      loc: link ? hrefOf(link) : '',
      lastmod: childText(item, 'updated') ?? childText(item, 'modified'),
    };
  }
  const mobile = children.find((child) => child.uri === NAMESPACES.mobile);
  return {
    line,
    loc: childText(item, 'loc') ?? item.text.trim(),
    lastmod: childText(item, 'lastmod'),
    changefreq: childText(item, 'changefreq'),
    priority: childText(item, 'priority'),
    mobile: mobile && (mobile.attributes.type?.value ?? 'plain'),
    isSitemapEntry: true,
    isPart: local === 'sitemap',
    extensions: extensionsIn(children.filter((child) => child.uri !== item.uri && child !== mobile)),
  };
}

function extensionsIn(elements: readonly XmlElement[]): Extensions | undefined {
  if (elements.length === 0) return undefined;
  function each<T>(local: string, read: (element: XmlElement) => T | undefined): T[] | undefined {
    const values = elements.flatMap((element) => (element.local === local && read(element)) || []);
    return values.length > 0 ? values : undefined;
  }
  return {
    hreflang: each('link', ({ attributes: { hreflang, href } }) =>
      hreflang && href ? { hreflang: hreflang.value.trim(), href: href.value.trim() } : undefined,
    ),
    images: each('image', (image) => childText(image, 'loc')),
    videos: each('video', videoIn),
    news: elements.some(({ local }) => local === 'news') || undefined,
  };
}

function videoIn(video: XmlElement): Video {
  return {
    thumbnailLoc: childText(video, 'thumbnail_loc') ?? '',
    title: childText(video, 'title') ?? '',
    description: childText(video, 'description') ?? '',
    contentLoc: childText(video, 'content_loc'),
    playerLoc: childText(video, 'player_loc'),
    durationSeconds: Number(childText(video, 'duration')) || undefined,
    publicationDate: childText(video, 'publication_date'),
  };
}

/** Stands in for the feed's own origin, so that a base such as `/blog/` gives a path. */
const UNKNOWN_ORIGIN = 'https://feed.invalid';

/** RFC 4287 section 2: a link is relative to the `xml:base` around it. */
function hrefOf({ attributes, bases }: XmlElement): string {
  const href = attributes.href?.value.trim();
  if (href === undefined || bases.length === 0 || URL.canParse(href)) return href ?? '';
  const url = [...bases, href].reduce<URL | null>((base, next) => URL.parse(next, base?.href), new URL(UNKNOWN_ORIGIN));
  if (url?.origin !== UNKNOWN_ORIGIN) return url?.href ?? href;
  return [...bases, href].some((part) => part.startsWith('/')) ? url.pathname + url.search : href;
}

function permalink(item: XmlElement): string | undefined {
  return item.children
    .find((child) => child.local === 'guid' && child.attributes.isPermaLink?.value !== 'false')
    ?.text.trim();
}
