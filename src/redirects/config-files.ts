// Parses vercel.json, netlify.toml and wrangler's file. Their parsers give no line numbers, so each rule's line is looked up in
// the text. A setting of the wrong type is an error, and a rule with a field of the wrong type is left for the caller to report.

import { messageOf, usageError } from '../core/errors.ts';
import type { TypedHeaders, TypedRedirect } from './rule-files.ts';

type Table = Readonly<Record<string, unknown>>;

/** One item of a list in a config file. */
export interface ConfigRule {
  readonly line: number;
  readonly fields: Table;
}

export interface VercelConfig
  extends Readonly<Record<'redirects' | 'headers' | 'rewrites' | 'routes', readonly ConfigRule[]>> {
  readonly cleanUrls: boolean | undefined;
  readonly trailingSlash: boolean | undefined;
  readonly bulkRedirectsPath: string | undefined;
  /** `framework` is null or names another, so Vercel does not build the project as one of Next.js. */
  readonly rulesOutNext: boolean;
}

const HTML_HANDLINGS = ['auto-trailing-slash', 'force-trailing-slash', 'drop-trailing-slash', 'none'] as const;
export type HtmlHandling = (typeof HTML_HANDLINGS)[number];

export interface WranglerConfig {
  /** The project is one of Cloudflare Pages, and not a Worker. */
  readonly isPages: boolean;
  readonly htmlHandling: HtmlHandling | undefined;
  readonly isSinglePageApp: boolean;
}

/** What a setting may be. `words` ends the sentence "It must be …". */
interface Kind<T> {
  readonly words: string;
  has(value: unknown): value is T;
}

const TEXT: Kind<string> = { words: 'text in quotes', has: (value) => typeof value === 'string' };
const SWITCH: Kind<boolean> = { words: 'true or false', has: (value) => typeof value === 'boolean' };
const LIST: Kind<unknown[]> = { words: 'a list of rules', has: Array.isArray };
const TABLE: Kind<Table> = {
  words: 'a set of names and values',
  has: (value): value is Table => Object.prototype.toString.call(value) === '[object Object]',
};

function oneOf<T extends string>(words: readonly T[]): Kind<T> {
  return { words: `one of ${words.join(', ')}`, has: (value): value is T => words.includes(value as T) };
}

/** Returns a function that gives one setting of a table, and throws if it is of the wrong kind. `name` is the file's. */
function settingsOf(table: unknown, name: string): <T>(key: string, kind: Kind<T>) => T | undefined {
  if (!TABLE.has(table)) throw usageError(`Cannot read ${name}: it must be ${TABLE.words}, between { and }.`);
  return (key, kind) => {
    const value = table[key] ?? undefined;
    if (value === undefined || kind.has(value)) return value;
    throw usageError(`Cannot read ${name}: "${key}" must be ${kind.words}.`);
  };
}

const notJson = (name: string, faults: string): Error => usageError(`${name} is not valid JSON. Look for ${faults}.`);

async function parseJsonWithComments(text: string, name: string): Promise<unknown> {
  const { parse } = await import('jsonc-parser');
  const errors: Parameters<typeof parse>[1] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (errors.length === 0) return value;
  } catch {
    // It throws only when brackets are nested too deeply.
  }
  const line = text.slice(0, errors[0]?.offset ?? 0).split('\n').length;
  throw notJson(name, `a missing comma, quote or bracket near line ${line}`);
}

async function parseToml(text: string, name: string): Promise<Table> {
  const { parse } = await import('smol-toml');
  try {
    return parse(text);
  } catch (error) {
    throw usageError(
      `Cannot read ${name} at line ${(error as { line?: number }).line}: ${messageOf(error).split('\n', 1)[0]}.`,
    );
  }
}

/** `name` is the file's, for messages. */
export function parseVercelConfig(text: string, name: string): VercelConfig {
  let config: Table;
  try {
    config = JSON.parse(text);
  } catch {
    throw notJson(name, 'a comment, a comma too many or a missing quote');
  }
  const setting = settingsOf(config, name);
  const rulesUnder = (key: string, marker = /"source"/g): ConfigRule[] => {
    // A rule for headers has a list called "headers" inside it, whose items start with "key" or "value".
    const listStart = text.search(new RegExp(`"${key}"\\s*:\\s*\\[\\s*\\{\\s*"(?!key|value)`));
    return withLines(setting(key, LIST), text, marker, listStart);
  };
  return {
    cleanUrls: setting('cleanUrls', SWITCH),
    trailingSlash: setting('trailingSlash', SWITCH),
    bulkRedirectsPath: setting('bulkRedirectsPath', TEXT),
    rulesOutNext: 'framework' in config && setting('framework', TEXT) !== 'nextjs',
    redirects: rulesUnder('redirects'),
    headers: rulesUnder('headers'),
    rewrites: rulesUnder('rewrites'),
    routes: rulesUnder('routes', /"(?:src|source|handle)"/g),
  };
}

/** The ending of `name` gives the format. */
export async function parseWranglerConfig(text: string, name: string): Promise<WranglerConfig> {
  const setting = settingsOf(await (name.endsWith('.toml') ? parseToml : parseJsonWithComments)(text, name), name);
  const ofAssets = settingsOf(setting('assets', TABLE) ?? {}, name);
  const notFound = ofAssets('not_found_handling', oneOf(['single-page-application', '404-page', 'none']));
  return {
    isPages: setting('pages_build_output_dir', TEXT) !== undefined,
    htmlHandling: ofAssets('html_handling', oneOf(HTML_HANDLINGS)),
    isSinglePageApp: notFound === 'single-page-application',
  };
}

/** Gives the rules as `_redirects` and `_headers` would have them. One with a field of the wrong type has no address. */
export async function parseNetlifyConfig(
  text: string,
  name: string,
): Promise<{ redirects: TypedRedirect[]; headers: TypedHeaders[] }> {
  const setting = settingsOf(await parseToml(text, name), name);
  return {
    redirects: withLines(setting('redirects', LIST), text, /\[\[redirects]]/g).map(netlifyRedirectOf),
    headers: withLines(setting('headers', LIST), text, /\[\[headers]]/g).map(netlifyHeadersOf),
  };
}

const isPlain = (value: unknown): value is string | number | boolean => typeof value !== 'object';

function netlifyRedirectOf({ line, fields }: ConfigRule): TypedRedirect {
  const { from, to, status = 301, force = false, query = {}, conditions = {} } = fields;
  const hasTables = TABLE.has(query) && Object.values(query).every(isPlain) && TABLE.has(conditions);
  if (!(hasTables && TEXT.has(from) && TEXT.has(to) && isPlain(status) && SWITCH.has(force)))
    return { line, from: '', query: '', to: '', status: '', hasConditions: false };
  return {
    line,
    from,
    query: new URLSearchParams(query as Record<string, string>).toString(),
    to,
    status: `${status}${force ? '!' : ''}`,
    hasConditions: Object.keys(conditions).length > 0,
  };
}

function netlifyHeadersOf({ line, fields: { for: pattern, values = {} } }: ConfigRule): TypedHeaders {
  if (!(TEXT.has(pattern) && TABLE.has(values) && Object.values(values).flat().every(isPlain)))
    return { line, pattern: '', headers: [] };
  return {
    line,
    pattern,
    headers: Object.entries(values).map(([name, value]) => [
      name.toLowerCase(),
      `${value}`.replace(/\s+/g, ' ').trim(),
    ]),
  };
}

/** Gives the nth item of `list` the line of the nth `marker` in the text, counted from the offset `start`. */
function withLines(list: unknown[] | undefined, text: string, marker: RegExp, start = 0): ConfigRule[] {
  let [at, line] = [0, 1];
  return (list ?? []).map((item, i) => {
    marker.lastIndex = i === 0 ? start : at + 1;
    const next = Math.max(at, marker.exec(text)?.index ?? 0);
    line += text.slice(at, next).split('\n').length - 1;
    at = next;
    return { line, fields: Object(item) };
  });
}
