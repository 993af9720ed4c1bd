// What the project around a build folder says, before any crawl.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hosting } from '../model.ts';
import type { Setting } from './advice.ts';

const WORKFLOWS = '.github/workflows';

/** Files in the current folder. */
const HOST_FILES: Readonly<Record<Hosting, readonly string[]>> = {
  vercel: ['vercel.json', '.vercel/project.json'],
  netlify: ['netlify.toml', '.netlify/state.json'],
  cloudflare: ['wrangler.toml', 'wrangler.json', 'wrangler.jsonc'],
  github: [],
};
const DEPLOYS_TO_GITHUB = /actions\/deploy-pages|actions-gh-pages|github-pages-deploy-action/;

function githubFiles(folder: string): string[] {
  const entries = existsSync(WORKFLOWS) ? readdirSync(WORKFLOWS).filter((name) => /\.ya?ml$/.test(name)) : [];
  const workflows = entries
    .map((name) => join(WORKFLOWS, name))
    .filter((path) => DEPLOYS_TO_GITHUB.test(readFileSync(path, 'utf8')));
  return [...workflows, join(folder, 'CNAME')];
}

/** Files of two hosts say nothing. */
export function folderSuggestions(folder: string): Setting[] {
  const hosts = Object.entries({ ...HOST_FILES, github: githubFiles(folder) }).flatMap(([hosting, files]) => {
    const file = files.find((path) => existsSync(path));
    return file ? { options: { hosting }, reason: `the project has ${file}` } : [];
  });
  const dates = {
    options: { dates: 'sitemap-dates.jsonl' },
    reason: 'a build starts without a state, so commit this file to keep the dates',
  };
  return [...(hosts.length === 1 ? hosts : []), dates];
}
