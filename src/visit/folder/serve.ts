// Decides what a host answers for a path. Every path is as in a URL, from the folder's top.

import { fileAt } from './files.ts';
import type { Host, Spelling } from './hosts.ts';
import { filledTargetOf } from './rules.ts';

export interface HostAnswer {
  readonly status: number;
  /** For status 200: the path of the file. */
  readonly file?: string;
  /** A path, or a URL on another host. */
  readonly location?: string;
  /** No host was named, so this redirect is only our guess. */
  readonly isAssumed?: boolean;
}

/** Gives the path by which the site itself calls a file, if it says. `asked` is the path that is being answered. */
export type SiteWord = (file: string, asked: string, isServed: boolean) => string | undefined;

const NOT_FOUND: HostAnswer = { status: 404 };

/** The paths by which a host may serve an HTML file, the usual one first. The top folder without its slash is the empty path. */
export function spellingsOf(file: string): Map<Spelling, string> {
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
export function fileFor(top: string, path: string): string | undefined {
  const bare = path.replace(/\/$/, '');
  const indexes = [`${bare}/index.html`, `${bare}/index.htm`];
  const files =
    bare === '' ? indexes : path === bare ? [path, `${bare}.html`, ...indexes] : [...indexes, `${bare}.html`];
  return files.find((file) => fileAt(top, file));
}

function serveFile(top: string, host: Host, path: string, siteWord: SiteWord | undefined): HostAnswer {
  const file = host.hidden.includes(path) ? undefined : fileFor(top, path);
  if (file === undefined) {
    const bare = path.replace(/(?:\/index)?\.html$/, '');
    const { status, location = bare } =
      host.mendsEndings && bare !== path ? serveFile(top, host, bare, siteWord) : NOT_FOUND;
    return status === 404 ? NOT_FOUND : { status: host.redirectStatus, location };
  }
  if (!/\.html?$/.test(file)) return { status: 200, file };
  const spellings = spellingsOf(file);
  // What is left is `/folder/index`, which hosts treat as they treat the file's whole name.
  const spelling = [...spellings].find(([, spelt]) => spelt === path)?.[0] ?? '/folder/index.html';
  const answer = host.answers[spelling];
  const word = siteWord?.(file, path, answer === undefined);
  if (word === path) return { status: 200, file };
  if (answer === 404) return NOT_FOUND;
  const location = word ?? (answer && spellings.get(answer));
  return location === undefined
    ? { status: 200, file }
    : { status: host.redirectStatus, location, isAssumed: siteWord !== undefined };
}

/** `siteWord` is given where no host is named. */
export function serve(top: string, host: Host, path: string, siteWord?: SiteWord): HostAnswer {
  const served = serveFile(top, host, path, siteWord);
  const asked = path || '/';
  for (const route of host.routes.matching(asked)) {
    const { status, isForced } = route;
    if (!isForced && served.status !== 404) continue;
    const target = filledTargetOf(route, asked);
    if (status !== 200) return status < 400 ? { status, location: target } : { status };
    const file = fileFor(top, target.replace(/[?#].*/, ''));
    return file === undefined || host.hidden.includes(file) ? NOT_FOUND : { status, file };
  }
  return served;
}
