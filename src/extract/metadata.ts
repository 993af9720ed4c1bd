import type { Element } from 'domhandler';
import { type JsonLdNode, readJsonLd } from './json-ld.ts';
import { $ } from './query.ts';
import type { Attributes } from './tag.ts';

/** What a page says about itself, still in its own words. */
export interface Metadata {
  readonly title: string | undefined;
  readonly language: string | undefined;
  readonly base: string | undefined;
  readonly refresh: string | undefined;
  readonly links: readonly Attributes[];
  /** Each `content`, by lower-case `name`, `property` or `itemprop`. */
  readonly metas: ReadonlyMap<string, readonly string[]>;
  readonly jsonLd: readonly JsonLdNode[];
}

export function readMetadata(root: Element): Metadata {
  const first: Record<string, string | undefined> = {};
  const links: Attributes[] = [];
  const metas = new Map<string, string[]>();
  const scripts: string[] = [];
  // All the children are wanted, and cheerio would compile a selector anew for each page.
  for (const element of $(root).children().toArray()) {
    const { name, attribs } = element;
    if ((name === 'link' && attribs.href === undefined) || (name === 'meta' && attribs.content === undefined)) continue;
    if (name === 'link') links.push(attribs);
    else if (name === 'script') scripts.push($.text([element]));
    else if (name === 'title') first.title ??= $.text([element]).replace(/\s+/g, ' ').trim();
    else if (name === 'html') first.language ??= attribs.lang;
    else if (name === 'base') first.base ??= attribs.href;
    else if (attribs['http-equiv']?.trim().toLowerCase() === 'refresh') {
      // Inside <noscript> it sends away only visitors without scripts, which search engines are not.
      if (attribs['data-in'] !== 'noscript') first.refresh ??= attribs.content;
    } else {
      for (const key of [attribs.name, attribs.property, attribs.itemprop]) {
        if (!key) continue;
        const values = metas.get(key.trim().toLowerCase()) ?? [];
        values.push((attribs.content as string).trim());
        metas.set(key.trim().toLowerCase(), values);
      }
    }
  }
  const { title, language, base, refresh } = first;
  return { title, language, base, refresh, links, metas, jsonLd: readJsonLd(scripts) };
}

/** The first value under the first of `names` that has one. */
export function metaOf({ metas }: Metadata, ...names: string[]): string | undefined {
  return names.map((name) => metas.get(name)?.find(Boolean)).find(Boolean);
}

/** The URL in a refresh, by the HTML standard's "shared declarative refresh steps". A plain reload has none. */
export function refreshTarget(content: string | undefined): string | undefined {
  const rest = /^\s*[\d.]+(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(.+)/is.exec(content?.slice(0, 8192) ?? '')?.[1]?.trim();
  if (!rest) return undefined;
  return /^["']/.test(rest) ? rest.slice(1).split(rest[0] as string, 1)[0] : rest;
}
