// Tells the links that have a new token in every answer. Their coming and going is no news of the site.

import type { Page } from '../core/model.ts';
import type { Pages } from '../store/pages.ts';
import { type StoredVisit, Visits } from '../store/visits.ts';
import type { PreviousRun } from './previous-run.ts';

/**
 * Returns the test for a URL that is not listed, and that only one of the two runs met. It has a token if the page that leads to
 * it has swapped it for a like one: with the same path, or left out for the same reason. What only it leads to has one too.
 */
export function tokenTest(pages: Pages, previous: PreviousRun): (id: number) => boolean {
  const visits = new Visits(pages.db, pages.slot);
  const swapsByPage = new Map<number, ReadonlySet<string>>();

  function swapsOn(id: number): ReadonlySet<string> {
    const known = swapsByPage.get(id);
    if (known) return known;
    const [before, after] = [linksOf(previous.visitOf(id)), linksOf(visits.get(id))];
    const dropped = new Set(
      [...before].flatMap((link) => (after.has(link) ? [] : traitsOf(previous.pages?.byId(link)))),
    );
    const gained = [...after].flatMap((link) => (before.has(link) ? [] : traitsOf(pages.byId(link))));
    const swaps = new Set(gained.filter((trait) => dropped.has(trait)));
    swapsByPage.set(id, swaps);
    return swaps;
  }

  return (id) => {
    const [own, other] = pages.byId(id) ? [pages, previous.pages] : [previous.pages, pages];
    let page = own?.byId(id);
    for (let from = own?.referrerOf(id); page && from !== undefined; from = own?.referrerOf(from)) {
      const swaps = swapsOn(from);
      if (traitsOf(page).some((trait) => swaps.has(trait))) return true;
      page = other?.byId(from) ? undefined : own?.byId(from);
    }
    return false;
  };
}

function linksOf(visit: StoredVisit | undefined): Set<number> {
  return new Set(visit && [...visit.links.follow, ...visit.links.nofollow]);
}

function traitsOf(page: Page | undefined): string[] {
  return page?.reason ? [page.reason, page.url.split('?', 1)[0] as string] : [];
}
