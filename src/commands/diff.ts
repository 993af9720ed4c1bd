import { openAlertsOf } from '../alerts/alerts.ts';
import type { CallOptions } from '../core/call.ts';
import { SitemapsmithError } from '../core/errors.ts';
import type { HistoryEvent, OpenAlert, Page, Reason, RefusedRun } from '../core/model.ts';
import { findState, publishedRunOf } from '../crawl/state-file.ts';
import { readPrevious } from '../history/previous-sitemap.ts';
import { usingHttp } from '../http/client.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { harmsFrom } from '../store/alerts.ts';
import { Events } from '../store/events.ts';
import { type Change, changesAgainst, changesFrom } from '../store/listing-changes.ts';
import { Pages } from '../store/pages.ts';
import { refusedRunsIn } from '../store/refused-runs.ts';
import { State } from '../store/state.ts';
import { isSameSiteMove, Site } from '../url/site.ts';
import { runCall } from './run-call.ts';

export interface DiffOptions extends Given<typeof COMMAND_OPTIONS.diff>, CallOptions {}

export interface DiffResult {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
  /** For each removed URL, why. `not-found` means that no link leads there any more. */
  readonly reasons: Readonly<Record<string, { readonly reason: Reason | 'not-found'; readonly detail: string | null }>>;
  /** False after a first run, which has nothing to be compared with. */
  readonly hasBaseline: boolean;
  /** Of the last run, or of every run from `since` on. The oldest first. */
  readonly events: readonly HistoryEvent[];
  /** Every alert whose cause is still there, however old. The oldest first. */
  readonly openAlerts: readonly OpenAlert[];
  /** The runs that were refused or failed: after the last published run, or from `since` on. The oldest first. */
  readonly refusedRuns: readonly RefusedRun[];
  /** How many runs published a sitemap in the period. With none, the empty lists say nothing of the site. */
  readonly publishedRuns: number;
  /** When the last run that published a sitemap did so. */
  readonly lastPublishedAt: string;
}

export function diff(options: DiffOptions = {}): Promise<DiffResult> {
  return runCall(COMMAND_OPTIONS.diff, options, [], async (settings, call) =>
    State.use(await findState(settings, ['crawl'], 'latest'), 'read', async (state) => {
      const run = publishedRunOf(state);
      const { since } = settings;
      const history = new Events(state.db);
      const runs = history.runs();
      const from =
        since === undefined ? run.serial : (runs.find(({ at }) => Date.parse(at) >= since)?.serial ?? run.serial + 1);
      // A config's `previous` is there for the crawl, and must not keep `since` from being asked.
      const name = since === undefined ? settings.previous : undefined;
      const previous =
        name === undefined
          ? undefined
          : await usingHttp(settings, (http) =>
              readPrevious(name, state, new Site(run.address), http, call, settings.encoding),
            );
      if (name !== undefined && !previous)
        throw new SitemapsmithError('source-missing', 'There is no sitemap at --previous. Check its address.');
      const pages = new Pages(state.db, run.slot);
      const changes = previous ? changesAgainst(previous, pages) : changesFrom(state.db, from);
      const ofKind = (wanted: Change['kind']): Change[] => changes.filter(({ kind }) => kind === wanted);
      const urls = (kind: Change['kind']): string[] => ofKind(kind).map(({ address }) => address);
      const reasons = Object.fromEntries(
        ofKind('removed').map(({ address, url }) => [address, whyRemoved(address, pages.byUrl(url))]),
      );
      const [added, changed, removed] = [urls('added'), urls('changed'), urls('removed')];
      const events = history.from(from);
      const harms = harmsFrom(state.db, from);
      const refusedRuns = refusedRunsIn(state.db)
        .filter(({ at, afterRun }) => (since === undefined ? afterRun >= run.serial : Date.parse(at) >= since))
        .map(({ at, code, message, losses }) => ({ at, code, message, losses }));
      const publishedRuns = runs.filter(({ serial }) => serial >= from).length;
      if (settings.report.length > 0) {
        const { writeChangesReports } = await import('../reports/changes/write.ts');
        const counts = { added: added.length, changed: changed.length, removed: removed.length };
        const shown = runs.filter(({ serial }) => serial >= from - 1);
        const period = { site: run.root, runs: shown, publishedRuns, refusedRuns, counts };
        writeChangesReports(settings.report, { ...period, events: history.detailedFrom(from) }, harms, pages);
      }
      return {
        added,
        changed,
        removed,
        reasons,
        hasBaseline: run.hadBaseline || previous !== undefined,
        events,
        openAlerts: openAlertsOf(harms),
        refusedRuns,
        publishedRuns,
        lastPublishedAt: runs.at(-1)?.at ?? new Date(run.progressAt).toISOString(),
      };
    }),
  );
}

/** A page that is still listed has left this address because the site moved, or because `transformEntry` gives it another. */
function whyRemoved(address: string, page: Page | undefined): DiffResult['reasons'][string] {
  if (!page) return { reason: 'not-found', detail: null };
  if (page.listed && !page.loc && isSameSiteMove(address, page.url)) return { reason: 'redirect', detail: page.url };
  return page.reason
    ? { reason: page.reason, detail: page.detail }
    : { reason: 'filtered', detail: `transformEntry now gives it the address ${page.loc ?? page.url}` };
}
