// What `audit` and `validate` say.

import { appendFileSync } from 'node:fs';
import { notCheckedLines, tally } from '../audit/conclusion.ts';
import { byRule, fixWithHint } from '../audit/report.ts';
import { RULES } from '../audit/rules/index.ts';
import type { Finding, Severity } from '../core/model.ts';
import { count, grouped, printable, shorten, some } from '../core/text.ts';
import { unwritable } from '../files/read.ts';
import type { AuditResult, ValidateResult } from '../index.ts';
import { markdownReport } from '../reports/audit/markdown.ts';
import { type Paint, type Terminal, withShortUrls } from './terminal.ts';

const EXAMPLES = 3;
/** Their messages already name the other pages. */
const RULES_THAT_NAME_THEIR_PAGES = ['duplicate-title', 'duplicate-description'];
/** GitHub shows no more than this for one step. */
const ANNOTATIONS_OF_A_LEVEL = 10;

function label(severity: Severity, paint: Paint): string {
  return paint(severity === 'error' ? 'red' : 'yellow', severity);
}

function oneLine(text: string): string {
  return printable(shorten(text, 600)).replaceAll('\n', ' ');
}

function verdict(findings: readonly Pick<Finding, 'severity'>[], paint: Paint): string {
  return paint(findings.length === 0 ? 'green' : 'bold', tally(findings));
}

/** `isShared`: the pages that it was found on have the same fault as its own URL. */
function findingText(finding: Finding, isShared: boolean, paint: Paint): string {
  const { rule, url, message, foundOn, foundOnCount, traffic } = finding;
  const visits = traffic === undefined ? '' : `  (traffic: ${grouped(traffic)})`;
  const text = `  ${withShortUrls(url)}${visits}\n    ${oneLine(withShortUrls(message))}`;
  if (foundOn.length === 0 || RULES_THAT_NAME_THEIR_PAGES.includes(rule)) return text;
  return (
    text + paint('dim', `\n    ${isShared ? 'Also' : 'Found'} on ${withShortUrls(some(foundOn, 2, foundOnCount))}`)
  );
}

/** Ignored rules are among the caveats. */
function notCheckedCount(notChecked: AuditResult['notChecked']): string[] {
  const total = notChecked.filter(({ code }) => code !== 'ignored').length;
  return total > 0 ? [`Not checked: ${count(total, 'rule')}. --verbose says which, and why.`] : [];
}

export function auditText(result: AuditResult, all: boolean, paint: Paint): string {
  const { findings, pages, listed, passed, caveats, notChecked } = result;
  const sections = [...byRule(findings)].map(([name, group]) => {
    const rule = RULES.find((known) => known.name === name);
    const shown = all ? group : group.slice(0, EXAMPLES);
    return [
      `${label(group[0]?.severity ?? 'error', paint)} ${paint('bold', name)} (${grouped(group.length)})  ${rule?.means}`,
      ...shown.map((finding) => findingText(finding, rule?.fixedOn === 'both', paint)),
      ...(shown.length < group.length
        ? [`  … and ${grouped(group.length - shown.length)} more; --verbose or --report shows them all`]
        : []),
      paint('dim', `  Fix: ${rule && fixWithHint(rule)}`),
    ].join('\n');
  });
  const tone = !passed ? 'red' : findings.length + caveats.length === 0 ? 'green' : 'bold';
  const closing = [
    ...(all ? notCheckedLines(notChecked) : notCheckedCount(notChecked)).map((line) => paint('dim', line)),
    ...caveats.map((caveat) => oneLine(withShortUrls(caveat))),
    `${paint(tone, result.verdict)}. Of ${count(pages, 'URL')}, ${grouped(listed)} can be indexed.`,
  ];
  return [...sections, closing.join('\n')].join('\n\n');
}

export function validateText({ findings, urls, files }: ValidateResult, paint: Paint): string {
  const lines = findings.map(
    ({ file, line, severity, rule, message }) =>
      `${oneLine(file)}:${line}  ${label(severity, paint)} ${paint('bold', rule)}\n  ${oneLine(message)}`,
  );
  return [
    ...lines,
    `${verdict(findings, paint)} in ${count(urls, 'URL')}${files > 1 ? ` and ${count(files, 'file')}` : ''}.\n${paint('dim', 'No page was requested. To check that each can be indexed: sitemapsmith audit <site> --list <sitemap>')}`,
  ].join('\n\n');
}

/** Under GitHub Actions: workflow commands, which it shows on the run and the pull request, and the job's summary. */
export function annotate(result: AuditResult, terminal: Terminal, json: boolean): void {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  // The runner reads both streams, and --json keeps standard output to itself.
  if (GITHUB_ACTIONS === 'true' && result.findings.length > 0)
    terminal[json ? 'aside' : 'result'](annotationsOf(result.findings));
  if (!GITHUB_STEP_SUMMARY) return;
  try {
    appendFileSync(GITHUB_STEP_SUMMARY, `${[...markdownReport({ ...result, site: result.root })].join('')}\n`);
  } catch (error) {
    terminal.warning({ code: 'unwritable', message: unwritable(GITHUB_STEP_SUMMARY, error).message });
  }
}

/** Each rule's first finding comes before any rule's second. */
function annotationsOf(findings: readonly Finding[]): string {
  const data = (text: string): string => oneLine(text).replaceAll('%', '%25');
  const inTurns = [...byRule(findings).values()]
    .flatMap((group) => group.slice(0, ANNOTATIONS_OF_A_LEVEL).map((finding, turn) => ({ ...finding, turn })))
    .sort((a, b) => a.turn - b.turn);
  return (['error', 'warning'] as const)
    .flatMap((level) => inTurns.filter(({ severity }) => severity === level).slice(0, ANNOTATIONS_OF_A_LEVEL))
    .map(({ severity, rule, url, message }) => `::${severity} title=${rule}::${data(`${url} ${message}`)}`)
    .join('\n');
}
