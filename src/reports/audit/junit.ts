import { notCheckedLines } from '../../audit/conclusion.ts';
import type { Report } from '../../audit/report.ts';
import { byRule, fixWithHint } from '../../audit/report.ts';
import type { Finding } from '../../core/model.ts';
import { count, grouped } from '../../core/text.ts';
import { escapeXml, xmlCharacters } from '../../sitemap/xml.ts';

const PAGES_NAMED = 10;

interface Case {
  readonly name: string;
  readonly result?: 'failure' | 'skipped' | undefined;
  readonly message?: string;
  /** GitLab shows this, and not the message. */
  readonly text?: () => string;
}

interface Suite {
  readonly name: string;
  readonly type: string;
  readonly cases: readonly Case[];
}

function xml(text: string): string {
  return escapeXml(xmlCharacters(text));
}

/** A suite for each rule and a case for each finding. A finding below `--fail-on` is skipped, so that the report agrees with the exit code. */
export function* junitReport(report: Report): Generator<string> {
  const suites = suitesOf(report);
  const tallyOf = (cases: readonly Case[]): string => {
    const sizeOf = (wanted: Case['result']): number => cases.filter(({ result }) => result === wanted).length;
    return `tests="${cases.length}" skipped="${sizeOf('skipped')}" errors="0" failures="${sizeOf('failure')}"`;
  };
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${xml(`Audit of ${report.site}`)}" ${tallyOf(suites.flatMap(({ cases }) => cases))}>\n`;
  for (const { name: suite, type, cases } of suites) {
    yield `  <testsuite name="${suite}" ${tallyOf(cases)}>\n`;
    for (const { name, result, message = '', text } of cases) {
      const said = xml(text?.() ?? message);
      const attributes = `${result === 'failure' ? ` type="${type}"` : ''} message="${xml(message)}"`;
      const body = result ? `<${result}${attributes}>${said}</${result}>` : said && `<system-out>${said}</system-out>`;
      yield `    <testcase classname="${suite}" name="${xml(name)}"${body ? `>${body}</testcase>` : '/>'}\n`;
    }
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}

function suitesOf({ findings, rules, notChecked, verdict, caveats, passed, failOn = 'error' }: Report): Suite[] {
  const groups = byRule(findings);
  const checked = rules.map((rule): Suite => {
    const { name, severity, hidden } = rule;
    const result = failOn === 'warning' || failOn === severity ? 'failure' : 'skipped';
    const cases = (groups.get(name) ?? []).map(
      (finding): Case => ({
        // GitLab keeps one case of each name.
        name: finding.subject ? `${finding.url} (${finding.subject})` : finding.url,
        result,
        message: finding.message,
        text: () => textOf(finding, fixWithHint(rule)),
      }),
    );
    if (hidden > 0)
      cases.push({
        name: 'known findings',
        result: 'skipped',
        message: `The baseline hides ${count(hidden, 'finding')}.`,
      });
    return { name, type: severity, cases: cases.length > 0 ? cases : [{ name: 'no findings' }] };
  });
  const unchecked = notChecked.map(
    ({ rule, why }): Suite => ({
      name: rule,
      type: '',
      cases: [{ name: 'not checked', result: 'skipped', message: `Not checked, as ${why}.` }],
    }),
  );
  // If any finding is a failure, the verdict is skipped, so that the number of failures equals the number of findings.
  const hasFailures = checked.some(({ cases }) => cases[0]?.result === 'failure');
  const result = passed === false ? (hasFailures ? 'skipped' : 'failure') : undefined;
  const text = (): string => [verdict, ...caveats, ...notCheckedLines(notChecked)].join('\n');
  return [
    { name: 'verdict', type: 'error', cases: [{ name: verdict, result, message: verdict, text }] },
    ...checked,
    ...unchecked,
  ];
}

function textOf({ url, message, foundOn, foundOnCount, traffic }: Finding, fix: string): string {
  const pages = foundOn.slice(0, PAGES_NAMED).map((page) => `Found on ${page}`);
  const more =
    foundOnCount > pages.length
      ? [`… and ${grouped(foundOnCount - pages.length)} more, ${grouped(foundOnCount)} in all`]
      : [];
  return [
    url,
    message,
    ...(traffic === undefined ? [] : [`Traffic: ${grouped(traffic)}`]),
    ...pages,
    ...more,
    `Fix: ${fix}`,
  ].join('\n');
}
