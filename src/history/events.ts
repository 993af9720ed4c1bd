// Turns the changes of a run into the events of the history.

import type { HistoryEvent, Page } from '../core/model.ts';
import type { Profile } from '../core/outcome.ts';
import { Events, type ListingEvent, type StoredEvent, type VerdictFacts } from '../store/events.ts';
import type { StoredVersion } from '../store/page-pairs.ts';
import type { Pages } from '../store/pages.ts';
import type { State, StoredRobots } from '../store/state.ts';
import { originOf, pathOf } from '../url/normalise.ts';
import { ruleLinesOf } from '../url/robots.ts';
import { isSameSiteMove } from '../url/site.ts';
import { type PageChange, pageChanges } from './changes.ts';
import { isAnnouncedAsGone } from './former-pages.ts';
import type { PreviousRun } from './previous-run.ts';
import { tokenTest } from './token-links.ts';

export const HISTORY_DAYS = 400;

interface RunNews {
  readonly serial: number;
  readonly listed: number;
  readonly pages: Pages;
  readonly previous: PreviousRun;
  /** Undefined where the run read no robots.txt. */
  readonly robots: (StoredRobots & { readonly url: string }) | undefined;
}

export function recordEvents(state: State, { serial, listed, pages, previous, robots }: RunNews): void {
  const events = new Events(state.db);
  events.addRun(serial, Date.now(), listed);
  const hasToken = tokenTest(pages, previous);
  let arrivals: ReturnType<Events['unlistedArrivals']> | undefined;
  for (const change of pageChanges(state, pages, previous)) {
    // Links with a token must not make the history grow, so they leave no trace. Nor does any URL that only one run met.
    const isToken = change.listing === 'absent' && !(change.before && change.after) && hasToken(change.id);
    if (change.listing === 'absent' && !change.after) {
      arrivals ??= events.unlistedArrivals();
      const arrival = arrivals.get(change.url);
      if (arrival && (isToken || arrival.run === serial - 1)) {
        events.remove(arrival.row);
        continue;
      }
    }
    if (!isToken) for (const event of [...eventsOf(change), ...listingEventsOf(change)]) events.add(serial, event);
  }
  events.forgetSeemingMoves(serial);
  const [before, after] = [state.get('robots'), robots].map((file) => file && ruleLinesOf(file.text).join('\n'));
  if (robots && before !== undefined && before !== after)
    events.add(serial, { url: robots.url, field: 'rules', before: before || null, after: after || null });
  state.set('robots', robots && { text: robots.text, engine: robots.engine });
  events.forgetBefore(Date.now() - HISTORY_DAYS * 86_400_000);
}

function eventsOf(change: PageChange): StoredEvent[] {
  const { url, before, after, listing, hasChanged, profile } = change;
  const events: StoredEvent[] = [];
  const note = (
    field: HistoryEvent['field'],
    was: HistoryEvent['before'] = null,
    now: HistoryEvent['after'] = null,
    facts: VerdictFacts = {},
  ): void => {
    if (was !== now || field === 'content') events.push({ url, field, before: was, after: now, ...facts });
  };
  note('verdict', verdictWordOf(before), verdictWordOf(after), factsOf(change.page));
  const [was, now] = [profile?.before, profile?.after];
  if (listing !== 'absent') {
    note('title', was?.title, now?.title);
    if (was?.body && now?.body) {
      note('description', was.body.description, now.body.description);
      note('markup', markupOf(was), markupOf(now));
    }
    // Record new text only if the run counts the page as changed, which it does not after a mere change of template.
    // The loss of most of the words is always recorded.
    const isOnlyRetitled = profile?.hasNewTitle && !profile.hasNewText;
    if (profile?.lostWords || (listing === 'kept' && hasChanged && !isOnlyRetitled))
      note('content', was?.body?.words, now?.body?.words);
  }
  note('canonical', was?.canonical, now?.canonical);
  return events;
}

/**
 * The events for a page that came into the sitemap, changed in it or left it. They go by the address in the sitemap, so
 * a page to which `transformEntry` gives a new address is removed and added.
 */
function listingEventsOf({ url, before, after, page, hasChanged }: PageChange): ListingEvent[] {
  const [was, now] = [before, after].map((version) => (version?.reason === null ? version : undefined));
  if (was && now && was.loc === now.loc) {
    // When `--force` confirms an earlier mass change, the new fingerprint is already stored and both labels are equal.
    // Use another label for the earlier version, or the event would be read as no change.
    const earlier = labelOf(was) === labelOf(now) ? 'unconfirmed' : labelOf(was);
    return hasChanged ? [{ url, loc: now.loc, before: earlier, after: labelOf(now), isAnnounced: true }] : [];
  }
  // Engines learn of a move to https or `www` from its redirects, and take no URL of another host.
  const isAnnounced =
    !(was?.loc && isSameSiteMove(new URL(was.loc, url).href, url)) &&
    isAnnouncedAsGone(page?.reason ?? null, page?.outcome !== undefined) &&
    page?.verdict.isByNewDefault !== true;
  return [
    ...(was ? [{ url, loc: was.loc, before: labelOf(was), after: null, isAnnounced }] : []),
    ...(now ? [{ url, loc: now.loc, before: null, after: labelOf(now), isAnnounced: true }] : []),
  ];
}

function labelOf({ fingerprint, ownDate }: StoredVersion): string {
  return fingerprint === null ? '' : `${fingerprint} ${ownDate ?? ''}`;
}

function factsOf(page: Page | undefined): VerdictFacts {
  if (!page || page.listed) return {};
  const { failure, target } = page.verdict;
  return {
    status: failure && failure.status >= 400 ? failure.status : undefined,
    target: target !== undefined && originOf(target) === originOf(page.url) ? pathOf(target) : target,
  };
}

function verdictWordOf(version: StoredVersion | undefined): string | null {
  return version ? (version.reason ?? 'listed') : null;
}

function markupOf({ body, hasHreflang }: Profile): string | null {
  return [...(body?.types.main ?? []).toSorted(), ...(hasHreflang ? ['hreflang'] : [])].join(', ') || null;
}
