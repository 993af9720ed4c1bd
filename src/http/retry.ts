import { SYSTEM_CLOCK } from '../core/clock.ts';
import { SitemapsmithError } from '../core/errors.ts';
import type { Cause } from '../core/outcome.ts';
import type { Reply } from './fetch.ts';
import { firstHeader } from './headers.ts';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;
const LONGEST_PAUSE_MS = 15 * 60_000;

/** What one try says about the next. */
export interface RetryHint {
  readonly cause?: Cause | undefined;
  readonly retryAfterMs?: number | undefined;
}

/** For a 429, 430 or 503. A date is read against the server's own clock. */
export function retryAfterMs({ status, headers }: Pick<Reply, 'status' | 'headers'>): number | undefined {
  const value = [429, 430, 503].includes(status) ? firstHeader(headers, 'retry-after')?.trim() : undefined;
  if (!value) return undefined;
  const ms = /^[\d.]+$/.test(value)
    ? Number(value) * 1000
    : Date.parse(value) - (Date.parse(firstHeader(headers, 'date') ?? '') || Date.now());
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

export function checkPause(ms: number): void {
  if (ms <= LONGEST_PAUSE_MS) return;
  const message = `The server asks for a pause of ${Math.ceil(ms / 60_000)} minutes (Retry-After). Run again after that, perhaps with a lower --rate; nothing is lost.`;
  throw new SitemapsmithError('asked-to-wait', message);
}

/** Tries until `retryHintOf` finds nothing wrong or the retries are spent, and returns the last result. */
export async function withRetries<T>(
  attempt: (tries: number) => Promise<T>,
  retryHintOf: (result: T) => RetryHint | undefined,
  retries: number,
  signal: AbortSignal,
  clock = SYSTEM_CLOCK,
): Promise<T> {
  for (let tries = 0; ; tries++) {
    const result = await attempt(tries);
    const retryHint = retryHintOf(result);
    if (!retryHint || tries === retries || retryHint.cause === 'certificate') return result;
    checkPause(retryHint.retryAfterMs ?? 0);
    // The jitter keeps pages that failed together from coming back together.
    const backOffMs = Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS) * (1 + Math.random() / 2);
    await clock.wait(retryHint.retryAfterMs || backOffMs, signal);
  }
}

/** A status that says to come back later. 430 is Shopify's rate limit. */
export function isTransient(status: number): boolean {
  return status === 408 || status === 429 || status === 430 || status >= 500;
}
