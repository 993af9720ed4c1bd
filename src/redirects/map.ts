// Reads the old and new addresses that `--redirects` names.
import { usageError } from '../core/errors.ts';
import { count, quote, some } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { withoutCopyMarks } from '../lists/typed-url.ts';
import { originOf, parseHttpUrl, pathOf } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { parseVercelConfig } from './config-files.ts';
import { isPattern, isUrlOrPath, type MapRule, markOf, NO_TARGET, withScheme } from './map-rule.ts';
import { parseRedirectsFile, type TypedRedirect } from './rule-files.ts';
import { rulesInTable } from './table.ts';

/** In Vercel's syntax, these start a parameter or a group unless a backslash comes first. */
const VERCEL_PARAMETER = /(?<!\\)[:(*{]/;
/** In `_redirects`, a rule with such a status is no redirect. */
const SERVES_A_PAGE = /^[24]\d\d!?$/;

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
export function readRedirectMap(text: string, name: string, warn: Warn): MapRow[] {
  const flag = `--redirects ${quote(name)}`;
  const rules = rulesIn(text, flag).map((rule) => withAddressesChecked(rule, flag));
  for (const what of new Set(rules.flatMap(({ unchecked }) => unchecked ?? []))) {
    const lines = rules.filter(({ unchecked }) => unchecked === what).map(({ line }) => String(line));
    const where = `${lines.length === 1 ? 'line' : 'lines'} ${some(lines, 5)}`;
    warn(
      'redirects-skipped',
      `${name} has ${count(lines.length, 'row')} with ${what}, which cannot be checked: ${where}.`,
    );
  }
  return rules
    .filter(({ unchecked }) => !unchecked)
    .map(({ from, to }) => ({ from: withScheme(from), to: withScheme(to) }));
}

/** The format is told from the content, since the file may be a URL or have any name. */
function rulesIn(text: string, name: string): MapRule[] {
  if (/^\s*\{/.test(text)) return rulesInVercelConfig(text, name);
  const plain = withoutCopyMarks(text);
  const redirects = parseRedirectsFile(plain);
  // With tabs it may be a table whose cells hold spaces, so then every line must fit, and not only the first.
  const sample = plain.includes('\t') ? redirects : redirects.slice(0, 1);
  const isRedirectsFile = sample.length > 0 && sample.every(fitsRedirectsFile);
  return isRedirectsFile ? redirects.flatMap(ruleOfRedirect) : rulesInTable(plain, name);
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
  rows: readonly MapRow[],
  site: Site,
  productionOrigin: string | undefined,
): PlannedRedirect[] {
  const spelt = (address: string): string => site.toPublic(parseHttpUrl(address, site.origin) as URL);
  const onSite = (url: string): string => spelt(site.origin + pathOf(url));
  const planned = rows.map(({ from, to }): PlannedRedirect => {
    const [url, target] = [spelt(from), spelt(to)];
    const isOwn = [originOf(url), productionOrigin].includes(originOf(target));
    return { url, here: onSite(url), to: isOwn ? onSite(target) : target };
  });
  return [...new Map(planned.map((row) => [`${row.url} ${row.to}`, row])).values()];
}
