import type { Dispatcher } from 'undici';

/** The connection is paused while this much waits for its reader. */
const MOST_WAITING_BYTES = 128 * 1024;
/** An unwanted body is worth this much to keep its connection open. */
const DISCARD = { bytes: 64 * 1024, ms: 200 };

/** A response's body, between undici's callbacks and its one reader. A Node stream does the same at several times the cost. */
export class Incoming implements AsyncIterableIterator<Uint8Array> {
  readonly #controller: Dispatcher.DispatchController;
  readonly #chunks: Uint8Array[] = [];
  #waitingBytes = 0;
  #ending: { readonly error?: unknown } | undefined;
  #wake: (() => void) | undefined;

  constructor(controller: Dispatcher.DispatchController) {
    this.#controller = controller;
  }

  push(chunk: Uint8Array): void {
    this.#chunks.push(chunk);
    this.#waitingBytes += chunk.length;
    if (this.#waitingBytes > MOST_WAITING_BYTES) this.#controller.pause();
    this.#wake?.();
  }

  /** The reader gets what has come, and then the error if there is one. Only the first end counts. */
  end(error?: unknown): void {
    this.#ending ??= { error };
    this.#wake?.();
  }

  async next(): Promise<IteratorResult<Uint8Array>> {
    while (this.#chunks.length === 0 && !this.#ending) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        this.#controller.resume();
      });
    }
    const value = this.#chunks.shift();
    if (value) {
      this.#waitingBytes -= value.length;
      return { done: false, value };
    }
    if (this.#ending?.error) throw this.#ending.error;
    return { done: true, value };
  }

  /** A reader that leaves early closes the connection. */
  async return(): Promise<IteratorResult<Uint8Array>> {
    if (!this.#ending) this.#controller.abort(new Error('the rest of the body was not wanted'));
    return { done: true, value: undefined };
  }

  async discard(): Promise<void> {
    if (this.#ending) return;
    const timer = setTimeout(() => this.return(), DISCARD.ms);
    try {
      let size = 0;
      for await (const chunk of this) {
        size += chunk.length;
        if (size > DISCARD.bytes) break;
      }
    } catch {
      // A body that nobody wants may as well be broken.
    }
    clearTimeout(timer);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}
