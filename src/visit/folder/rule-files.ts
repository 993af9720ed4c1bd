// `_redirects` and `_headers`, which Netlify and Cloudflare read in slightly different ways, and netlify.toml.

import { existsSync } from 'node:fs';
import { messageOf, usageError } from '../../core/errors.ts';
import type { Warn } from '../../core/warnings.ts';
import { readText } from '../../files/read.ts';
import { tidyEscapes } from '../../url/escapes.ts';
import { fileAt } from './files.ts';
import {
  HAS_CONDITIONS,
  type HeaderRule,
  type HostRoute,
  type HostRules,
  linesOf,
  PROXIES,
  rulesFrom,
} from './rules.ts';

interface Dialect {
  readonly defaultStatus: number;
  readonly statuses: RegExp;
  /** A rule beats a file, even without `!` after its status. */
  readonly isAlwaysForced: boolean;
  readonly ignoresFinalSlash: boolean;
  /** A file in the current folder with more rules. */
  readonly config?: string;
}

export const NETLIFY: Dialect = {
  defaultStatus: 301,
  statuses: /^(?:200|30[1-8]|[45]\d\d)!?$/,
  isAlwaysForced: false,
  ignoresFinalSlash: true,
};
export const CLOUDFLARE: Dialect = {
  defaultStatus: 302,
  statuses: /^(?:200|30[12378])$/,
  isAlwaysForced: true,
  ignoresFinalSlash: false,
};

/** One redirect, as the words of a line of `_redirects`. */
interface TypedRoute {
  readonly line: number;
  readonly words: readonly string[];
}

interface TypedHeaders {
  readonly line: number;
  readonly pattern: string;
  readonly headers: HeaderRule['headers'];
}

const ADDRESS = /^(?:\/|https?:\/\/)/i;
const HIDDEN = ['/_redirects', '/_headers'];

/** `base` is the URL that the folder's top stands for. */
export async function readRuleFiles(top: string, dialect: Dialect, base: URL, warn: Warn): Promise<HostRules> {
  const [redirects = [], headers = []] = await Promise.all(
    HIDDEN.map(async (path) => {
      const file = fileAt(top, path);
      const lines = file ? (await readText(file, path.slice(1), warn)).split(/\r\n?|\n/) : [];
      return lines.map((text, i) => ({ line: i + 1, text: text.trim() })).filter(({ text }) => /^[^#]/.test(text));
    }),
  );
  const routesIn = (file: string, typed: readonly TypedRoute[]): HostRoute[] =>
    rulesFrom(file, typed, ({ words }) => routeOf(words, dialect, base), warn);
  const headersIn = (file: string, typed: readonly TypedHeaders[]): HeaderRule[] =>
    rulesFrom(file, typed, (block) => headerRuleOf(block, dialect, base), warn);

  const { config = '' } = dialect;
  const more = existsSync(config) ? await readNetlifyConfig(config, warn) : { routes: [], headers: [] };
  const typed = redirects.map(({ line, text }) => ({ line, words: text.replace(/\s#.*/, '').trim().split(/\s+/) }));
  return {
    routes: [...routesIn('_redirects', typed), ...routesIn(config, more.routes)],
    headers: [...headersIn('_headers', headerBlocksOf(headers)), ...headersIn(config, more.headers)],
    hidden: HIDDEN,
  };
}

/** A line that is neither an address nor a header becomes a block without a pattern, so that it is named. */
function headerBlocksOf(lines: readonly { line: number; text: string }[]): TypedHeaders[] {
  const blocks: TypedHeaders[] = [];
  let open: TypedHeaders | undefined;
  for (const { line, text } of lines) {
    const [, removed, name = removed, value] = /^(?:!\s*([\w-]+)|([\w-]+)\s*:(.*))$/.exec(text) ?? [];
    if (ADDRESS.test(text)) {
      open = { line, pattern: text, headers: [] };
      blocks.push(open);
    } else if (open && name) open.headers.push([name.toLowerCase(), value?.trim() ?? null]);
    else blocks.push({ line, pattern: '', headers: [] });
  }
  return blocks;
}

async function readNetlifyConfig(path: string, warn: Warn): Promise<{ routes: TypedRoute[]; headers: TypedHeaders[] }> {
  const [text, { parse }] = await Promise.all([readText(path, path, warn), import('smol-toml')]);
  let config: Record<string, unknown>;
  try {
    config = parse(text);
  } catch (error) {
    throw usageError(
      `Cannot read ${path} at line ${(error as { line?: number }).line}: ${messageOf(error).split('\n', 1)[0]}.`,
    );
  }
  const tablesOf = (key: string): (Record<string, unknown> & { line: number })[] => {
    const tables = [config[key] ?? []].flat();
    const lines = linesOf(
      text,
      tables.map(() => `[[${key}]]`),
    );
    return tables.map((table, i) => ({ ...Object(table), line: lines[i] }));
  };
  return {
    routes: tablesOf('redirects').map(({ line, from, to, status = 301, force, query, conditions }) => ({
      line,
      words: [
        `${from}`,
        `${to}`,
        `${status}${force ? '!' : ''}`,
        ...Object.keys({ ...Object(query), ...Object(conditions) }).map((key) => `${key}=`),
      ],
    })),
    headers: tablesOf('headers').map(({ line, for: pattern, values }) => ({
      line,
      pattern: `${pattern}`,
      headers: Object.entries(Object(values)).map(([name, value]) => [
        name.toLowerCase(),
        `${value}`.replace(/\s+/g, ' ').trim(),
      ]),
    })),
  };
}

/** From the folder's top, whether or not the rule writes the base path. Undefined for an address on another host. */
function localPathOf(address: string, base: URL): string | undefined {
  const [, host, rest = '/'] = /^(?:https?:)?\/\/([^/]*)(\/.*)?$/i.exec(address) ?? [];
  // A rule for the site's http address only leads to its https one.
  if (host !== undefined && !`${address}/`.startsWith(`${base.origin}/`)) return undefined;
  const path = host === undefined ? address : rest;
  return path.startsWith(base.pathname) ? path.slice(base.pathname.length - 1) : path;
}

/** The function gives the values of the placeholders, with that of `*` as `splat`. */
function matcherOf(pattern: string, { ignoresFinalSlash }: Dialect): (path: string) => Map<string, string> | undefined {
  const names: string[] = [];
  const plain = ignoresFinalSlash ? pattern.replace(/\/$/, '') : pattern;
  const source = tidyEscapes(plain).replace(/\/\*$|\*|(?<=\/):[a-z]\w*|[^\w/]/gi, (part) => {
    if (part.length === 1 && part !== '*') return `\\${part}`;
    names.push(part.endsWith('*') ? 'splat' : part.slice(1));
    if (part === '/*') return ignoresFinalSlash ? '(?:/(.*))?' : '/(.*)';
    return part === '*' ? '(.*)' : '([^/]+)';
  });
  const test = new RegExp(`^${source}${ignoresFinalSlash ? '/?' : ''}$`);
  return (path) => {
    const values = test.exec(path);
    return values ? new Map(names.map((name, i) => [name, values[i + 1] ?? ''])) : undefined;
  };
}

const hasManySplats = (pattern: string): boolean => pattern.split('*').length > 2;

function routeOf(words: readonly string[], dialect: Dialect, base: URL): HostRoute | string | undefined {
  const [from = '', to = '', status = `${dialect.defaultStatus}`] = words;
  if (words.slice(1).some((word) => /^[\w-]+=/.test(word)) || from.includes('?')) return HAS_CONDITIONS;
  if (words.length > 3 || !ADDRESS.test(from) || !ADDRESS.test(to) || hasManySplats(from))
    return 'it is not an address with at most one *, a target and a status';
  if (!dialect.statuses.test(status)) return 'the host does not know its status';
  const [pattern, localTarget] = [localPathOf(from, base), localPathOf(to, base)];
  if (pattern === undefined) return undefined;
  if (localTarget === undefined && status.startsWith('200')) return PROXIES;
  const match = matcherOf(pattern, dialect);
  return {
    status: Number.parseInt(status, 10),
    isForced: dialect.isAlwaysForced || status.endsWith('!'),
    targetOf(path) {
      const values = match(path);
      const target = values && (localTarget ?? to).replace(/:([a-z]\w*)/gi, (word, name) => values.get(name) ?? word);
      // An empty splat must not leave two slashes, which at the start would name a host.
      return localTarget === undefined ? target : target?.replace(/^[^?#]*/, (plain) => plain.replace(/\/{2,}/g, '/'));
    },
  };
}

function headerRuleOf(
  { pattern, headers }: TypedHeaders,
  dialect: Dialect,
  base: URL,
): HeaderRule | string | undefined {
  if (!ADDRESS.test(pattern) || hasManySplats(pattern))
    return 'it is neither an address with at most one * nor a header under one';
  const path = localPathOf(pattern, base);
  const match = path === undefined ? undefined : matcherOf(path, dialect);
  return match && { matches: (asked) => match(asked) !== undefined, headers };
}
