// Spells entries as XML: one tag a line, two spaces a level.

import type { Entry, NewsArticle, Video } from '../core/entry.ts';
import { NAMESPACES, type Prefix, SITEMAP_NAMESPACE } from './protocol.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', "'": '&apos;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

export function escapeXml(text: string): string {
  return /[&'"<>]/.test(text) ? text.replace(/[&'"<>]/g, (char) => ENTITIES[char] as string) : text;
}

/** Drops what XML 1.0 section 2.2 forbids even as a character reference. */
export function xmlCharacters(text: string): string {
  return text.replace(/[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/gu, '');
}

export function tagXml(indent: string, name: string, value: string | number | undefined): string {
  return value === undefined ? '' : `${indent}<${name}>${escapeXml(String(value))}</${name}>\n`;
}

/** Tells a later run, which may have no state, that a file is ours and not the site's own. */
export const OUR_MARK = '<!-- Written by sitemapsmith -->';

export function openingXml(
  root: 'urlset' | 'sitemapindex',
  prefixes: ReadonlySet<Prefix>,
  { stylesheet, isMarked }: { readonly stylesheet?: string | undefined; readonly isMarked: boolean },
): string {
  const type = /\.css(?:\?|$)/i.test(stylesheet ?? '') ? 'text/css' : 'text/xsl';
  const style = stylesheet ? `<?xml-stylesheet type="${type}" href="${escapeXml(xmlCharacters(stylesheet))}"?>\n` : '';
  const declared = Object.entries(NAMESPACES).filter(([prefix]) => prefixes.has(prefix as Prefix));
  const namespaces = declared.map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`).join('');
  const mark = isMarked ? `${OUR_MARK}\n` : '';
  return `<?xml version="1.0" encoding="UTF-8"?>\n${mark}${style}<${root} xmlns="${SITEMAP_NAMESPACE}"${namespaces}>\n`;
}

export function prefixesOf(entry: Entry): Prefix[] {
  const prefixes: Prefix[] = [];
  if (entry.alternates?.length) prefixes.push('xhtml');
  if (entry.images?.length) prefixes.push('image');
  if (entry.videos?.length) prefixes.push('video');
  if (entry.news) prefixes.push('news');
  if (entry.mobile) prefixes.push('mobile');
  return prefixes;
}

export function entryXml(entry: Entry): string {
  let xml = `  <url>\n    <loc>${escapeXml(entry.loc)}</loc>\n`;
  if (entry.lastmod) xml += `    <lastmod>${entry.lastmod}</lastmod>\n`;
  if (entry.changefreq) xml += `    <changefreq>${entry.changefreq}</changefreq>\n`;
  // A plain number would be `1e-7` or `1`; the first fails the schema.
  if (entry.priority !== undefined)
    xml += `    <priority>${entry.priority.toFixed(6).replace(/0{1,5}$/, '')}</priority>\n`;
  for (const { hreflang, href } of entry.alternates ?? []) {
    xml += `    <xhtml:link rel="alternate" hreflang="${hreflang}" href="${escapeXml(href)}"/>\n`;
  }
  for (const image of entry.images ?? [])
    xml += `    <image:image>\n${tagXml('      ', 'image:loc', image)}    </image:image>\n`;
  for (const video of entry.videos ?? []) xml += videoXml(video);
  if (entry.news) xml += newsXml(entry.news);
  // Baidu's example has this right after `loc`, where the schema rejects it.
  if (entry.mobile) xml += `    <mobile:mobile${entry.mobile === 'plain' ? '' : ` type="${entry.mobile}"`}/>\n`;
  return `${xml}  </url>\n`;
}

function videoXml(video: Video): string {
  const inSchemaOrder = {
    thumbnail_loc: video.thumbnailLoc,
    title: video.title,
    description: video.description,
    content_loc: video.contentLoc,
    player_loc: video.playerLoc,
    duration: video.durationSeconds,
    publication_date: video.publicationDate,
  };
  const tags = Object.entries(inSchemaOrder).map(([name, value]) => tagXml('      ', `video:${name}`, value));
  return `    <video:video>\n${tags.join('')}    </video:video>\n`;
}

function newsXml(news: NewsArticle): string {
  return [
    '    <news:news>\n      <news:publication>\n',
    tagXml('        ', 'news:name', news.publication),
    tagXml('        ', 'news:language', news.language),
    '      </news:publication>\n',
    tagXml('      ', 'news:publication_date', news.publicationDate),
    tagXml('      ', 'news:title', news.title),
    '    </news:news>\n',
  ].join('');
}
