// Parses vercel.json and netlify.toml. Their parsers give no line numbers, so each rule's line is looked up in the text.

import { messageOf, usageError } from '../core/errors.ts';
import type { TypedHeaders, TypedRedirect } from './rule-files.ts';

/** One item of a list in a config file. */
export interface ConfigRule {
  readonly line: number;
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface VercelConfig extends Readonly<Record<'redirects' | 'headers' | 'rewrites', readonly ConfigRule[]>> {
  readonly cleanUrls: boolean | undefined;
  readonly trailingSlash: boolean | undefined;
}

/** `name` is the file's, for messages. */
export function parseVercelConfig(text: string, name: string): VercelConfig {
  let config: Record<string, unknown> & Pick<VercelConfig, 'cleanUrls' | 'trailingSlash'>;
  try {
    config = Object(JSON.parse(text));
  } catch {
    throw usageError(`${name} is not valid JSON. Look for a comment, a comma too many or a missing quote.`);
  }
  const rulesUnder = (key: string): ConfigRule[] => {
    // A rule for headers has a list called "headers" inside it, whose items start with "key" or "value".
    const listStart = text.search(new RegExp(`"${key}"\\s*:\\s*\\[\\s*\\{\\s*"(?!key|value)`));
    return withLines(config[key], text, '"source"', listStart);
  };
  return {
    cleanUrls: config.cleanUrls,
    trailingSlash: config.trailingSlash,
    redirects: rulesUnder('redirects'),
    headers: rulesUnder('headers'),
    rewrites: rulesUnder('rewrites'),
  };
}

/** Gives the rules as `_redirects` and `_headers` would have them. */
export async function parseNetlifyConfig(
  text: string,
  name: string,
): Promise<{ redirects: TypedRedirect[]; headers: TypedHeaders[] }> {
  const { parse } = await import('smol-toml');
  let config: Record<string, unknown>;
  try {
    config = parse(text);
  } catch (error) {
    throw usageError(
      `Cannot read ${name} at line ${(error as { line?: number }).line}: ${messageOf(error).split('\n', 1)[0]}.`,
    );
  }
  return {
    redirects: withLines(config.redirects, text, '[[redirects]]').map(netlifyRedirectOf),
    headers: withLines(config.headers, text, '[[headers]]').map(netlifyHeadersOf),
  };
}

function netlifyRedirectOf({ line, fields }: ConfigRule): TypedRedirect {
  const { from, to, status = 301, force, query, conditions } = fields;
  return {
    line,
    from: `${from}`,
    query: new URLSearchParams(Object.entries<string>(Object(query))).toString(),
    to: `${to}`,
    status: `${status}${force ? '!' : ''}`,
    hasConditions: Object.keys(Object(conditions)).length > 0,
  };
}

function netlifyHeadersOf({ line, fields }: ConfigRule): TypedHeaders {
  return {
    line,
    pattern: `${fields.for}`,
    headers: Object.entries(Object(fields.values)).map(([name, value]) => [
      name.toLowerCase(),
      `${value}`.replace(/\s+/g, ' ').trim(),
    ]),
  };
}

/** Gives the nth item of `list` the line of the nth `marker` in the text, counted from the offset `start`. */
function withLines(list: unknown, text: string, marker: string, start = 0): ConfigRule[] {
  let [at, line] = [0, 1];
  return [list ?? []].flat().map((item, i) => {
    const next = Math.max(at, text.indexOf(marker, i === 0 ? start : at + 1));
    line += text.slice(at, next).split('\n').length - 1;
    at = next;
    return { line, fields: Object(item) };
  });
}
