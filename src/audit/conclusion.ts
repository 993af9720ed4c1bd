// What every report says first: whether the audit passed, and what that is worth.

import type { Severity } from '../model.ts';
import { count, grouped } from '../text.ts';
import { IGNORED } from './needs.ts';
import { passes } from './passes.ts';
import { tally } from './reports/groups.ts';
import type { NotChecked, Report } from './reports/report.ts';

interface Gate {
  readonly failOn: Severity | 'none';
  readonly minPages?: number | undefined;
}

type Results = Pick<Report, 'findings' | 'rules' | 'notChecked' | 'listed' | 'complete'> & {
  readonly gaps: readonly string[];
};

/** A crawl's report has no `gate`, since no finding fails a crawl. */
export function verdictOn(
  { findings, rules, notChecked, listed, complete, gaps }: Results,
  gate: Gate | undefined,
): Pick<Report, 'passed' | 'verdict' | 'caveats' | 'hiddenByBaseline'> {
  const hiddenByBaseline = rules.reduce((sum, { hidden }) => sum + hidden, 0);
  const hiddenRules = rules.flatMap(({ name, hidden }) => (hidden > 0 ? `${grouped(hidden)} ${name}` : []));
  const ignored = notChecked.filter(({ why }) => why === IGNORED).map(({ rule }) => rule);
  const isTooFew = listed < (gate?.minPages ?? 0);
  const passed = gate && !isTooFew && passes(findings, gate.failOn);
  const hasErrors = findings.some(({ severity }) => severity === 'error');

  const found = findings.length === 0 && hiddenByBaseline > 0 ? 'No new findings' : tally(findings);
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
    verdict: complete ? outcome : `${outcome}, in a crawl that was cut short`,
    caveats: caveats.filter((caveat) => typeof caveat === 'string'),
    hiddenByBaseline,
  };
}

/** A sentence for each reason. Ignored rules are among the caveats. */
export function notCheckedLines(notChecked: readonly NotChecked[]): string[] {
  return [...new Set(notChecked.map(({ why }) => why))]
    .filter((reason) => reason !== IGNORED)
    .map((reason) => {
      const rules = notChecked.filter(({ why }) => why === reason).map(({ rule }) => rule);
      return `Not checked, as ${reason}: ${rules.join(', ')}.`;
    });
}
