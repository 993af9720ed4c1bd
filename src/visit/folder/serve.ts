// Decides what a host answers for a path. Every path is as in a URL, from the folder's top.

import { type FindFile, fileAt, inLowerCase } from './files.ts';
import type { Host, Spelling } from './hosts.ts';
import { filledTargetOf } from './rules.ts';

export interface HostAnswer {
  readonly status: number;
  /** For status 200: the path of the file. */
  readonly file?: string;
  /** A path, or a URL on another host. */
  readonly location?: string;
  /** Only our guess: a redirect where no host was named, or a 404 where a rule that we do not follow may answer. */
  readonly isAssumed?: boolean;
}

/** Gives the path by which the site itself calls a file, if it says. `asked` is the path that is being answered. */
export type SiteWord = (file: string, asked: string, isServed: boolean) => string | undefined;

const NOT_FOUND: HostAnswer = { status: 404 };

/** The paths by which a host may serve an HTML file, the usual one first. The top folder without its slash is the empty path. */
export function spellingsOf(name: string, host: Host): Map<Spelling, string> {
  const file = host.findInAnyCase ? inLowerCase(name) : name;
  const folder = /^(.*\/)index\.html?$/.exec(file)?.[1];
  if (folder !== undefined)
    return new Map([
      ['/folder/', folder],
      ['/folder', folder.slice(0, -1)],
      ['/folder/index.html', file],
    ]);
  const bare = file.replace(/\.html$/, '');
  return new Map<Spelling, string>([
    ['/file.html', file],
    ...(bare === file
      ? []
      : ([
          ['/file', bare],
          ['/file/', `${bare}/`],
        ] as const)),
  ]);
}

/** The file that a path may stand for. */
export function fileFor(top: string, host: Host, path: string): string | undefined {
  const find: FindFile = host.findInAnyCase ?? ((file) => fileAt(top, file) && file);
  const bare = path.replace(/\/$/, '');
  const indexes = [`${bare}/index.html`, `${bare}/index.htm`];
  const files =
    bare === '' ? indexes : path === bare ? [path, `${bare}.html`, ...indexes] : [...indexes, `${bare}.html`];
  for (const file of files) {
    const found = find(file);
    if (found !== undefined) return host.hidden.includes(found) ? undefined : found;
  }
  return undefined;
}

function serveFile(top: string, host: Host, path: string, siteWord: SiteWord | undefined): HostAnswer {
  const file = fileFor(top, host, path);
  if (file === undefined) {
    const bare = path.replace(/(?:\/index)?\.html$/, '');
    const { status, location = bare } =
      host.mendsEndings && bare !== path ? serveFile(top, host, bare, siteWord) : NOT_FOUND;
    return status === 404 ? NOT_FOUND : { status: host.redirectStatus, location: location || '/' };
  }
  if (!/\.html?$/.test(file)) return { status: 200, file };
  const spellings = spellingsOf(file, host);
  const meant = host.findInAnyCase ? inLowerCase(path) : path;
  // What is left is `/folder/index`, which hosts treat as they treat the file's whole name.
  const spelling = [...spellings].find(([, spelt]) => spelt === meant)?.[0] ?? '/folder/index.html';
  // The home page keeps its address, however the host spells other folders.
  const answer = path === '/' ? undefined : host.answers[spelling];
  const word = siteWord?.(file, path, answer === undefined);
  if (word === path) return { status: 200, file };
  // No host takes `.htm` off a name.
  if (answer === 404) return path.endsWith('.htm') ? { status: 200, file } : NOT_FOUND;
  const respelt = answer && spellings.get(answer);
  const location = word ?? (respelt === '' ? '/' : respelt) ?? (meant === path ? undefined : meant);
  return location === undefined
    ? { status: 200, file }
    : { status: host.redirectStatus, location, isAssumed: siteWord !== undefined };
}

/** `siteWord` is given where no host is named. */
export function serve(top: string, host: Host, path: string, siteWord?: SiteWord): HostAnswer {
  const served = serveFile(top, host, path, siteWord);
  const asked = path || '/';
  let notFound = NOT_FOUND;
  for (const route of host.routes.matching(asked)) {
    if ('why' in route) {
      notFound = { status: 404, isAssumed: true };
      if (route.isFinal && served.status === 404) return notFound;
      continue;
    }
    const { status, isForced } = route;
    if (!isForced && served.status !== 404) continue;
    const target = filledTargetOf(route, asked);
    if (status === 404) return notFound;
    if (status !== 200) return status < 400 ? { status, location: target } : { status };
    const file = fileFor(top, host, target.replace(/[?#].*/, ''));
    return file === undefined ? notFound : { status, file };
  }
  if (served.status !== 404) return served;
  const home = host.fallsBackToHome ? fileFor(top, host, '/') : undefined;
  return home === undefined ? notFound : { status: 200, file: home };
}
