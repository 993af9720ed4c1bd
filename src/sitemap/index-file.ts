// Writes an index, and reads back which files an index names.
import { decodeSegment } from '../url/escapes.ts';
import { openingXml, tagXml } from './xml.ts';

export interface IndexedPart {
  readonly url: string;
  readonly lastmod?: string | undefined;
}

/** Tells a later run, which may have no state and other options, that the sitemaps after it are not its own. */
const ADDED_MARK = '  <!-- Written by other programs -->\n';
const CLOSING = '</sitemapindex>\n';

function partXml({ url, lastmod }: IndexedPart): string {
  return `  <sitemap>\n${tagXml('    ', 'loc', url)}${tagXml('    ', 'lastmod', lastmod)}  </sitemap>\n`;
}

/** `added` are the URLs of other programs' sitemaps. */
export function indexXml(parts: readonly IndexedPart[], added: readonly string[], stylesheet?: string): string {
  const others = added.length > 0 ? ADDED_MARK + added.map((url) => partXml({ url })).join('') : '';
  return (
    openingXml('sitemapindex', new Set(), { stylesheet, isMarked: true }) +
    parts.map(partXml).join('') +
    others +
    CLOSING
  );
}

/** The index with its own parts alone, if it names added sitemaps. */
export function withoutAdded(index: string): string | undefined {
  const at = index.indexOf(ADDED_MARK);
  return at < 0 ? undefined : index.slice(0, at) + CLOSING;
}

function nameIn(url: string): string {
  return decodeSegment(url.slice(url.lastIndexOf('/') + 1));
}

/** The name of the file at `url`, if it is in the same folder as `beside`. Hosts are ignored, since a folder may have several. */
export function fileIn(beside: string, url: string): string | undefined {
  const [folder, otherFolder] = [beside, url].map((address) => URL.parse('.', address)?.pathname);
  return folder !== undefined && folder === otherFolder ? nameIn(new URL(url).pathname) : undefined;
}

function locsIn(xml: string): string[] {
  const locs = xml.replace(/<!--.*?(?:-->|$)/gs, '').matchAll(/<(?:\w+:)?loc>\s*(?:<!\[CDATA\[)?([^<\]]*)/g);
  return Array.from(locs, ([, loc = '']) => loc.trim().replaceAll('&apos;', "'").replaceAll('&amp;', '&'));
}

/** The URLs of an index's parts, and of the sitemaps that `indexXml` added to them. Any other file gives none. */
export function locsOfIndex(xml: string): { parts: string[]; added: string[] } {
  const [parts = [], added = []] = /<(?:\w+:)?sitemapindex/.test(xml) ? xml.split(ADDED_MARK).map(locsIn) : [];
  return { parts, added };
}

/** The names that a sitemap or its index may have, in any format. */
export function topFileNames(name: string): string[] {
  return ['xml', 'xml.gz', 'txt', 'txt.gz'].map((ending) => `${name}.${ending}`);
}

export function newsFileNames(name: string): string[] {
  return [`${name}-news.xml`, `${name}-news.xml.gz`];
}
