import { SitemapsmithError } from '../core/errors.ts';
import { describeStatus } from '../core/verdict-text.ts';
import type { Warn } from '../core/warnings.ts';
import { MAX_ROBOTS_BYTES, robotsText } from '../url/robots.ts';
import { isChallenge, isMarkedAsChallenge, openingOfRefusal } from './challenge.ts';
import { ADVICE_BY_CAUSE, type Fetch, failureOf, fetchFollowing, readSome } from './fetch.ts';
import { type RetryHint, retryAfterMs, withRetries } from './retry.ts';

/** RFC 9309 section 2.3.1.2. */
const MAX_REDIRECTS = 5;

interface Refusal extends RetryHint {
  readonly detail: string;
  /** By its status, the RFC lets the crawl go on. */
  readonly allowsAll?: boolean;
}

/** The text of a site's robots.txt, empty where it has none. A server that fails may be hiding rules, so that stops the run. */
export async function fetchRobots(
  fetch: Fetch,
  origin: string,
  retries: number,
  signal: AbortSignal,
  warn?: Warn,
): Promise<string> {
  const url = `${origin}/robots.txt`;
  const attempt = async (): Promise<string | Refusal> => {
    try {
      const request = { signal, headers: { accept: 'text/plain,*/*;q=0.8' } };
      const { reply } = await fetchFollowing(fetch, url, request, MAX_REDIRECTS, () => true);
      const { status } = reply;
      if (status >= 200 && status < 300 && !isMarkedAsChallenge(reply))
        return robotsText(await readSome(reply.body, MAX_ROBOTS_BYTES));
      const cause = isChallenge(reply, await openingOfRefusal(reply)) || status === 430 ? 'challenge' : undefined;
      const allowsAll = status !== 429 && status < 500;
      if (allowsAll && !cause) return '';
      return { detail: `it answers ${describeStatus(status)}`, retryAfterMs: retryAfterMs(reply), cause, allowsAll };
    } catch (error) {
      signal.throwIfAborted();
      return failureOf(error);
    }
  };
  const result = await withRetries(attempt, (got) => (typeof got === 'string' ? undefined : got), retries, signal);
  if (typeof result === 'string') return result;
  if (result.allowsAll) {
    warn?.(
      'bot-challenge',
      `${url} is behind a bot challenge, so URLs that it bars may be listed. ${ADVICE_BY_CAUSE.challenge} Or pass --robots-file.`,
    );
    return '';
  }
  const advice = result.cause
    ? ADVICE_BY_CAUSE[result.cause]
    : 'Nothing may be crawled while it fails. Try again later, or pass --ignore-robots for a site of your own.';
  throw new SitemapsmithError('unreachable', `Cannot read ${url}: ${result.detail}. ${advice}`);
}
