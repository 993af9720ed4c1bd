import type { Element } from 'domhandler';
import type { Content, Links } from '../../core/outcome.ts';
import { commonestOrigin, originOf, pathOf } from '../../url/normalise.ts';
import { type Fact, unlessEmpty } from '../fact.ts';
import { query } from '../query.ts';

/** Attributes by which a script sends a link with another method: `data-method` in Rails and Yii, and those of Turbo, Unpoly and htmx. */
export const METHOD_ATTRIBUTE =
  /^(?:data-)?(?:(?:turbo-|up-|ajax-|request-|form)?method|hx-(?:post|put|patch|delete))$/;

function hasOtherMethod(attribs: Readonly<Record<string, string>>): boolean {
  for (const name in attribs)
    if (
      name.length > 5 &&
      METHOD_ATTRIBUTE.test(name) &&
      !/^\s*(?:get\s*)?$/i.test(name.endsWith('method') ? (attribs[name] as string) : name)
    )
      return true;
  return false;
}

const SETS_A_LINK_APART = ['rel', 'src', 'data-method', 'data-turbo-method', 'hx-delete'];
// Over half of the links in documentation differ from another only in the fragment, so the key leaves it out.
export const LINK = query('a[href], area[href], svg a[xlink\\:href], frame[src], iframe[src]', {
  keyOf(tag) {
    const isSpecial = tag.attributeCount > 1 && SETS_A_LINK_APART.some((name) => tag.get(name));
    const href = isSpecial ? undefined : tag.get('href');
    return href && withoutFragment(href);
  },
});
const RELATED_PAGE = query(
  'link[href]:is([rel~=canonical i], [rel~=next i], [rel~=prev i], [rel~=alternate i][hreflang])',
);
const NOFOLLOW = /(?:^|[\s,])nofollow(?:[\s,]|$)/i;
const MAX_LINK_CHARACTERS = 32e6;
const MAX_PATHS_ELSEWHERE = 3;

/** The links that stay on the site; one that is both followed and not counts as followed. */
export const pageLinks = {
  name: 'links',
  queries: [LINK, RELATED_PAGE],
  read({ select, resolve, site }): { links: Links } & Pick<Content, 'elsewhere' | 'pathsElsewhere' | 'actionLinks'> {
    const actions: string[] = [];
    const hrefs = new Map<string, 'follow' | 'nofollow'>();
    for (const link of select(LINK).concat(select(RELATED_PAGE))) {
      const { attribs } = link;
      const page = addressInLink(link);
      if (hasOtherMethod(attribs)) actions.push(page);
      else if (attribs.rel === undefined || !NOFOLLOW.test(attribs.rel)) hrefs.set(page, 'follow');
      else if (!hrefs.has(page)) hrefs.set(page, 'nofollow');
    }

    const found = { follow: new Set<string>(), nofollow: new Set<string>() };
    const away: string[] = [];
    let characters = 0;
    for (const [href, kind] of hrefs) {
      const url = site.isPlainlyAway(href) ? href : resolve(href);
      characters += url?.length ?? 0;
      // Each link is a copy of the base, so a long base could make a small page cost without bound.
      if (characters > MAX_LINK_CHARACTERS) throw new Error('its links come to over 32 million characters');
      if (url !== undefined && site.has(url)) found[kind].add(url);
      else away.push(href);
    }
    const { follow, nofollow } = found;
    const actionUrls = new Set(actions.flatMap((href) => resolve(href) ?? []));
    return {
      actionLinks: unlessEmpty([...actionUrls].filter((url) => site.has(url) && !follow.has(url))),
      links: { follow: [...follow], nofollow: [...nofollow].filter((url) => !follow.has(url)) },
      ...(follow.size <= 1 && whereLinksLead(away.flatMap((href) => resolve(href) ?? []))),
    };
  },
} satisfies Fact;

/** The address in a link or a frame, without its fragment and not yet resolved. */
export function addressInLink({ name, attribs }: Element): string {
  return withoutFragment((name.endsWith('frame') ? attribs.src : (attribs.href ?? attribs['xlink:href'])) as string);
}

/** For a page that leads nowhere on the site: the origin that most of its links have, and a few of their paths. */
function whereLinksLead(urls: readonly string[]): Pick<Content, 'elsewhere' | 'pathsElsewhere'> {
  const elsewhere = commonestOrigin(urls);
  const paths = new Set(urls.filter((url) => originOf(url) === elsewhere).map(pathOf));
  const inner = [...paths].filter((path) => !/^\/(?:\?|$)/.test(path));
  return { elsewhere, pathsElsewhere: unlessEmpty(inner.slice(0, MAX_PATHS_ELSEWHERE)) };
}

/** White space counts before a fragment but not at the end of a URL, so such a link stays whole. */
function withoutFragment(href: string): string {
  const at = href.indexOf('#');
  return at < 0 || (at > 0 && href.charCodeAt(at - 1) <= 0x20) ? href : href.slice(0, at);
}
