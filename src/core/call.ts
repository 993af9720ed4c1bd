import { setMaxListeners } from 'node:events';
import type { Progress } from './model.ts';
import type { Warn, Warning } from './warnings.ts';

/** What every function of the library takes beside its command's options. */
export interface CallOptions {
  /** Stops the work. The promise then rejects with the signal's reason, and a crawl can be resumed. */
  readonly signal?: AbortSignal | undefined;
  /** Called after each visit. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Called with each warning as it arises. The result has them too. */
  readonly onWarning?: ((warning: Warning) => void) | undefined;
  /** Called with news for a person who is watching, such as a pause or a resumed crawl. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

/** The abort signal and the callbacks of one call. */
export interface Call {
  readonly abort: (reason: unknown) => void;
  readonly signal: AbortSignal;
  /** The caller stopped the work. `signal` also aborts when the work itself fails. */
  readonly isInterrupted: () => boolean;
  readonly warnings: readonly Warning[];
  readonly warn: Warn;
  readonly notice: (message: string) => void;
  readonly onProgress: CallOptions['onProgress'];
}

/** Runs the work with an abort signal of its own, and collects its warnings. */
export async function withCall<T>(
  { signal, onProgress, onWarning, onNotice }: CallOptions,
  work: (call: Call) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const forward = (): void => controller.abort(signal?.reason);
  signal?.addEventListener('abort', forward);
  const warnings: Warning[] = [];
  const warn: Warn = (code, message, more) => {
    if (warnings.some((known) => known.message === message)) return;
    warnings.push({ code, message, ...more });
    onWarning?.({ code, message, ...more });
  };
  try {
    return await work({
      abort: (reason) => controller.abort(reason),
      signal: controller.signal,
      isInterrupted: () => signal?.aborted === true,
      warnings,
      warn,
      notice: (message) => onNotice?.(message),
      onProgress,
    });
  } finally {
    signal?.removeEventListener('abort', forward);
  }
}
