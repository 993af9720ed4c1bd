import type { Page } from '../../core/model.ts';
import { describeStatus } from '../../core/verdict-text.ts';
import { UrlSet } from '../../url/url-index.ts';
import type { Audited } from '../audited.ts';
import { movesOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

function isPermanent(page: Page | undefined): boolean {
  if (page?.status !== 200) return page?.status === 301 || page?.status === 308;
  const refreshing = [page.outcome?.headers, page.outcome?.content].find(
    (from) => from?.refresh === page.verdict.target,
  );
  return refreshing?.isRefreshInstant === true;
}

/** Each old address once, with where it leads. Production's name for it comes before the map's. */
function* oldRoutes(audited: Audited): Generator<{ url: string; route: readonly string[] }> {
  const seen = new UrlSet();
  // A page that is not kept is an error already.
  for (const { url, route, fate } of movesOf(audited))
    if (seen.add(route[0] as string) && fate === 'kept') yield { url, route };
  for (const { url, here } of audited.redirectMap ?? [])
    if (seen.add(here)) yield { url, route: audited.redirects.routeFrom(here).urls };
}

export const temporaryRedirect: Rule = {
  name: 'temporary-redirect',
  title: 'Moves that are marked as temporary',
  severity: 'warning',
  means:
    'An old address, from production or from the map of redirects, moves by a 302, 303 or 307, by a script, or by a refresh of over 0 seconds.',
  matters: 'Engines may keep the old address in their index, and pass its ranking on later or not at all.',
  fix: 'Answer 301 or 308. On a host that cannot, use a refresh of 0 seconds.',
  needs: ['oldAddresses'],
  *find(audited): Generator<Fault> {
    for (const { url, route } of oldRoutes(audited)) {
      const hops = route.slice(0, -1).map((hop) => audited.pages.byUrl(hop));
      const [status] = hops.filter((hop) => !isPermanent(hop)).map((hop) => hop?.status ?? 0);
      if (status !== undefined)
        yield {
          url,
          message: `It moves to ${route.at(-1)} by ${status === 200 ? 'a delayed refresh or a script' : describeStatus(status)}.`,
        };
    }
  },
};
