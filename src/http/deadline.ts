// Two ways to stop waiting for work. Neither stops the work itself.
import pTimeout from 'p-timeout';

/** Settles as `work` does, or rejects with the signal's reason. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return pTimeout(work, { milliseconds: Number.POSITIVE_INFINITY, signal });
}

/** For closing things that may fail, or never answer. It never rejects. */
export function waitAtMost(milliseconds: number, work: Promise<unknown> | undefined): Promise<unknown> {
  return pTimeout(Promise.resolve(work), { milliseconds }).catch(() => {});
}
