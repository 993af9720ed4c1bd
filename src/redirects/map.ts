// Reads the old and new addresses that `--redirects` names.
import { append } from '../core/append.ts';
import { usageError } from '../core/errors.ts';
import { count, grouped, quote, some } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { findLine, type Lines, mayHoldUrl } from '../lists/lines.ts';
import { PackedList } from '../lists/packed-list.ts';
import { withoutCopyMarks } from '../lists/typed-url.ts';
import { originOf, parseHttpUrl, pathOf } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { UrlSet } from '../url/url-index.ts';
import { isApacheLine, rulesInApacheConfig } from './apache.ts';
import { parseVercelConfig } from './config-files.ts';
import { isPattern, isUrlOrPath, type MapRule, markOf, NO_TARGET, type Unchecked, withScheme } from './map-rule.ts';
import { isNginxLine, rulesInNginxConfig } from './nginx.ts';
import { redirectsIn, type TypedRedirect } from './rule-files.ts';
import { numberedLines } from './server-rule.ts';
import { rulesInTable } from './table.ts';

const MAX_ROWS = 1_000_000;
/** JSON is parsed whole. This is about 50,000 redirects. */
const MAX_JSON_CHARACTERS = 5_000_000;
const LINES_SHOWN = 5;
/** In Vercel's syntax, these start a parameter or a group unless a backslash comes first. */
const VERCEL_PARAMETER = /(?<!\\)[:(*{]/;
/** In `_redirects`, a rule with such a status is no redirect. */
const SERVES_A_PAGE = /^[24]\d\d!?$/;
const SERVERS = [
  { server: 'Apache', isOwnLine: isApacheLine, rulesIn: rulesInApacheConfig },
  { server: 'nginx', isOwnLine: isNginxLine, rulesIn: rulesInNginxConfig },
] as const;
type ServerFormat = (typeof SERVERS)[number];

/** One row, as it was typed: each address is a URL or a path. */
export interface MapRow {
  readonly from: string;
  readonly to: string;
}

export interface PlannedRedirect {
  /** The old address, and the same on the audited site. */
  readonly url: string;
  readonly here: string;
  readonly to: string;
}

/** `name` is the file's, for messages. */
export async function readRedirectMap(
  batches: AsyncIterable<Lines>,
  name: string,
  warn: Warn,
): Promise<Iterable<MapRow>> {
  const flag = `--redirects ${quote(name)}`;
  const rows = new PackedList<MapRow>();
  const passedOver = new Map<Unchecked, number[]>();
  for (const rule of rulesIn(await wholeFile(batches, flag), flag)) {
    const { line, from, to, unchecked } = withAddressesChecked(rule, flag);
    if (unchecked) append(passedOver, unchecked, line);
    else rows.push({ from: withScheme(from), to: withScheme(to) });
  }
  for (const [what, lines] of passedOver) {
    const first = lines.slice(0, LINES_SHOWN).map(String);
    const where = `${lines.length === 1 ? 'line' : 'lines'} ${some(first, LINES_SHOWN, lines.length)}`;
    warn(
      'redirects-skipped',
      `${name} has ${count(lines.length, 'row')} with ${what}, which cannot be checked: ${where}.`,
    );
  }
  return rows;
}

/** The file is kept, since it takes several readings to tell its format. */
async function wholeFile(batches: AsyncIterable<Lines>, name: string): Promise<Iterable<Lines>> {
  const file = new PackedList<Lines>();
  let rows = 0;
  for await (const batch of batches) {
    rows += batch.lines.filter(mayHoldUrl).length;
    if (rows > MAX_ROWS)
      throw usageError(`${name} has over ${grouped(MAX_ROWS)} rows. Split it, and audit with each part.`);
    file.push(batch);
  }
  return file;
}

/** The format is told from the content, since the file may be a URL or have any name. */
function* rulesIn(file: Iterable<Lines>, name: string): Generator<MapRule> {
  const format = serverFormatOf(file);
  if (format) yield* rulesInServerConfig(file, format, name);
  else if (findLine(file, /\S/)?.trimStart().startsWith('{')) yield* rulesInVercelConfig(jsonText(file, name), name);
  else if (isRedirectsFile(file)) for (const redirect of redirectsInBatches(file)) yield* ruleOfRedirect(redirect);
  else yield* rulesInTable(file, name);
}

/** The first line that only a server's configuration would have decides, unless a row of addresses comes before it. */
function serverFormatOf(file: Iterable<Lines>): ServerFormat | undefined {
  for (const { text } of numberedLines(file)) {
    const format = SERVERS.find(({ isOwnLine }) => isOwnLine(text));
    if (format || /^\s*"?(?:\/|https?:)/i.test(text)) return format;
  }
  return undefined;
}

function* rulesInServerConfig(file: Iterable<Lines>, format: ServerFormat, name: string): Generator<MapRule> {
  let hasRules = false;
  for (const rule of format.rulesIn(file, name)) {
    hasRules = true;
    yield rule;
  }
  if (!hasRules)
    throw usageError(`${name} is a configuration of ${format.server} without redirects. Give the file that has them.`);
}

function jsonText(file: Iterable<Lines>, name: string): string {
  let text = '';
  for (const { lines } of file) {
    text += lines.map((line) => `${line}\n`).join('');
    if (text.length > MAX_JSON_CHARACTERS)
      throw usageError(`${name} has over ${grouped(MAX_JSON_CHARACTERS)} characters of JSON. Export the rules as CSV.`);
  }
  return text;
}

function* redirectsInBatches(file: Iterable<Lines>): Generator<TypedRedirect> {
  for (const { first, lines } of file)
    for (const redirect of redirectsIn(withoutCopyMarks(lines.join('\n'))))
      yield { ...redirect, line: redirect.line + first - 1 };
}

function isRedirectsFile(file: Iterable<Lines>): boolean {
  // With tabs it may be a table whose cells hold spaces, so then every line must fit, and not only the first.
  const hasTabs = findLine(file, /\t/) !== undefined;
  let fits = false;
  for (const redirect of redirectsInBatches(file)) {
    fits = fitsRedirectsFile(redirect);
    if (!fits || !hasTabs) break;
  }
  return fits;
}

/** False for a header, and for a row of a table such as `/a, /b`. */
function fitsRedirectsFile({ from, to, status }: TypedRedirect): boolean {
  const hasDelimiter = /[,;|](?:$|\/|https?:)/i.test(from);
  const isGone = /^4\d\d$/.test(to);
  return !hasDelimiter && isUrlOrPath(from) && (isGone || isUrlOrPath(to)) && /^(?:\d{3}!?)?$/.test(status);
}

function ruleOfRedirect({ line, from: path, query, to, status, hasConditions }: TypedRedirect): MapRule[] {
  if (SERVES_A_PAGE.test(status)) return [];
  const rule = { line, from: query ? `${path}?${query}` : path, to };
  if (hasConditions) return [{ ...rule, unchecked: 'a condition' }];
  if (isPattern(rule.from, to) || query.includes('=:')) return [{ ...rule, unchecked: 'a wildcard or pattern' }];
  return [{ ...rule, unchecked: markOf(status.split(' '), []) }];
}

function rulesInVercelConfig(text: string, name: string): MapRule[] {
  const { redirects } = parseVercelConfig(text, name);
  if (redirects.length === 0)
    throw usageError(
      `${name} has no list of "redirects". Give a vercel.json that has one, or a table of old and new addresses.`,
    );
  return redirects.map(({ line, fields: { source, destination: to, has, missing } }, i) => {
    if (typeof source !== 'string' || typeof to !== 'string')
      throw usageError(
        `${name} lacks "source" or "destination" in redirect ${i + 1}. Give a vercel.json, or export the rules as CSV.`,
      );
    const rule = { line, from: source.replace(/\\(.)/g, '$1'), to };
    if (VERCEL_PARAMETER.test(source)) return { ...rule, unchecked: 'a wildcard or pattern' };
    const hasConditions = [has, missing].some((list) => Array.isArray(list) && list.length > 0);
    return hasConditions ? { ...rule, unchecked: 'a condition' } : rule;
  });
}

/** An address that cannot be read is an error, since an audit must not pass a rule that it never checked. */
function withAddressesChecked(rule: MapRule, name: string): MapRule {
  const { line, from, to, unchecked } = rule;
  if (unchecked) return rule;
  const hasTarget = !NO_TARGET.test(to);
  const bad = (hasTarget ? [from, to] : [from]).find((address) => !isUrlOrPath(address));
  if (bad !== undefined)
    throw usageError(`${name}, line ${line}: ${quote(bad)} is neither a URL nor a path that starts with /.`);
  return hasTarget ? rule : { ...rule, unchecked: 'no new address' };
}

/**
 * Moves the rows to the audited site. Every old address is requested there, whatever its host. A new address is moved there
 * only if it is on the old address's host or on production's.
 */
export function plannedRedirects(
  rows: Iterable<MapRow>,
  site: Site,
  productionOrigin: string | undefined,
): Iterable<PlannedRedirect> {
  const spelt = (address: string): string => site.toPublic(parseHttpUrl(address, site.origin) as URL);
  const onSite = (url: string): string => spelt(site.origin + pathOf(url));
  const planned = new PackedList<PlannedRedirect>();
  const seen = new UrlSet();
  for (const row of rows) {
    const [url, target] = [spelt(row.from), spelt(row.to)];
    const to = [originOf(url), productionOrigin].includes(originOf(target)) ? onSite(target) : target;
    if (seen.add(`${url} ${to}`)) planned.push({ url, here: onSite(url), to });
  }
  return planned;
}
