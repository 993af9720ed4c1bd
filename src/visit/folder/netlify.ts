// Turns `_redirects`, `_headers` and netlify.toml into a host's rules. Netlify and Cloudflare follow them in slightly different ways.

import { existsSync } from 'node:fs';
import type { Warn } from '../../core/warnings.ts';
import { parseNetlifyConfig } from '../../redirects/config-files.ts';
import {
  parseHeadersFile,
  RULE_ADDRESS,
  redirectsIn,
  type TypedHeaders,
  type TypedRedirect,
} from '../../redirects/rule-files.ts';
import { fileAt } from './files.ts';
import { RuleIndex } from './rule-index.ts';
import { RuleReader } from './rule-reader.ts';
import {
  CALLS_FUNCTION,
  conditionalRoute,
  type HeaderRule,
  type HostRoute,
  type HostRules,
  PROXIES,
  rulesFrom,
  type SkippedRoute,
} from './rules.ts';
import { SplatPattern } from './splat-pattern.ts';

export interface Dialect {
  readonly defaultStatus: number;
  readonly statuses: RegExp;
  /** A rule beats a file, even without `!` after its status. */
  readonly isAlwaysForced: boolean;
  readonly ignoresFinalSlash: boolean;
  /** A file in the current folder with more rules. */
  readonly config?: string;
  /** Says why the host throws a rule out, if it does. It is given each rule once, in order. */
  readonly whyDropped?: (redirect: TypedRedirect) => string | undefined;
}

export const NETLIFY: Dialect = {
  defaultStatus: 301,
  statuses: /^(?:200|30[1-8]|[45]\d\d)!?$/,
  isAlwaysForced: false,
  ignoresFinalSlash: true,
};

const HIDDEN = ['/_redirects', '/_headers'];
const FUNCTIONS = '/.netlify/';

/** `base` is the URL that the folder's top stands for. */
export async function readRuleFiles(top: string, dialect: Dialect, base: URL, warn: Warn): Promise<HostRules> {
  const reader = new RuleReader();
  const textOf = (name: string): string => {
    const file = fileAt(top, `/${name}`);
    return file ? reader.read(file, name) : '';
  };
  const routesIn = (file: string, typed: Iterable<TypedRedirect> = []): (HostRoute | SkippedRoute)[] =>
    rulesFrom(file, typed, (redirect) => dialect.whyDropped?.(redirect) ?? routeOf(redirect, dialect, base), warn);
  const headersIn = (file: string, typed: Iterable<TypedHeaders> = []): HeaderRule[] =>
    rulesFrom(file, typed, (block) => headerRuleOf(block, dialect, base), warn);

  const { config = '' } = dialect;
  const more = existsSync(config) ? await parseNetlifyConfig(reader.readConfig(config), config) : undefined;
  return {
    routes: new RuleIndex(
      routesIn('_redirects', redirectsIn(textOf('_redirects'))).concat(routesIn(config, more?.redirects)),
    ),
    headers: new RuleIndex(
      headersIn('_headers', parseHeadersFile(textOf('_headers'))).concat(headersIn(config, more?.headers)),
    ),
    hidden: HIDDEN,
  };
}

/** The path from the folder's top, whether or not the rule includes the base path. Undefined for an address on another host. */
function localPathOf(address: string, base: URL): string | undefined {
  const [, host, rest = '/'] = /^(?:https?:)?\/\/([^/]*)(\/.*)?$/i.exec(address) ?? [];
  // A rule for the site's http address only leads to its https one.
  if (host !== undefined && !`${address}/`.startsWith(`${base.origin}/`)) return undefined;
  const path = host === undefined ? address : rest;
  return path.startsWith(base.pathname) ? path.slice(base.pathname.length - 1) : path;
}

const hasManySplats = (pattern: string): boolean => pattern.split('*').length > 2;

function routeOf(redirect: TypedRedirect, dialect: Dialect, base: URL): HostRoute | SkippedRoute | string | undefined {
  const { from, query, to, hasConditions } = redirect;
  const status = redirect.status || `${dialect.defaultStatus}`;
  if (status.includes(' ') || !RULE_ADDRESS.test(from) || !RULE_ADDRESS.test(to) || hasManySplats(from))
    return 'it is not an address with at most one *, a target and a status';
  if (!dialect.statuses.test(status)) return 'the host does not know its status';
  const [path, localTarget] = [localPathOf(from.replace(/\?.*/, ''), base), localPathOf(to, base)];
  if (path === undefined) return undefined;
  const pattern = new SplatPattern(path, dialect.ignoresFinalSlash);
  if (hasConditions || query !== '' || from.includes('?')) return conditionalRoute(pattern);
  if (status.startsWith('200')) {
    if (localTarget === undefined) return { pattern, why: PROXIES, isFinal: true };
    if (localTarget.startsWith(FUNCTIONS)) return { pattern, why: CALLS_FUNCTION, isFinal: true };
  }
  return {
    pattern,
    target: localTarget ?? to,
    // An empty splat must not leave two slashes, which at the start would name a host.
    joinsSlashes: localTarget !== undefined,
    status: Number.parseInt(status, 10),
    isForced: dialect.isAlwaysForced || status.endsWith('!'),
  };
}

function headerRuleOf(
  { pattern, headers }: TypedHeaders,
  dialect: Dialect,
  base: URL,
): HeaderRule | string | undefined {
  if (!RULE_ADDRESS.test(pattern) || hasManySplats(pattern))
    return 'it is neither an address with at most one * nor a header under one';
  const path = localPathOf(pattern, base);
  return path === undefined ? undefined : { pattern: new SplatPattern(path, dialect.ignoresFinalSlash), headers };
}
