import type { Severity } from '../core/model.ts';

export function passes(findings: readonly { readonly severity: Severity }[], failOn: Severity | 'none'): boolean {
  return failOn === 'none' || !findings.some(({ severity }) => severity === 'error' || failOn === 'warning');
}
