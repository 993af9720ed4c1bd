import { existsSync } from 'node:fs';
import type { Setting, Trial } from '../advice/advice.ts';
import { ABOUT_GAPS, advise } from '../advice/index.ts';
import { folderSuggestions } from '../advice/project-files.ts';
import { type Call, type CallOptions, runCall } from '../call.ts';
import { preflight } from '../crawl/preflight.ts';
import { usingSiteHttp } from '../crawl/setup.ts';
import { outOf, statePathOf } from '../crawl/state-file.ts';
import { type Target, targetOf } from '../crawl/target.ts';
import { readDatesFile } from '../history/dates-file.ts';
import { previousRunIn } from '../history/previous-run.ts';
import { configText, storableOptions } from '../init/config-file.ts';
import { tryOut } from '../init/trials.ts';
import type { Reason } from '../model.ts';
import { COMMAND_OPTIONS, CONFIG_FILES, type CrawlSettings } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { destinationOf } from '../output/destinations/index.ts';
import { type OwnRecord, recentStampsOf } from '../output/whose-sitemap.ts';
import { writeAtomically } from '../staging.ts';
import { State } from '../store/state.ts';
import type { Warning } from '../warnings.ts';

export interface InitOptions extends Given<typeof COMMAND_OPTIONS.init>, CallOptions {
  /** A URL, a host name, or a build folder that starts with . or / */
  site: string;
  /** The config file. Default: sitemapsmith.config.json. One that is there is neither read nor changed. */
  config?: string | undefined;
}

export interface InitResult {
  /** The options that were given or found, by the config file's keys and without secrets. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Why each option was chosen. */
  readonly found: readonly Setting[];
  /** How many URLs a crawl with `options` lists, or the sample did. */
  readonly listed: number;
  readonly isSample: boolean;
  /** How the result differs from the site's own sitemap. Null where it has none, or only a sample was read. */
  readonly ownSitemap: {
    readonly urls: number;
    /** Its URLs that are not listed, by reason, and the first 20 listed URLs that it lacks. */
    readonly leftOut: Partial<Record<Reason | 'not-found', number>>;
    readonly added: number;
    readonly firstAdded: readonly string[];
  } | null;
  readonly file: string;
  /** False where a config file was there already. */
  readonly isWritten: boolean;
  /** The given options that were not written, since they hold a secret. */
  readonly secrets: readonly string[];
  readonly warnings: readonly Warning[];
}

export function init(options: InitOptions): Promise<InitResult> {
  return runCall(COMMAND_OPTIONS.init, options, ['config'], async (given, call) => {
    const settings = { ...given, pages: undefined, report: [], dates: undefined, revisit: undefined };
    const target = targetOf(settings);
    await preflight(target, settings);
    const record = await ownRecordOf(target, given, call);
    const names = new Set(Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : name)));
    const first = target.folder ? folderSuggestions(target.folder) : [];

    return State.use(undefined, 'write', (state) =>
      usingSiteHttp(target, settings, async (http) => {
        const previous = previousRunIn(state, settings.contentSelector);
        const outageAdvice = 'Run init again when it is back.';
        const job = {
          settings,
          target,
          state,
          http,
          call,
          previous,
          facts: [],
          isFresh: false,
          isForced: false,
          isTrial: true,
          outageAdvice,
        };
        const { last, found, warnings } = await tryOut(job, names, first, record);
        for (const { code, message, ...more } of warnings) call.warn(code, message, more);
        advise(ABOUT_GAPS, last, (code, ...rest) => code !== 'incomplete' && call.warn(code, ...rest));

        const stored = storableOptions(COMMAND_OPTIONS.init, { ...options }, given);
        const all = Object.assign(
          {},
          stored.options,
          ...found.map((suggestion) => withoutSecrets(suggestion, stored.secrets, given)),
        );
        const file = options.config ?? CONFIG_FILES.find((name) => existsSync(name)) ?? CONFIG_FILES[0];
        const isWritten = !existsSync(file);
        if (isWritten) writeAtomically(file, [configText(all)]);
        const { listed, isSample } = last;
        return {
          options: all,
          found,
          listed,
          isSample,
          ownSitemap: differenceOf(last),
          file,
          isWritten,
          secrets: stored.secrets,
          warnings: call.warnings,
        };
      }),
    );
  });
}

/** A list that was found starts with the values that were given. */
function withoutSecrets(
  { options }: Setting,
  secrets: readonly string[],
  { seeds }: CrawlSettings,
): Setting['options'] {
  return secrets.includes('seeds') && Array.isArray(options.seeds)
    ? { seeds: options.seeds.slice(seeds.length) }
    : options;
}

/** The job's real state and dates are only read. */
async function ownRecordOf(target: Target, settings: CrawlSettings, { signal, warn }: Call): Promise<OwnRecord> {
  const path = statePathOf('crawl', target, settings);
  const stamps = existsSync(path) ? await State.useCopy(path, (state) => recentStampsOf(state.get('published'))) : [];
  const root = settings.publicUrl ?? target.start;
  const dates = settings.dates === undefined ? undefined : await readDatesFile(settings.dates, root, warn);
  return {
    destination: await destinationOf(outOf(target, settings), settings, signal),
    stamps,
    dated: () => dates?.pages ?? [],
  };
}

function differenceOf({ crawled: { pages }, ownSitemap, isSample }: Trial): InitResult['ownSitemap'] {
  if (!ownSitemap || isSample) return null;
  const leftOut: Partial<Record<Reason | 'not-found', number>> = {};
  for (const url of ownSitemap.urls) {
    const { reason = 'not-found' as const } = pages.byUrl(url) ?? {};
    if (reason !== null) leftOut[reason] = (leftOut[reason] ?? 0) + 1;
  }
  const added = pages.listedUrls().filter((url) => !ownSitemap.urls.has(url));
  return { urls: ownSitemap.urls.size, leftOut, added: added.length, firstAdded: added.slice(0, 20) };
}
