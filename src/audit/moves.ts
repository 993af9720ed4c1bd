// What became of each page of production.
import type { ProfileDifference } from '../history/compare.ts';
import { comparePage } from '../history/compare.ts';
import type { Page } from '../model.ts';
import type { Profile } from '../store/production-pages.ts';
import { pathOf } from '../url/normalise.ts';
import { type Audited, isKnownUnlisted } from './audited.ts';
import { profileOf } from './inputs/production.ts';

export interface Move {
  /** The page's address in production, and what it said there, if that was crawled. */
  readonly url: string;
  readonly before: Profile | undefined;
  /** Its address on this site, and each that this redirects to. */
  readonly route: readonly string[];
  /** Where the route ends. Undefined for another site. */
  readonly page: Page | undefined;
  /** `kept` also stands for a page that the user's flags kept from being looked at. */
  readonly fate: 'kept' | 'lost' | 'sent-home';
}

const INDEX_FILE = /^(?:(?:index|default)(?:\.\w{2,5})?|home(?:page)?(?:\.\w{2,5})?)\/?$/i;

/** The root of the host and of the audit, and where they redirect to. */
export function homesOf({ site, root, redirects }: Audited): Set<string> {
  return new Set([root, `${site.origin}/`].flatMap((url) => redirects.routeFrom(url).urls));
}

export function* movesOf(audited: Audited): Generator<Move> {
  const { production, pages, redirects } = audited;
  if (!production) return;
  const homes = homesOf(audited);
  const wasHome = (url: string): boolean =>
    homes.has(url) ||
    url === production.home ||
    [...homes].some((home) => url.startsWith(home) && INDEX_FILE.test(url.slice(home.length)));
  for (const { url, profile, here } of production.each()) {
    const route = redirects.routeFrom(here).urls;
    const end = route.at(-1) as string;
    const page = pages.byUrl(end);
    // `/?from=old` is the home page too.
    const isHome = homes.has(end) || (page?.reason === 'duplicate' && homes.has(page.verdict.target as string));
    const isLost = !page || isKnownUnlisted(page);
    const fate = isLost ? 'lost' : route.length > 1 && isHome && !wasHome(here) ? 'sent-home' : 'kept';
    yield { url: production.origin + pathOf(url), before: profile, route, page, fate };
  }
}

export interface Versions extends ProfileDifference {
  readonly url: string;
  /** Starts a sentence about the new version. */
  readonly where: string;
}

/** Each crawled page of production, compared with the page that it became. */
export function* versionsOf(audited: Audited): Generator<Versions> {
  for (const { url, before, route, page, fate } of movesOf(audited)) {
    if (fate !== 'kept' || !page) continue;
    const { profile } = comparePage(
      { reason: null, profile: before },
      { reason: page.reason, profile: profileOf(page) },
    );
    if (profile) yield { ...profile, url, where: route.length > 1 ? `At ${page.url}` : 'Here' };
  }
}
