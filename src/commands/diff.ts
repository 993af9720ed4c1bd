import { type CallOptions, runCall } from '../call.ts';
import { findState, publishedRunOf } from '../crawl/state-file.ts';
import { SitemapsmithError } from '../errors.ts';
import { readPrevious } from '../history/previous-sitemap.ts';
import { usingHttp } from '../http/client.ts';
import type { Reason } from '../model.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { type Change, diffAgainst, storedDiff } from '../store/diff.ts';
import { Pages } from '../store/pages.ts';
import { State } from '../store/state.ts';
import { Site } from '../url/site.ts';

export interface DiffOptions extends Given<typeof COMMAND_OPTIONS.diff>, CallOptions {}

export interface DiffResult {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
  /** For each removed URL, why. `not-found` means that no link leads there any more. */
  readonly reasons: Readonly<Record<string, { readonly reason: Reason | 'not-found'; readonly detail: string | null }>>;
  /** False after a first run, which has nothing to be compared with. */
  readonly hasBaseline: boolean;
}

export function diff(options: DiffOptions = {}): Promise<DiffResult> {
  return runCall(COMMAND_OPTIONS.diff, options, [], async (settings, call) =>
    State.use(await findState(settings, ['crawl'], 'latest'), 'read', async (state) => {
      const run = publishedRunOf(state);
      const name = settings.previous;
      const previous =
        name === undefined
          ? undefined
          : await usingHttp(settings, (http) => readPrevious(name, state, new Site(run.address), http, call));
      if (name !== undefined && !previous)
        throw new SitemapsmithError('source-missing', 'There is no sitemap at --previous. Check its address.');
      const changes = previous ? diffAgainst(new Pages(state.db, run.slot), previous) : storedDiff(state.db);
      const ofKind = (wanted: Change['kind']): Change[] => changes.filter(({ kind }) => kind === wanted);
      const urls = (kind: Change['kind']): string[] => ofKind(kind).map(({ url }) => url);
      const reasons = Object.fromEntries(
        ofKind('removed').map(({ url, reason, detail }) => [url, { reason: reason ?? ('not-found' as const), detail }]),
      );
      return {
        added: urls('added'),
        changed: urls('changed'),
        removed: urls('removed'),
        reasons,
        hasBaseline: run.hadBaseline || previous !== undefined,
      };
    }),
  );
}
