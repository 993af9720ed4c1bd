import type { Links } from '../../outcome.ts';
import { commonestOrigin } from '../../url/normalise.ts';
import type { Fact } from '../fact.ts';
import { filterBy, query } from '../query.ts';

/** What a link is, by the tag that a page must have for it. cheerio compiles a selector at each use, so it gets only those that can match. */
const LINK_SELECTORS = {
  a: 'a[href]',
  area: 'area[href]',
  svg: 'svg a[xlink\\:href]',
  frame: 'frame[src]',
  iframe: 'iframe[src]',
};
// Over half of the links in documentation differ from another only in the fragment, so the key leaves it out.
export const LINK = query(Object.values(LINK_SELECTORS).join(), {
  keyOf(tag) {
    const href = (tag.get('rel') ?? tag.get('src')) ? undefined : tag.get('href');
    return href && withoutFragment(href);
  },
});
const RELATED_PAGE = query(
  'link[href]:is([rel~=canonical i], [rel~=next i], [rel~=prev i], [rel~=alternate i][hreflang])',
);
const NOFOLLOW = /(?:^|[\s,])nofollow(?:[\s,]|$)/i;
const MAX_LINK_CHARACTERS = 32e6;

/** The links that stay on the site; one that is both followed and not counts as followed. `elsewhere` is as in `Content`. */
export const pageLinks = {
  name: 'links',
  queries: [LINK, RELATED_PAGE],
  read({ tree, select, resolve, site }): { links: Links; elsewhere: string | undefined } {
    const hrefs = new Map<string, 'follow' | 'nofollow'>();
    const selector = Object.entries(LINK_SELECTORS)
      .flatMap(([tag, selector]) => (tree.byName.has(tag) ? selector : []))
      .join();
    for (const { name, attribs } of filterBy(tree.elements, selector).concat(select(RELATED_PAGE))) {
      const href = (name.endsWith('frame') ? attribs.src : (attribs.href ?? attribs['xlink:href'])) as string;
      const page = withoutFragment(href);
      if (attribs.rel === undefined || !NOFOLLOW.test(attribs.rel)) hrefs.set(page, 'follow');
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
    return {
      links: { follow: [...follow], nofollow: [...nofollow].filter((url) => !follow.has(url)) },
      elsewhere: follow.size <= 1 ? commonestOrigin(away.flatMap((href) => resolve(href) ?? [])) : undefined,
    };
  },
} satisfies Fact;

/** White space counts before a fragment but not at the end of a URL, so such a link stays whole. */
function withoutFragment(href: string): string {
  const at = href.indexOf('#');
  return at < 0 || href.charCodeAt(at - 1) <= 0x20 ? href : href.slice(0, at);
}
