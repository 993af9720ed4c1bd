// Names a job's state, and finds it again.

import { hash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { SitemapsmithError, usageError } from '../core/errors.ts';
import type { Destination } from '../core/model.ts';
import type { Warn } from '../core/warnings.ts';
import { isBucketUrl, isFolderPath } from '../options/addresses.ts';
import { type Job, type PublishedRun, State } from '../store/state.ts';
import {
  holdsIndexPage,
  isOnTheWeb,
  LOCAL_FOLDER,
  moveStatesTo,
  prepareStateFolder,
  userFolder,
} from './state-folder.ts';
import { type Target, type TargetSettings, targetOf } from './target.ts';

interface JobSettings extends TargetSettings {
  readonly state: string | undefined;
  readonly out?: string | Destination | undefined;
  readonly name?: string;
}

export function outOf(target: Pick<Target, 'folder'>, { out }: Pick<JobSettings, 'out'>): string | Destination {
  return out ?? target.folder ?? '.';
}

/** The site as results name it, without a password. A build folder need not exist yet. */
export function siteNameOf(settings: TargetSettings): string {
  return settings.site !== undefined && isFolderPath(settings.site) ? settings.site : targetOf(settings).name;
}

/**
 * The folders that are assumed to be served on the web: the crawled build folder, and the output folder if `--out`
 * names it or it holds an index page.
 */
function publishedFolders(target: Target, settings: JobSettings): string[] {
  const out = outOf(target, settings);
  const isPublished =
    typeof out === 'string' && !isBucketUrl(out) && (settings.out !== undefined || holdsIndexPage(out));
  return [...(target.folder ? [target.folder] : []), ...(isPublished ? [out] : [])];
}

/** Where the job's state is, if it has one. Nothing is made or moved. */
export function existingStateOf(target: Target, settings: JobSettings): string | undefined {
  const name = stateNameOf('crawl', target, settings);
  const paths = settings.state === undefined ? [join(LOCAL_FOLDER, name), join(userFolder(), name)] : [settings.state];
  return paths.find((path) => existsSync(path));
}

/**
 * Returns the path of the job's state. Without `--state`, it also creates the state's folder, and moves the states to
 * the user's own folder if the web could read them where they are.
 */
export function statePathOf(kind: Job['kind'], target: Target, settings: JobSettings, warn: Warn): string {
  const published = publishedFolders(target, settings);
  if (settings.state !== undefined) {
    warnIfExposed(settings.state, published, warn);
    return settings.state;
  }
  const name = stateNameOf(kind, target, settings);
  const isExposed = isOnTheWeb(LOCAL_FOLDER, published);
  const wasMoved = !existsSync(join(LOCAL_FOLDER, name)) && existsSync(join(userFolder(), name));
  const folder = isExposed || wasMoved ? userFolder() : LOCAL_FOLDER;
  prepareStateFolder(folder);
  if (isExposed) moveStatesTo(folder);
  return join(folder, name);
}

/** A job keeps its state when the user gives it the address that the site has moved to. */
function stateNameOf(kind: Job['kind'], target: Target, settings: JobSettings): string {
  const { publicUrl } = settings;
  const starts = target.folder ? [target] : spellingsOf(target.name).map((name) => ({ ...target, name, start: name }));
  const names = [target, ...starts].flatMap((start) =>
    [publicUrl, ...(publicUrl ? spellingsOf(publicUrl) : [])].map((url) =>
      exactStateNameOf(kind, start, { ...settings, publicUrl: url }),
    ),
  );
  const isThere = (name: string): boolean =>
    [LOCAL_FOLDER, userFolder()].some((folder) => existsSync(join(folder, name)));
  return names.find(isThere) ?? (names[0] as string);
}

/** The URL with http and https, and with and without `www`. */
function spellingsOf(url: string): string[] {
  const rest = url.replace(/^https?:\/\/(?:www\.(?=[^/]*\.))?/, '');
  return ['https://', 'http://', 'https://www.', 'http://www.']
    .map((start) => start + rest)
    .filter((spelt) => URL.canParse(spelt));
}

/** A hash of the job. Paths are hashed relative to the current folder, so that a checkout keeps its state when it is moved. */
function exactStateNameOf(kind: Job['kind'], target: Target, settings: JobSettings): string {
  const portable = (path: string): string => relative('.', path).replaceAll(sep, '/');
  const identity = [target.folder ? portable(target.folder) : target.name, settings.publicUrl];
  const out = outOf(target, settings);
  if (kind === 'crawl') identity.push(typeof out === 'string' ? portable(out) : out.name, settings.name);
  const host = new URL(target.start).host.replace(/[^\w.-]+/g, '_');
  return `${host}-${hash('sha1', JSON.stringify(identity)).slice(0, 8)}${kind === 'audit' ? '.audit' : ''}.db`;
}

/**
 * Records which job owns the state, and throws if a crawl and an audit would share one. An audit keeps no history, so
 * it must not run on the state of a crawl.
 */
export function claimState(state: State, kind: Job['kind'], target: Target): void {
  const owner = state.get('job')?.kind ?? kind;
  if (owner !== kind)
    throw usageError(
      `${state.path} is the state of ${owner === 'audit' ? 'an audit' : 'a crawl'}. Pass another --state.`,
    );
  state.set('job', { kind, site: target.name, ranAt: Date.now() });
}

function warnIfExposed(path: string, published: readonly string[], warn: Warn): void {
  const folder = dirname(path);
  if (isOnTheWeb(folder, published) || holdsIndexPage(basename(folder) === LOCAL_FOLDER ? dirname(folder) : folder))
    warn(
      'state-exposed',
      `The state ${path} is inside what looks like a web root, where anyone could download it. Name another place, or leave out --state.`,
    );
}

/** The state that `why`, `diff` or `notify` means: the one named, that of the site named, or else the one that ran last. */
export async function findState(
  settings: JobSettings,
  kinds: readonly Job['kind'][],
  amongSeveral: 'latest' | 'refuse',
): Promise<string> {
  if (settings.state !== undefined) return settings.state;
  const target = settings.site === undefined ? undefined : targetOf(settings);
  const exact = target && existingStateOf(target, settings);
  const jobs: (Job & { path: string })[] = [];
  const paths = [LOCAL_FOLDER, userFolder()].flatMap((folder) =>
    existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [],
  );
  for (const path of paths.filter((file) => file.endsWith('.db'))) {
    try {
      const job = await State.use(path, 'read', (state) => state.get('job'));
      const isMeant = job?.kind === 'audit' || !exact || path === exact;
      if (job && isMeant && kinds.includes(job.kind) && (!target || job.site === target.name))
        jobs.push({ ...job, path });
    } catch (error) {
      // A state that cannot be read is skipped only if the user named a site and this is not that site's own file.
      // Otherwise it may be the one that they mean.
      if (!target || path === exact) throw error;
    }
  }
  const [latest] = jobs.sort((a, b) => b.ranAt - a.ranAt);
  if (!latest)
    throw usageError(
      `There is no crawl${target ? ` of ${target.name}` : ''} that ran in this folder. Crawl first, or pass --state.`,
    );
  if (jobs.length === 1 || amongSeveral === 'latest') return latest.path;
  throw usageError(
    `There are several jobs here. Name one:\n${jobs.map(({ path, site }) => `  --state ${path}   (${site})`).join('\n')}`,
  );
}

export function publishedRunOf(state: State): PublishedRun {
  const run = state.get('published');
  if (!run) throw new SitemapsmithError('no-run', `No run in ${state.path} has published a sitemap yet. Crawl first.`);
  return run;
}
