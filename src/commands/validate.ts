import { passes } from '../audit/conclusion.ts';
import { checkRuleNames } from '../audit/rules/index.ts';
import type { CallOptions } from '../core/call.ts';
import { usageError } from '../core/errors.ts';
import type { SearchEngine } from '../core/model.ts';
import { describeRule } from '../core/verdict-text.ts';
import { CRAWLERS } from '../crawl/judge/directives.ts';
import { usingHttp } from '../http/client.ts';
import { withCredentials } from '../http/credentials.ts';
import type { Fetch } from '../http/fetch.ts';
import { fetchRobots } from '../http/robots-file.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { type ListSource, openSource } from '../sources/sources.ts';
import { originOf, pathOf } from '../url/normalise.ts';
import { barringRule, readRobots } from '../url/robots.ts';
import { FileFindings, type SitemapFinding } from '../validate/findings.ts';
import { checkSitemap } from '../validate/sitemap.ts';
import { runCall } from './run-call.ts';

export interface ValidateOptions extends Given<typeof COMMAND_OPTIONS.validate>, CallOptions {
  /** The path or URL of a sitemap, an index or a feed. */
  sitemap: string;
}

export interface ValidateResult {
  /** Entries read, valid or not, in all parts. */
  readonly urls: number;
  readonly files: number;
  readonly findings: readonly SitemapFinding[];
  /** False when a finding is at or above `failOn`. */
  readonly passed: boolean;
}

export function validate(options: ValidateOptions): Promise<ValidateResult> {
  return runCall(COMMAND_OPTIONS.validate, options, ['sitemap'], async (settings, { signal }) => {
    const { sitemap } = options;
    if (typeof sitemap !== 'string' || sitemap === '')
      throw usageError('Name a file or a URL, as in "sitemapsmith validate sitemap.xml".');
    checkRuleNames(settings.ignoreRule);
    return usingHttp(settings, async (http) => {
      const fetch = withCredentials(http, URL.parse(sitemap)?.origin ?? '', settings);
      const source = openSource(sitemap, 'the sitemap', { fetch, signal });
      const { urls, files, findings: found } = await checkSitemap(source, { ...settings, signal });
      const all = [...(await blockedByRobots(source, fetch, settings.engine, signal)), ...found];
      const findings = all.filter(({ rule }) => !settings.ignoreRule.includes(rule));
      return { urls, files, findings, passed: passes(findings, settings.failOn) };
    });
  });
}

/** A sound file that the engine may not fetch also stays "waiting". */
async function blockedByRobots(
  source: ListSource,
  fetch: Fetch,
  engine: SearchEngine,
  signal: AbortSignal,
): Promise<SitemapFinding[]> {
  const url = source.servedAt?.();
  if (url === undefined) return [];
  const text = await fetchRobots(fetch, originOf(url), 0, signal).catch(() => signal.throwIfAborted());
  const [crawler] = CRAWLERS[engine];
  const rule = barringRule(readRobots(text ?? '', crawler).rules)(pathOf(url));
  const findings = new FileFindings(source.name);
  if (rule)
    findings.flag(
      'blocked-by-robots',
      1,
      `${crawler} may not fetch this file (${describeRule(rule)})`,
      'Allow it in robots.txt',
    );
  return findings.list();
}
