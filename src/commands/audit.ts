import { dirname, resolve } from 'node:path';
import { auditedOf } from '../audit/audited.ts';
import { readBaseline } from '../audit/baseline.ts';
import { reportOn } from '../audit/findings.ts';
import { gatherEvidence } from '../audit/inputs/evidence.ts';
import { auditColumns } from '../audit/page-columns.ts';
import { type AuditSummary, summaryOf } from '../audit/report.ts';
import { checkRuleNames, factsFor } from '../audit/rules/index.ts';
import { suggestRedirects } from '../audit/suggest/suggest.ts';
import type { CallOptions } from '../core/call.ts';
import { SitemapsmithError, usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Warn, Warning, WarningCode } from '../core/warnings.ts';
import { advise } from '../crawl/advice/advice.ts';
import { usingSiteHttp } from '../crawl/open-site.ts';
import { preflight } from '../crawl/preflight.ts';
import { claimState, statePathOf } from '../crawl/state-file.ts';
import { type Target, targetOf } from '../crawl/target.ts';
import { outline } from '../extract/facts/outline.ts';
import { sketch } from '../extract/facts/sketch.ts';
import { prepareFolder } from '../files/write-atomically.ts';
import { previousRunIn } from '../history/previous-run.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given, Settings } from '../options/resolve.ts';
import { writePagesFile } from '../output/tables.ts';
import { writeReports } from '../reports/audit/write.ts';
import type { Pages } from '../store/pages.ts';
import { State } from '../store/state.ts';
import { explain } from '../trust/explain.ts';
import { checkMinimum } from '../trust/guard.ts';
import { runCall } from './run-call.ts';

export interface AuditOptions extends Given<typeof COMMAND_OPTIONS.audit>, CallOptions {
  /** A URL, a host name, or a build folder that starts with . or / */
  site: string;
}

export interface AuditResult extends AuditSummary {
  /** The public address of what was audited. */
  readonly root: string;
  readonly warnings: readonly Warning[];
  /** False when a finding is at or above `failOn`. */
  readonly passed: boolean;
}

type AllSettings = Settings<typeof COMMAND_OPTIONS.audit>;

/** The rules report these themselves. */
const SAID_BY_RULES: readonly WarningCode[] = ['trap', 'needs-javascript', 'unreachable'];

export function audit(options: AuditOptions): Promise<AuditResult> {
  return runCall(COMMAND_OPTIONS.audit, options, [], async (settings, outer) => {
    const target = targetOf(settings);
    checkRuleNames(settings.ignoreRule);
    checkSuggestions(settings);
    checkList(settings);
    const isKnown = settings.baseline === undefined ? undefined : readBaseline(settings.baseline);
    await preflight(target, settings);
    const warn: Warn = (code, ...rest) => (SAID_BY_RULES.includes(code) ? undefined : outer.warn(code, ...rest));
    const call = { ...outer, warn };

    return State.use(statePathOf('audit', target, settings, warn), 'write', async (state) => {
      claimState(state, 'audit', target);
      const previous = previousRunIn(state, settings.contentSelector);
      const job = {
        // Every URL of a list is meant, however much it looks like a part of a trap.
        settings: settings.list === undefined ? settings : { ...settings, followTraps: true },
        target,
        state,
        call,
        previous,
        facts: factsOf(settings, target),
        isFresh: true,
        isForced: false,
      };
      const outageAdvice = 'Audit it again when it is back.';
      const evidence = await usingSiteHttp(target, settings, (http) =>
        gatherEvidence({ ...job, http, outageAdvice }, settings),
      );
      const { crawled } = evidence;
      state.set('attempt', { ...crawled.run, status: 'settled' });
      state.atomically(() => state.urls.prune());
      const audited = auditedOf(evidence);
      const { listed, leftOut } = crawled.pages.counts();
      if (settings.pages) writePagesFile(settings.pages, crawled.pages.each({ outcomes: true }), auditColumns(audited));
      const start = audited.startPage;
      const isList = settings.list !== undefined;
      if (
        listed === 0 &&
        (isList ? !hasAnyAnswer(crawled.pages) : start.reason === 'unreachable' || start.reason === 'http-error')
      )
        throw new SitemapsmithError('unreachable', `There is nothing to audit: ${explain(start)}`);
      if (!isList) advise({ crawled, settings, previous, listed, leftOut }, warn);
      const report = reportOn(audited, isKnown);
      writeReports(settings.report, report);
      if (settings.suggestRedirects.length > 0) call.notice(suggestRedirects(audited, settings.suggestRedirects, warn));
      checkMinimum({ listed, leftOut }, settings.minPages);
      return { root: report.site, ...summaryOf(report), warnings: outer.warnings, passed: report.passed === true };
    });
  });
}

/** A list of which no URL answers at all says nothing about its pages. */
function hasAnyAnswer(pages: Pages): boolean {
  for (const { reason, status } of pages.each())
    if (status !== 401 && (status !== null || reason !== 'unreachable')) return true;
  return false;
}

function checkList({ list, compare, redirects }: AllSettings): void {
  if (list !== undefined && (compare ?? redirects) !== undefined)
    throw usageError(
      '--list checks its own URLs alone, so it does not go with --compare or --redirects. Give the list to --seeds instead.',
    );
}

function factsOf(settings: AllSettings, target: Target): string[] {
  const forFiles = [
    ...(settings.pages ? [outline.name] : []),
    ...(settings.suggestRedirects.length > 0 ? [sketch.name] : []),
  ];
  return [...new Set([...factsFor({ settings, target, audit: settings }), ...forFiles])];
}

function checkSuggestions({ suggestRedirects: paths, compare, redirects, pages, report }: AllSettings): void {
  const taken = [redirects, compare, pages, ...report].flatMap((path) => (path === undefined ? [] : resolve(path)));
  for (const path of paths) {
    if (compare === undefined) throw usageError('--suggest-redirects needs --compare, to know which pages are lost.');
    if (taken.includes(resolve(path)))
      throw usageError(
        `--suggest-redirects would overwrite ${quote(path)}, which another flag names. Give it a file of its own.`,
      );
    prepareFolder(dirname(path));
  }
}
