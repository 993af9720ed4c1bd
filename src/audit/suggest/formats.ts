// Writes suggested redirects for a spreadsheet, for nginx and for static hosts. Addresses are paths in normal form.

import { count, grouped, some } from '../../core/text.ts';
import { csvLines } from '../../output/csv.ts';
import { escapeByte } from '../../url/escapes.ts';

export interface Suggestion {
  readonly from: string;
  /** Both are missing where no page is a likely target. */
  readonly to?: string | undefined;
  readonly confidence?: number | undefined;
  /** The names of the parameters that any URL with this path has. They tell its pages apart, and other parameters do not. */
  readonly pathParams?: ReadonlySet<string> | undefined;
}

type Redirect = Suggestion & { readonly to: string };

export interface SuggestionFile {
  readonly lines: Iterable<string>;
  /** Sentences on the redirects that the host will not make. */
  readonly problems: readonly string[];
}

/** What means nothing to nginx inside quotes, and is the same to it after it has decoded a path. */
const PLAIN_PATH = /^(?:\/(?:[\p{L}\p{N}\p{M}._~ ,+@:=!&()-]+|$))+$/u;
/** nginx refuses a whole configuration for one word of over 4,096 bytes. */
const MAX_NGINX_RULE = 4000;
const MAX_CLOUDFLARE_RULES = 2000;

export function suggestionFile(path: string, suggestions: readonly Suggestion[]): SuggestionFile {
  if (/\.csv$/i.test(path)) {
    const rows = suggestions.map(({ from, to, confidence }) => [from, to ?? null, confidence ?? null]);
    return { lines: csvLines(['from', 'to', 'confidence'], rows), problems: [] };
  }
  const isNginx = /\.conf$/i.test(path);
  const [ruleOf, whyNot] = isNginx ? [nginxRule, 'be too long for nginx'] : [staticHostRule, 'match its own target'];
  const lines = [
    `# Suggested redirects. Review them${isNginx ? ', then include this file in the server block' : ''}.\n`,
  ];
  const [written, leftOut]: [string[], string[]] = [[], []];
  // The first rule that matches wins, so those that ask for more parameters come first.
  for (const one of suggestions.toSorted((a, b) => partsOf(b.from).pairs.length - partsOf(a.from).pairs.length)) {
    const { from, to } = one;
    if (to === undefined) {
      lines.push(`# No target was found for ${from}\n`);
      continue;
    }
    const rule = ruleOf({ ...one, to });
    lines.push(`${rule ?? `# A rule from ${from} to ${to} would ${whyNot}`}\n`);
    (rule ? written : leftOut).push(from);
  }
  const problems = isNginx ? [] : droppedByCloudflare(path, written);
  if (leftOut.length > 0)
    problems.push(`${path} has no rule for ${some(leftOut)}, since it would ${whyNot}. Redirect that some other way.`);
  return { lines, problems };
}

function droppedByCloudflare(path: string, sources: readonly string[]): string[] {
  const withQuery = sources.filter((from) => from.includes('?'));
  const excess = sources.length - withQuery.length - MAX_CLOUDFLARE_RULES;
  return [
    withQuery.length > 0 &&
      `${count(withQuery.length, 'rule')} of ${path}, since it cannot match a query: ${some(withQuery)}. Use its Redirect Rules there.`,
    excess > 0 &&
      `the last ${count(excess, 'rule')} of ${path}, since it reads only ${grouped(MAX_CLOUDFLARE_RULES)}. Use its Bulk Redirects there.`,
  ].flatMap((what) => (what ? `Cloudflare Pages would drop ${what}` : []));
}

/** Each of `pairs` is a parameter as the address spells it, such as `id=1`. */
export function partsOf(address: string): { path: string; pairs: string[] } {
  const [path = '', query = ''] = address.split(/\?(.*)/);
  return { path, pairs: query.split('&').filter(Boolean) };
}

export const nameOf = (pair: string): string => pair.replace(/=.*/, '');

function escaped(text: string, signs: RegExp): string {
  return text.replace(signs, (sign) => escapeByte(sign.charCodeAt(0)));
}

/** Returns undefined for a rule that is too long. */
function nginxRule({ from, to, pathParams = new Set() }: Redirect): string | undefined {
  const [source, end] = [partsOf(from), partsOf(to)];
  const keepsQuery = source.pairs.length === 0 && end.pairs.length === 0;
  // nginx reads a variable after `$`, and has no way to escape one.
  const action = `{ return 301 "${escaped(to, /\$/g)}${keepsQuery ? '$is_args$args' : ''}"; }`;
  const decoded = source.pairs.length === 0 && pathParams.size === 0 ? plainlyDecoded(from) : undefined;
  // A location matches every query, and every spelling of its path.
  if (decoded !== undefined && decoded !== decodedPath(end.path)) return `location = "${decoded}" ${action}`;

  // The old parameters may come in any order and among others, such as utm_source, but not among those of another page.
  const own = new Set(source.pairs.map(nameOf));
  const ofTarget = end.path === source.path ? end.pairs.filter((pair) => !source.pairs.includes(pair)) : [];
  const names = [...pathParams].filter((name) => !own.has(name));
  const barred = [
    ...names.map((name) => `${literal(name)}(?:=|&|$)`),
    ...ofTarget.filter((pair) => !names.includes(nameOf(pair))).map((pair) => `${literal(pair)}(?:&|$)`),
  ];
  const pattern = [
    `^${literal(source.path)}${own.size > 0 ? '\\?' : '(?:\\?|$)'}`,
    ...source.pairs.map((pair) => `(?=(?:.*&)?${literal(pair).replace(/%20|\\\+/g, '(?:%20|\\+)')}(?:&|$))`),
    barred.length > 0 ? `(?!(?:.*&)?(?:${barred.join('|')}))` : '',
  ].join('');
  const rule = `if ($request_uri ~ "${pattern}") ${action}`;
  return rule.length > MAX_NGINX_RULE ? undefined : rule;
}

/** Text as a regular expression. nginx would take a quote or a doubled backslash for its own. */
function literal(text: string): string {
  return text.replace(/[$()*+.?[\]^{|}]|(["\\])/g, (sign, isSpecial) =>
    isSpecial ? `\\x${sign.charCodeAt(0).toString(16)}` : `\\${sign}`,
  );
}

function decodedPath(path: string): string | undefined {
  try {
    return decodeURIComponent(path);
  } catch {
    return undefined;
  }
}

/** Returns undefined where two addresses could come to the same path, which nginx refuses as a duplicate location. */
function plainlyDecoded(path: string): string | undefined {
  const decoded = decodedPath(path);
  return decoded !== undefined && PLAIN_PATH.test(decoded) && encodeURI(decoded) === path ? decoded : undefined;
}

/** Netlify's form, which Cloudflare Pages reads too, but for a query. Returns undefined for a rule that would match its own target. */
function staticHostRule({ from, to }: Redirect): string | undefined {
  // `*` and `:` would be wildcards.
  const target = escaped(to, /[*:]/g);
  const [{ path, pairs }, end] = [partsOf(escaped(from, /[*:]/g)), partsOf(target)];
  // Netlify matches with and without a final slash, and Cloudflare sends /a.html and /a/index.html on to /a and /a/.
  const isSamePath = [end.path, end.path.replace(/(?:\/index)?\.html$/, '')].some(
    (spelling) => spelling.replace(/\/$/, '') === path.replace(/\/$/, ''),
  );
  if (isSamePath && pairs.every((pair) => end.pairs.includes(pair))) return undefined;
  // Without the `!`, a page that exists at the path would be served instead.
  return pairs.length > 0 ? `${path} ${pairs.join(' ')} ${target} 301!` : `${path} ${target} 301`;
}
