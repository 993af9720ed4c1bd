// Words for the facts in a verdict. They are made for display, and nothing reads them back.

import { STATUS_CODES } from 'node:http';
import { MAX_REDIRECT_HOPS, type Reason, type Trap, type Verdict } from './model.ts';
import type { Outcome } from './outcome.ts';
import { type Failure, redirectTargetOf } from './outcome.ts';
import { count, quote, shorten } from './text.ts';

export function describeRule({ line, text }: { readonly line: number; readonly text: string }): string {
  return `robots.txt line ${line}: ${text}`;
}

export function describeStatus(status: number): string {
  return `${status} ${STATUS_CODES[status] ?? ''}`.trim();
}

export function describeFailure({ status, cause, detail }: Failure): string {
  if (cause === 'missing') return `${describeStatus(status)}, as the site answers for any URL that it lacks`;
  return detail ?? describeStatus(status) + (cause === 'challenge' ? ', with a bot challenge' : '');
}

/** Each ends the sentence "This URL is part of …". */
export const TRAP_WORDS: Readonly<Record<Trap['kind'], string>> = {
  chain: 'an endless chain of pages that repeat themselves',
  'idle-query': 'a query whose values change nothing (--strip-param drops a parameter)',
  filters: 'filters that multiply',
  'repeating-path': 'a path that repeats itself',
  'growing-path': 'a path that grows',
  'growing-escapes': 'an address that is escaped once more at each step',
  'nested-query': 'a query that holds the URL before it',
  'repeating-query': 'a query that repeats itself',
};

/** Safe to paste into a shell, whatever the site's URLs hold. */
export function excludeFlag(pattern: string): string {
  return `--exclude '${pattern.replaceAll("'", '%27')}'`;
}

const failed = ({ failure }: Verdict): string | undefined => failure && describeFailure(failure);

const DETAILS: Readonly<Record<Reason, (verdict: Verdict) => string | undefined>> = {
  'url-too-long': ({ size = 0 }) => count(size, 'character'),
  'out-of-scope': ({ root }) => `not under ${root}`,
  excluded: ({ pattern }) =>
    pattern
      ? `--exclude ${pattern}`
      : 'an action link, such as log out, delete or add to cart; --follow-actions requests it',
  robots: ({ robotsRule }) => robotsRule && describeRule(robotsRule),
  nofollow: () => 'only nofollow links lead here; --follow-nofollow follows them',
  'max-depth': () => 'deeper than --max-depth',
  'max-pages': () => 'the crawl reached --max-pages first',
  trap: ({ trap }) =>
    trap
      ? `${TRAP_WORDS[trap.kind]}; ${excludeFlag(trap.pattern)}`
      : `more than ${MAX_REDIRECT_HOPS} redirects in a row lead here`,
  redirect: ({ target, scheme }) => target ?? (scheme ? `to a ${scheme}: address` : 'without a usable Location'),
  'http-error': (verdict) =>
    verdict.isAssumed ? 'no such file; a rule of the host that is not followed may answer here' : failed(verdict),
  unreachable: failed,
  'not-html': ({ mediaType }) => mediaType || 'no Content-Type, and the bytes are not HTML',
  'too-large': ({ size = 0 }) => `over ${count(size, 'byte')}`,
  noindex: ({ directive }) =>
    directive && `${directive.source === 'meta' ? 'robots meta tag' : 'X-Robots-Tag'}: ${shorten(directive.line, 200)}`,
  canonical: ({ target }) => target,
  'not-included': () => 'no --include matches',
  'soft-404': () => 'the page that the site serves for a made-up URL',
  unlinked: () => 'it still answers, but no link leads here any more; --keep-unlinked keeps it',
  paging: () => 'a later page of a listing; --no-lean lists it',
  attachment: () => 'an attachment page; --no-lean lists it',
  variant: () => 'another order or view of a listed page; --no-lean lists it',
  search: () => "results of the site's own search; --no-lean lists it",
  'sign-in': () => 'a sign-in page; --no-lean lists it',
  duplicate: ({ target }) => target,
  filtered: ({ target }) =>
    target ? `transformEntry gave it the address ${target}, which another page has` : 'transformEntry dropped it',
};

/** The `detail` of a page. */
export function describeVerdict(verdict: Verdict): string | null {
  const { reason, failedRuns } = verdict;
  if (reason !== null) return DETAILS[reason](verdict) ?? null;
  return failedRuns
    ? `kept for now, though it ${verdict.isReplaced ? 'was replaced' : 'failed'} in ${failedRuns === 1 ? 'this run' : 'the last two runs'}: ${failed(verdict)}`
    : null;
}

/** What several pages did alike. It ends a sentence such as "50 pages in a row …". */
export function describeAnswer(url: string, outcome: Outcome): string {
  const target = redirectTargetOf(url, outcome);
  if (target !== undefined) return `redirected to ${target.split('?', 1)[0]}`;
  if (outcome.kind === 'not-html') return `gave ${outcome.mediaType || 'something other than HTML'}`;
  if (!outcome.content) return `failed (${describeFailure(outcome)})`;
  const { title } = outcome.content;
  return `gave one and the same page${title ? `, ${quote(title)}` : ''}`;
}
