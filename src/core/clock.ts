import { setTimeout as sleep } from 'node:timers/promises';

/** What paces and retries need of time. Tests pass one of their own. */
export interface Clock {
  /** Milliseconds from any fixed moment. */
  now(): number;
  /** Rejects with the signal's own reason. */
  wait(ms: number, signal: AbortSignal): Promise<void>;
}

export async function wait(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}

export const SYSTEM_CLOCK: Clock = { now: () => performance.now(), wait };
