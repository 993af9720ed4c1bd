// Turns the changes of a run into the events of the history.

import type { HistoryEvent } from '../core/model.ts';
import type { Profile } from '../core/outcome.ts';
import { Events, type StoredEvent } from '../store/events.ts';
import type { StoredVersion } from '../store/page-pairs.ts';
import type { State, StoredRobots } from '../store/state.ts';
import { ruleLinesOf } from '../url/robots.ts';
import type { PageChange } from './changes.ts';

export const HISTORY_DAYS = 400;

interface RunNews {
  readonly serial: number;
  readonly listed: number;
  readonly changes: Iterable<PageChange>;
  /** Undefined where the run read no robots.txt. */
  readonly robots: (StoredRobots & { readonly url: string }) | undefined;
}

export function recordEvents(state: State, { serial, listed, changes, robots }: RunNews): void {
  const events = new Events(state.db);
  events.addRun(serial, Date.now(), listed);
  const arrivals = events.unlistedArrivals(serial - 1);
  for (const change of changes) {
    // Links with a token in them are new in every run. They must not make the history grow, so they leave no trace.
    const arrival = change.after ? undefined : arrivals.get(change.url);
    if (arrival !== undefined) events.remove(arrival);
    else for (const event of eventsOf(change)) events.add(serial, event);
  }
  const [before, after] = [state.get('robots'), robots].map((file) => file && ruleLinesOf(file.text).join('\n'));
  if (robots && before !== undefined && before !== after)
    events.add(serial, { url: robots.url, field: 'rules', before: before || null, after: after || null });
  state.set('robots', robots && { text: robots.text, engine: robots.engine });
  events.forgetBefore(Date.now() - HISTORY_DAYS * 86_400_000);
}

export function eventsOf(change: PageChange): StoredEvent[] {
  const { url, before, after, listing, hasChanged, profile } = change;
  const events: StoredEvent[] = [];
  const note = (
    field: HistoryEvent['field'],
    was: HistoryEvent['before'] = null,
    now: HistoryEvent['after'] = null,
  ): void => {
    if (was !== now || field === 'content') events.push({ url, field, before: was, after: now });
  };
  note('verdict', verdictWordOf(before), verdictWordOf(after));
  const [was, now] = [profile?.before, profile?.after];
  if (listing !== 'absent') {
    note('title', was?.title, now?.title);
    if (was?.body && now?.body) {
      note('description', was.body.description, now.body.description);
      note('markup', markupOf(was), markupOf(now));
    }
    // Text that changed with the template is no change of the page, unless most of it is gone.
    const isOnlyRetitled = profile?.hasNewTitle && !profile.hasNewText;
    if (profile?.lostWords || (listing === 'kept' && hasChanged && !isOnlyRetitled))
      note('content', was?.body?.words, now?.body?.words);
  }
  note('canonical', was?.canonical, now?.canonical);

  const [first] = events;
  if (first && listing !== 'absent' && (listing !== 'kept' || hasChanged)) {
    const [markBefore, markAfter] = [markOf(before), markOf(after)];
    // A change that was held back, and counts only now, has its fingerprint already.
    events[0] = { ...first, listed: [markBefore === markAfter ? 'held' : markBefore, markAfter] };
  }
  return events;
}

function verdictWordOf(version: StoredVersion | undefined): string | null {
  return version ? (version.reason ?? 'listed') : null;
}

function markupOf({ body, hasHreflang }: Profile): string | null {
  return [...(body?.types.main ?? []).toSorted(), ...(hasHreflang ? ['hreflang'] : [])].join(', ') || null;
}

function markOf(version: StoredVersion | undefined): string | null {
  return version?.reason === null ? `${version.fingerprint} ${version.ownDate ?? ''}` : null;
}
