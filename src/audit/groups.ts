import { append } from '../core/append.ts';
import type { Finding } from '../core/model.ts';
import { count } from '../core/text.ts';

/** Findings by rule, in the order in which the rules first occur. */
export function byRule<T extends Pick<Finding, 'rule'>>(findings: readonly T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const finding of findings) append(groups, finding.rule, finding);
  return groups;
}

/** Such as "2 errors, 1 warning". */
export function tally(findings: readonly Pick<Finding, 'severity'>[]): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  return findings.length === 0
    ? 'No findings'
    : `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`;
}
