// Questions about what a visit found.
import type { Alternate, Failure, Outcome, Page } from './model.ts';

export function failureIn({ status, cause, detail }: Failure): Failure {
  return { status, cause, detail };
}

/** A failure that may be gone tomorrow, so that a listed page stays listed for now. */
export function hasFailed({ kind, status }: Outcome): boolean {
  return kind === 'unreachable' || isDenied(status);
}

export function isDenied(status: number | null): boolean {
  return status === 401 || status === 403;
}

/** The site refuses this crawler rather than the page. */
export function isBlocked({ cause }: Failure): boolean {
  return cause === 'challenge' || cause === 'unsigned';
}

export function canonicalsOf({ headers, content }: Outcome): readonly string[] {
  return headers?.canonicals
    ? [...new Set([...headers.canonicals, ...(content?.canonicals ?? [])])]
    : (content?.canonicals ?? []);
}

export function alternatesOf({ outcome }: Page): Alternate[] {
  return [...(outcome?.content?.alternates ?? []), ...(outcome?.headers?.alternates ?? [])];
}

/** Where a URL sends its visitors, if not to itself by a mere reload. */
export function redirectTargetOf(url: string, { location, headers, content }: Outcome): string | undefined {
  return location ?? [headers?.refresh, content?.refresh].find((target) => target !== undefined && target !== url);
}
