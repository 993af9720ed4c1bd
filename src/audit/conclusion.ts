// What every report says first: whether the audit passed, and what that is worth.

import { append } from '../core/append.ts';
import type { Finding, Severity } from '../core/model.ts';
import { count, grouped } from '../core/text.ts';
import type { NotChecked, Report } from './report.ts';

interface Gate {
  readonly failOn: Severity | 'none';
  readonly minPages?: number | undefined;
}

type Totals = Readonly<Record<Severity, number>>;

type Results = Pick<Report, 'findings' | 'rules' | 'notChecked' | 'listed' | 'complete'> & {
  /** How many findings there are, with those that are only counted. */
  readonly totals: Totals;
  readonly gaps: readonly string[];
  /** The share of the traffic that goes to pages with errors, where a list gives it. */
  readonly trafficAtRisk?: number | undefined;
  /** How many URLs `--list` has. */
  readonly listSize?: number | undefined;
};

/** A crawl's report has no `gate`, since no finding fails a crawl. */
export function verdictOn(
  { findings, rules, notChecked, listed, complete, totals, gaps, trafficAtRisk, listSize }: Results,
  gate: Gate | undefined,
): Pick<Report, 'passed' | 'verdict' | 'caveats' | 'hiddenByBaseline'> {
  const hiddenByBaseline = rules.reduce((sum, { hidden }) => sum + hidden, 0);
  const hiddenRules = rules.flatMap(({ name, hidden }) => (hidden > 0 ? `${grouped(hidden)} ${name}` : []));
  const ignored = notChecked.filter(({ code }) => code === 'ignored').map(({ rule }) => rule);
  const isTooFew = listed < (gate?.minPages ?? 0);
  const passed = gate && !isTooFew && passes(findings, gate.failOn);
  const hasErrors = findings.some(({ severity }) => severity === 'error');

  const found = findings.length === 0 && hiddenByBaseline > 0 ? 'No new findings' : totalsText(totals);
  const said = isTooFew ? 'too few pages can be indexed' : found.toLowerCase();
  const outcome = passed === undefined ? found : `${passed ? 'Passed' : 'Failed'}: ${said}`;
  const caveats = [
    isTooFew && `${count(listed, 'page')} can be indexed, and --min-pages asks for ${grouped(gate?.minPages ?? 0)}.`,
    passed && hasErrors && 'It passed only because --fail-on is none.',
    !passed &&
      gate?.failOn === 'warning' &&
      findings.length > 0 &&
      !hasErrors &&
      'Warnings fail it, as --fail-on asks.',
    ...gaps,
    hiddenByBaseline > 0 &&
      `The baseline hides ${count(hiddenByBaseline, 'known finding')}: ${hiddenRules.join(', ')}.`,
    ignored.length > 0 && `Ignored by --ignore-rule: ${ignored.join(', ')}.`,
  ];
  return {
    passed,
    verdict: [
      outcome,
      listSize !== undefined && ` in a list of ${count(listSize, 'URL')}`,
      !complete && ', in a crawl that was cut short',
      trafficAtRisk !== undefined && `; ${percent(trafficAtRisk)} of the traffic goes to pages with errors`,
    ]
      .filter(Boolean)
      .join(''),
    caveats: caveats.filter((caveat) => typeof caveat === 'string'),
    hiddenByBaseline,
  };
}

export function passes(findings: readonly { readonly severity: Severity }[], failOn: Severity | 'none'): boolean {
  return failOn === 'none' || !findings.some(({ severity }) => severity === 'error' || failOn === 'warning');
}

/** Such as "2 errors, 1 warning". */
export function tally(findings: readonly Pick<Finding, 'severity'>[]): string {
  const error = findings.filter(({ severity }) => severity === 'error').length;
  return totalsText({ error, warning: findings.length - error });
}

function totalsText({ error, warning }: Totals): string {
  return error + warning === 0 ? 'No findings' : `${count(error, 'error')}, ${count(warning, 'warning')}`;
}

function percent(share: number): string {
  return share > 0 && share < 0.01 ? 'under 1%' : `${Math.round(share * 100)}%`;
}

/** A sentence for each reason, and one for all the flags that were not given. Ignored rules are among the caveats. */
export function notCheckedLines(notChecked: readonly NotChecked[]): string[] {
  const flags = [...new Set(notChecked.flatMap(({ flag }) => flag ?? []))];
  const allFlags = `${flags.slice(0, -1).join(', ')} and ${flags.at(-1)} were not given`;
  const rulesByReason = new Map<string, string[]>();
  for (const { rule, code, why } of notChecked)
    if (code !== 'ignored') append(rulesByReason, code === 'needs-flag' && flags.length > 1 ? allFlags : why, rule);
  return Array.from(rulesByReason, ([reason, rules]) => `Not checked, as ${reason}: ${rules.join(', ')}.`);
}
