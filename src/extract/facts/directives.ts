// What a page tells search engines about itself. The values of a `Link` header go through the same selectors.
import type { Element } from 'domhandler';
import type { Directives } from '../../core/outcome.ts';
import { type Fact, type Resolve, unlessEmpty } from '../fact.ts';
import { query } from '../query.ts';

const CRAWLER_NAMES = ['robots', 'sitemapsmith', 'googlebot', 'googlebot-news', 'bingbot', 'msnbot', 'baiduspider'];
/** A refresh with a longer delay is a session time-out or a slide show, not a redirect. */
const MAX_REFRESH_SECONDS = 10;
const MAX_DIRECTIVES = 1000;

const ROBOTS = query('meta[name][content]:is([name*=bot i], [name*=spider i], [name*=sitemapsmith i])');
// Inside <noscript> it sends away only visitors without scripts, which search engines are not.
const REFRESH = query('meta[http-equiv~=refresh i][content]:not(noscript *)');
// Google ignores a canonical that is qualified in any of these ways.
const CANONICAL = query('head > link[rel~=canonical i][href]:not([hreflang], [lang], [media], [type])');
const ALTERNATE = query('head > link[rel~=alternate i][hreflang][href]');

export const directives: Fact<Directives> = {
  name: 'directives',
  queries: [ROBOTS, REFRESH, CANONICAL, ALTERNATE],
  read({ select, resolve }) {
    const robots = select(ROBOTS).flatMap(({ attribs }) => {
      const [name, rules] = [attribs.name?.trim().toLowerCase() as string, attribs.content?.trim() as string];
      return CRAWLER_NAMES.includes(name) ? (name === 'robots' ? rules : `${name}: ${rules}`) : [];
    });
    return {
      robots: unlessEmpty(robots),
      ...relationsOf(select(CANONICAL), select(ALTERNATE), resolve),
      ...readRefresh(select(REFRESH)[0]?.attribs.content, resolve),
    };
  },
};

/** `links` are `link` elements in a `head`. */
export function readRelations(links: readonly Element[], resolve: Resolve): Directives {
  return relationsOf(links.filter(CANONICAL.matches), links.filter(ALTERNATE.matches), resolve);
}

function relationsOf(canonicals: readonly Element[], alternates: readonly Element[], resolve: Resolve): Directives {
  const urls = canonicals
    .slice(0, MAX_DIRECTIVES)
    .flatMap(({ attribs: { href = '' } }) => (href.trim() && resolve(href)) || []);
  return {
    canonicals: unlessEmpty([...new Set(urls)]),
    alternates: unlessEmpty(
      alternates.slice(0, MAX_DIRECTIVES).flatMap(({ attribs: { hreflang = '', href = '' } }) => {
        const url = resolve(href);
        return url ? { hreflang: hreflang.trim().slice(0, 50), href: url } : [];
      }),
    ),
  };
}

/** `content` is that of a meta element or of a Refresh header. The HTML standard drops a delay's fraction. */
export function readRefresh(content: string | undefined, resolve: Resolve): Directives {
  const target = refreshTarget(content);
  const refresh = target && resolve(target);
  return { refresh, isRefreshInstant: refresh && !Number.parseInt(content ?? '', 10) ? true : undefined };
}

/** The URL in a refresh, by the HTML standard's "shared declarative refresh steps". Undefined for a reload or a long delay. */
function refreshTarget(content: string | undefined): string | undefined {
  if (Number.parseInt(content ?? '', 10) > MAX_REFRESH_SECONDS) return undefined;
  const rest = /^\s*[\d.]+(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(.+)/is.exec(content?.slice(0, 8192) ?? '')?.[1]?.trim();
  if (!rest) return undefined;
  return /^["']/.test(rest) ? rest.slice(1).split(rest[0] as string, 1)[0] : rest;
}
