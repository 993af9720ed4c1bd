// What became of each page of production.

import type { Page } from '../core/model.ts';
import type { ProfileDifference } from '../history/compare.ts';
import { comparePage } from '../history/compare.ts';
import { profileOf } from '../history/profile.ts';
import type { ProductionPage } from '../store/production-pages.ts';
import { pathOf } from '../url/normalise.ts';
import { type Audited, isKnownUnlisted } from './audited.ts';

export interface Fate {
  /** Its address on this site, and each that this redirects to. */
  readonly route: readonly string[];
  /** Where the route ends. Undefined for another site. */
  readonly page: Page | undefined;
  /** `kept` also stands for a page that the user's flags kept from being looked at. */
  readonly fate: 'kept' | 'lost' | 'sent-home';
}

/** `url` is the page's address in production. */
export type Move = ProductionPage & Fate;

type MovedSite = Pick<Audited, 'site' | 'root' | 'pages' | 'redirects'>;

const INDEX_FILE = /^(?:(?:index|default)(?:\.\w{2,5})?|home(?:page)?(?:\.\w{2,5})?)\/?$/i;

/** The root of the host and of the audit, and where they redirect to. */
export function homesOf({ site, root, redirects }: MovedSite): Set<string> {
  return new Set([root, `${site.origin}/`].flatMap((url) => redirects.routeFrom(url).urls));
}

/** `oldHome` is where the root used to redirect to. The function takes a URL, and its target if the stored redirects lack that. */
export function fateFinder(site: MovedSite, oldHome?: string): (here: string, target?: string) => Fate {
  const { pages, redirects } = site;
  const homes = homesOf(site);
  const wasHome = (url: string): boolean =>
    homes.has(url) ||
    url === oldHome ||
    [...homes].some((home) => url.startsWith(home) && INDEX_FILE.test(url.slice(home.length)));
  return (here, target) => {
    const route = target === undefined ? redirects.routeFrom(here).urls : [here, ...redirects.routeFrom(target).urls];
    const end = route.at(-1) as string;
    const page = pages.byUrl(end);
    // `/?from=old` is the home page too.
    const isHome = homes.has(end) || (page?.reason === 'duplicate' && homes.has(page.verdict.target as string));
    const isLost = !page || isKnownUnlisted(page);
    return { route, page, fate: isLost ? 'lost' : route.length > 1 && isHome && !wasHome(here) ? 'sent-home' : 'kept' };
  };
}

/** Its pages, and with `all` its documents and redirects too. */
export function* movesOf(audited: Audited, which: 'pages' | 'all' = 'pages'): Generator<Move> {
  const { production } = audited;
  if (!production) return;
  const fateOf = fateFinder(audited, production.home);
  for (const { here, ...old } of production.each())
    if (which === 'all' || !old.kind) yield { ...old, url: production.origin + pathOf(old.url), ...fateOf(here) };
}

export interface Versions extends ProfileDifference {
  readonly url: string;
  /** Starts a sentence about the new version. */
  readonly where: string;
  readonly old: ProductionPage;
  readonly page: Page;
}

/** Each crawled page of production, compared with the page that it became. */
export function* versionsOf(audited: Audited): Generator<Versions> {
  for (const old of movesOf(audited)) {
    const { url, profile: before, route, page, fate } = old;
    if (fate !== 'kept' || !page) continue;
    const { profile } = comparePage(
      { reason: null, profile: before },
      { reason: page.reason, profile: profileOf(page.outcome) },
    );
    if (profile) yield { ...profile, url, old, page, where: route.length > 1 ? `At ${page.url}` : 'Here' };
  }
}
