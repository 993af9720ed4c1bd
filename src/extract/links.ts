import type { Element } from 'domhandler';
import type { Alternate, Directives, Links } from '../model.ts';
import { commonestOrigin } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { hasWord, select } from './query.ts';
import type { Attributes } from './tag.ts';

export type Resolve = (href: string) => string | undefined;

const MAX_LINK_CHARACTERS = 64e6;
const MAX_DIRECTIVES = 1000;

/** The links that stay on the site. One that is both followed and not counts as followed. */
export function readLinks(
  anchors: Element,
  linkTags: readonly Attributes[],
  resolve: Resolve,
  site: Site,
): { links: Links; elsewhere: string | undefined } {
  const follow = new Set<string>();
  const nofollow = new Set<string>();
  const away = new Set<string>();
  let characters = 0;
  const add = (href: string, rel: string | undefined): void => {
    if (site.isPlainlyAway(href)) return void away.add(href);
    const url = resolve(href);
    if (url === undefined) return;
    characters += url.length;
    // Each link is a copy of the base, so a long base could make a small page cost without bound.
    if (characters > MAX_LINK_CHARACTERS) throw new Error('its links come to over 64 million characters');
    if (site.has(url)) (hasWord(rel, 'nofollow') ? nofollow : follow).add(url);
    else away.add(href);
  };
  for (const { attribs } of select(anchors, '[href]')) add(attribs.href as string, attribs.rel);
  for (const { href = '', rel, hreflang } of linkTags) {
    const leadsToPage =
      ['canonical', 'next', 'prev'].some((word) => hasWord(rel, word)) || (hreflang && hasWord(rel, 'alternate'));
    if (leadsToPage) add(href, rel);
  }
  const links = { follow: [...follow], nofollow: [...nofollow].filter((url) => !follow.has(url)) };
  return {
    links,
    elsewhere: follow.size <= 1 ? commonestOrigin([...away].flatMap((href) => resolve(href) ?? [])) : undefined,
  };
}

/** Reads the `<link>` elements of a head, or the values of a `Link` header. */
export function readRelations(
  links: readonly Attributes[],
  resolve: Resolve,
): Pick<Directives, 'canonicals' | 'alternates'> {
  const canonicals = new Set<string>();
  const alternates: Alternate[] = [];
  for (const { href = '', rel, hreflang, lang, media, type } of links) {
    // Google ignores a canonical that is qualified in any of these ways.
    const isCanonical =
      hasWord(rel, 'canonical') && (hreflang ?? lang ?? media ?? type) === undefined && href.trim() !== '';
    const isAlternate = hreflang !== undefined && hasWord(rel, 'alternate');
    const url = isCanonical || isAlternate ? resolve(href) : undefined;
    if (url === undefined || canonicals.size + alternates.length >= MAX_DIRECTIVES) continue;
    if (isCanonical) canonicals.add(url);
    else alternates.push({ hreflang: (hreflang as string).trim().slice(0, 50), href: url });
  }
  return { canonicals: unlessEmpty([...canonicals]), alternates: unlessEmpty(alternates) };
}

export function unlessEmpty<T>(items: readonly T[] | undefined): readonly T[] | undefined {
  return items?.length ? items : undefined;
}
