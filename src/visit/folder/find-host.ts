// Tells from the files of a project which host its build folder is for.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { Hosting } from '../../core/model.ts';

const WORKFLOWS = '.github/workflows';
const DEPLOYS_TO_GITHUB = /actions\/deploy-pages|actions-gh-pages|github-pages-deploy-action/;

/** In the order in which wrangler looks for them. */
export const WRANGLER_FILES = ['wrangler.json', 'wrangler.jsonc', 'wrangler.toml'];
/** Vercel's settings as a program. */
export const VERCEL_PROGRAMS = ['vercel.ts', 'vercel.mts', 'vercel.js', 'vercel.mjs', 'vercel.cjs'];

/** Files in the current folder. */
const HOST_FILES: Readonly<Record<Hosting, () => readonly string[]>> = {
  vercel: () => ['vercel.json', ...VERCEL_PROGRAMS, '.vercel/project.json'],
  netlify: () => ['netlify.toml', '.netlify/state.json'],
  cloudflare: () => WRANGLER_FILES,
  github: () =>
    (existsSync(WORKFLOWS) ? readdirSync(WORKFLOWS) : [])
      .filter((name) => /\.ya?ml$/.test(name))
      .map((name) => join(WORKFLOWS, name))
      .filter((path) => DEPLOYS_TO_GITHUB.test(readFileSync(path, 'utf8'))),
};

/** The host, and the file that shows it. Files of two hosts say nothing, and nor does a project that the folder is not in. */
export function findHost(folder: string): { hosting: Hosting; file: string } | undefined {
  const way = relative('.', folder);
  const isInProject = !way.startsWith('..') && !isAbsolute(way);
  const hosts = (Object.keys(HOST_FILES) as Hosting[]).flatMap((hosting) => {
    const files = [
      ...(isInProject ? HOST_FILES[hosting]() : []),
      ...(hosting === 'github' ? [join(folder, 'CNAME')] : []),
    ];
    const file = files.find((path) => existsSync(path));
    return file ? { hosting, file } : [];
  });
  return hosts.length === 1 ? hosts[0] : undefined;
}
