// What the three engines share.

import { SitemapsmithError } from '../core/errors.ts';
import { describeStatus } from '../core/verdict-text.ts';
import type { Warn } from '../core/warnings.ts';
import { type Fetch, failureOf, type HttpRequest, readSome } from '../http/fetch.ts';
import { isTransient, type RetryHint, retryAfterMs, withRetries } from '../http/retry.ts';
import type { Outbox } from '../store/outbox.ts';
import type { PublishedRun } from '../store/state.ts';

export interface NotifyContext {
  readonly fetch: Fetch;
  readonly retries: number;
  readonly signal: AbortSignal;
  readonly warn: Warn;
}

export interface Notifier {
  readonly name: 'indexnow' | 'baidu' | 'google';
  /** Never to be shown. */
  readonly secrets: readonly string[];
  /** What is waiting, in the order of sending. */
  pending(outbox: Outbox, run: PublishedRun, all: boolean): string[];
  /** Calls `settle` after each batch, so that a later failure loses nothing. Throws a `refusal` when the engine says no. */
  send(
    urls: readonly string[],
    run: PublishedRun,
    context: NotifyContext,
    settle: (urls: readonly string[], accepted: boolean) => void,
  ): Promise<void>;
}

export interface ApiAnswer extends RetryHint {
  /** 0 when none came. */
  readonly status: number;
  /** The status in words, or why no answer came. */
  readonly detail: string;
  readonly text: string;
  readonly json: Readonly<Record<string, unknown>>;
}

export function refusal(message: string): SitemapsmithError {
  return new SitemapsmithError('notify-failed', message);
}

/** One request, tried again after a network error, 408, 429 or 5xx. */
export function ask(
  { fetch, retries, signal }: NotifyContext,
  url: string,
  request: Omit<HttpRequest, 'signal'>,
): Promise<ApiAnswer> {
  const attempt = async (): Promise<ApiAnswer> => {
    try {
      const reply = await fetch(url, {
        ...request,
        headers: { accept: 'application/json,*/*;q=0.8', ...request.headers },
        signal,
      });
      const text = (await readSome(reply.body, 8 << 20)).toString();
      return {
        status: reply.status,
        detail: describeStatus(reply.status),
        text,
        json: parseObject(text),
        retryAfterMs: retryAfterMs(reply),
      };
    } catch (error) {
      signal.throwIfAborted();
      return { status: 0, text: '', json: {}, ...failureOf(error) };
    }
  };
  return withRetries(
    attempt,
    (answer) => (answer.status === 0 || isTransient(answer.status) ? answer : undefined),
    retries,
    signal,
  );
}

export function isSuccess({ status }: ApiAnswer): boolean {
  return status >= 200 && status < 300;
}

export function parseObject(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
