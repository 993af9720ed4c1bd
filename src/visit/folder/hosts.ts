// How each static host serves a folder. The rows of GitHub, Netlify and Vercel follow the measurements of
// github.com/slorber/trailing-slash-guide, and Cloudflare's those of its own server.

import type { Hosting } from '../../core/model.ts';
import type { Warn } from '../../core/warnings.ts';
import { CLOUDFLARE, NETLIFY, readRuleFiles } from './netlify.ts';
import { RuleIndex } from './rule-index.ts';
import type { HostRules } from './rules.ts';

/** The ways to ask for `file.html` and for `folder/index.html`. */
export type Spelling = '/file' | '/file/' | '/file.html' | '/folder' | '/folder/' | '/folder/index.html';

/** A spelling as a value is a redirect to it. One that is left out answers 200. */
export type SpellingAnswers = Readonly<Partial<Record<Spelling, Spelling | 404>>>;

export interface Host extends HostRules {
  readonly answers: SpellingAnswers;
  /** The status of the redirects in `answers`. */
  readonly redirectStatus: number;
  /** It also takes `/folder.html` for the folder and `/file/index.html` for the file, and redirects them. */
  readonly mendsEndings?: boolean;
}

const GITHUB: SpellingAnswers = { '/file/': 404, '/folder': '/folder/' };

/** Each takes the folder, and the path under which it is served. */
const HOSTS: Readonly<Record<Hosting | 'unknown', (top: string, base: URL, warn: Warn) => Promise<Host>>> = {
  unknown: async (top, base, warn) => ({
    answers: GITHUB,
    redirectStatus: 301,
    ...(await readRuleFiles(top, NETLIFY, base, warn)),
  }),
  github: async () => ({
    answers: GITHUB,
    redirectStatus: 301,
    routes: new RuleIndex(),
    headers: new RuleIndex(),
    hidden: [],
  }),
  netlify: async (top, base, warn) => ({
    answers: { '/file/': '/file', '/folder': '/folder/' },
    redirectStatus: 301,
    ...(await readRuleFiles(top, { ...NETLIFY, config: 'netlify.toml' }, base, warn)),
  }),
  cloudflare: async (top, base, warn) => ({
    answers: { '/file/': '/file', '/file.html': '/file', '/folder': '/folder/', '/folder/index.html': '/folder/' },
    redirectStatus: 307,
    mendsEndings: true,
    ...(await readRuleFiles(top, CLOUDFLARE, base, warn)),
  }),
  // Its redirects for `cleanUrls` and `trailingSlash` are among the routes that its own library makes.
  vercel: async (_top, base, warn) => {
    const { hasCleanUrls, ...rules } = await (await import('./vercel.ts')).readVercelConfig(
      base.pathname.slice(0, -1),
      warn,
    );
    return { answers: hasCleanUrls ? {} : { '/file': 404, '/file/': 404 }, redirectStatus: 308, ...rules };
  },
};

export function openHost(name: Hosting | undefined, top: string, base: URL, warn: Warn): Promise<Host> {
  return HOSTS[name ?? 'unknown'](top, base, warn);
}
