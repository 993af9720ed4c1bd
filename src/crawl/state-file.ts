// Names a job's state, and finds it again.

import { hash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { SitemapsmithError, usageError } from '../errors.ts';
import type { Destination } from '../model.ts';
import { isFolderPath } from '../options/addresses.ts';
import { type Job, type PublishedRun, State } from '../store/state.ts';
import type { Warn } from '../warnings.ts';
import { type Target, type TargetSettings, targetOf } from './target.ts';

const FOLDER = '.sitemapsmith';
const WEB_ROOT_NAMES = /^(?:public_html|htdocs|httpdocs|wwwroot|webroot)$/i;

interface JobSettings extends TargetSettings {
  readonly state: string | undefined;
  readonly out?: string | Destination | undefined;
  readonly name?: string;
}

export function outOf(target: Target, { out }: Pick<JobSettings, 'out'>): string | Destination {
  return out ?? target.folder ?? '.';
}

/** The site as results name it, without a password. A build folder need not exist yet. */
export function siteNameOf(settings: TargetSettings): string {
  return settings.site !== undefined && isFolderPath(settings.site) ? settings.site : targetOf(settings).name;
}

/** Paths count as seen from the current folder, so a checkout that moves keeps its state. */
export function statePathOf(kind: Job['kind'], target: Target, settings: JobSettings): string {
  if (settings.state !== undefined) return settings.state;
  const portable = (path: string): string => relative('.', path).replaceAll(sep, '/');
  const identity = [target.folder ? portable(target.folder) : target.name, settings.publicUrl];
  const out = outOf(target, settings);
  if (kind === 'crawl') identity.push(typeof out === 'string' ? portable(out) : out.name, settings.name);
  const host = new URL(target.start).host.replace(/[^\w.-]+/g, '_');
  return join(
    FOLDER,
    `${host}-${hash('sha1', JSON.stringify(identity)).slice(0, 8)}${kind === 'audit' ? '.audit' : ''}.db`,
  );
}

/** An audit keeps no history, so it must not run on the state of a crawl. */
export function claimState(state: State, kind: Job['kind'], target: Target, warn: Warn): void {
  const owner = state.get('job')?.kind ?? kind;
  if (owner !== kind)
    throw usageError(
      `${state.path} is the state of ${owner === 'audit' ? 'an audit' : 'a crawl'}. Pass another --state.`,
    );
  state.set('job', { kind, site: target.name, ranAt: Date.now() });
  if (state.path) warnIfExposed(state.path, target, warn);
}

function warnIfExposed(path: string, target: Target, warn: Warn): void {
  const folder = dirname(resolve(path));
  const above = basename(folder) === FOLDER ? dirname(folder) : folder;
  const isExposed =
    (target.folder !== undefined && `${folder}${sep}`.startsWith(resolve(target.folder) + sep)) ||
    folder.split(sep).some((name) => WEB_ROOT_NAMES.test(name)) ||
    ['index.html', 'index.htm', 'index.php'].some((name) => existsSync(join(above, name)));
  if (isExposed)
    warn(
      'state-exposed',
      `The state ${path} is inside what looks like a web root, where anyone could download it. Move it out with --state.`,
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
  const exact = target && statePathOf('crawl', target, settings);
  const jobs: (Job & { path: string })[] = [];
  for (const name of existsSync(FOLDER) ? readdirSync(FOLDER).filter((file) => file.endsWith('.db')) : []) {
    const path = join(FOLDER, name);
    try {
      const job = await State.use(path, 'read', (state) => state.get('job'));
      const isMeant = job?.kind === 'audit' || !exact || !existsSync(exact) || path === exact;
      if (job && isMeant && kinds.includes(job.kind) && (!target || job.site === target.name))
        jobs.push({ ...job, path });
    } catch (error) {
      // Unless another job was named, the state that cannot be read may be the one that is meant.
      if (!exact || path === exact) throw error;
    }
  }
  const [latest] = jobs.sort((a, b) => b.ranAt - a.ranAt);
  if (!latest)
    throw usageError(
      `There is no crawl${target ? ` of ${target.name}` : ''} under ${FOLDER}/. Crawl first, or pass --state.`,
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
