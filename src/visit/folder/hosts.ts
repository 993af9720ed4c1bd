// How each static host serves a folder. The rows of GitHub, Netlify and Vercel follow the measurements of
// github.com/slorber/trailing-slash-guide, and Cloudflare's those of its own server and its manual.

import type { Hosting } from '../../core/model.ts';
import type { Warn } from '../../core/warnings.ts';
import type { HtmlHandling } from '../../redirects/config-files.ts';
import { cloudflareDialect, readWranglerConfig } from './cloudflare.ts';
import { anyCaseFinder, type FindFile, fileAt } from './files.ts';
import { NETLIFY, readRuleFiles } from './netlify.ts';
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
  /** Set for a host that finds a file whatever its capitals, and redirects a page's path to lower case. */
  readonly findInAnyCase?: FindFile;
  /** It answers with the home page wherever it has no file. */
  readonly fallsBackToHome?: boolean;
}

/** The folder that a host is to serve. */
export interface Build {
  readonly top: string;
  /** The URL that its top stands for. */
  readonly base: URL;
  /** Whether its home page is the shell of an app. */
  isApp(): boolean;
}

const GITHUB: SpellingAnswers = { '/file/': 404, '/folder': '/folder/' };

/** By `assets.html_handling`. Pages always has the first. */
const CLOUDFLARE: Readonly<Record<HtmlHandling, SpellingAnswers>> = {
  'auto-trailing-slash': {
    '/file/': '/file',
    '/file.html': '/file',
    '/folder': '/folder/',
    '/folder/index.html': '/folder/',
  },
  'force-trailing-slash': {
    '/file': '/file/',
    '/file.html': '/file/',
    '/folder': '/folder/',
    '/folder/index.html': '/folder/',
  },
  'drop-trailing-slash': {
    '/file/': '/file',
    '/file.html': '/file',
    '/folder/': '/folder',
    '/folder/index.html': '/folder',
  },
  none: { '/file': 404, '/file/': 404, '/folder': 404, '/folder/': 404 },
};

/** The redirects for `cleanUrls` and `trailingSlash` are among the routes that Vercel's own library makes. */
const VERCEL = {
  plain: { '/file': 404, '/file/': 404 },
  cleanUrls: {},
  // Its builder for Next.js takes `.html` off the name of every exported file.
  next: { '/file.html': 404, '/folder/index.html': 404 },
} satisfies Record<string, SpellingAnswers>;

const HOSTS: Readonly<Record<Hosting | 'unknown', (build: Build, warn: Warn) => Promise<Host>>> = {
  unknown: async ({ top, base }, warn) => ({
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
  netlify: async ({ top, base }, warn) => ({
    answers: { '/file/': '/file', '/folder': '/folder/' },
    redirectStatus: 301,
    findInAnyCase: anyCaseFinder(top),
    ...(await readRuleFiles(top, { ...NETLIFY, config: 'netlify.toml' }, base, warn)),
  }),
  cloudflare: async ({ top, base, isApp }, warn) => {
    const config = await readWranglerConfig();
    const handling = config?.htmlHandling ?? 'auto-trailing-slash';
    // Pages does this for any site without a 404.html. Only an app means it: elsewhere it would hide broken links.
    const isAppOnPages = config?.isPages !== false && !fileAt(top, '/404.html') && isApp();
    return {
      answers: CLOUDFLARE[handling],
      redirectStatus: config?.isPages ? 308 : 307,
      mendsEndings: handling !== 'none',
      fallsBackToHome: config?.isSinglePageApp || isAppOnPages,
      ...(await readRuleFiles(top, cloudflareDialect(handling !== 'none'), base, warn)),
    };
  },
  vercel: async (build, warn) => {
    const { naming, ...rules } = await (await import('./vercel.ts')).readVercelConfig(build, warn);
    return { answers: VERCEL[naming], redirectStatus: 308, ...rules };
  },
};

export function openHost(name: Hosting | undefined, build: Build, warn: Warn): Promise<Host> {
  return HOSTS[name ?? 'unknown'](build, warn);
}
